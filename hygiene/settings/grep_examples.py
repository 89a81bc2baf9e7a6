"""The `examples` and `look-alikes` of a grep rule, which are tried whenever the settings are read."""

import re

from hygiene.core.errors import HygieneError
from hygiene.languages.detect import detect
from hygiene.languages.source import Source
from hygiene.rules.grep import GrepRule
from hygiene.settings.table import Table

_USUAL_FILES = ("a.py", "a.cpp")


def check_examples(rule: GrepRule, entry: Table) -> None:
    """What is a comment depends on the language, so a text need only hold in one that the rule is for."""
    for text in entry.strings("examples"):
        if not any(_reports(rule, name, text) for name in _file_names(entry)):
            raise HygieneError(f"the example `{text}` is not reported")
    for text in entry.strings("look-alikes"):
        if all(_reports(rule, name, text) for name in _file_names(entry)):
            raise HygieneError(f"the look-alike `{text}` is reported")


def _file_names(entry: Table) -> list[str]:
    patterns = (*entry.strings("include"), *entry.strings("include-globs"))
    names = [re.sub(r"\[(.).*?\]", r"\1", each.rpartition("/")[2]).replace("*", "a") for each in patterns]
    by_language = {detect(name, b"").name: name for name in names}
    known = [name for language, name in by_language.items() if language != "unknown"]
    is_open = not known or "unknown" in by_language or "include-regex" in entry
    return [*known, *_USUAL_FILES] if is_open else known


def _reports(rule: GrepRule, name: str, text: str) -> bool:
    data = text.encode()
    return bool(rule.check(Source(data, name, detect(name, data))))
