"""The git attributes of many files at once."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cache

from hygiene.files import git
from hygiene.files.paths import locate
from hygiene.files.patterns import Patterns
from hygiene.files.reading import config_lines

_LINE = re.compile(r'\s*(?:"([^"]*)"|([^\s#!]\S*))(.*)')


def attributes_of(root: str, names: Collection[str]) -> Mapping[str, Mapping[str, str]]:
    """Values are as `git check-attr` gives them: "set", "unset" or a text."""
    if not git.can_ask(root):
        return {name: _read_without_git(root, name) for name in names}
    query = os.fsencode("".join(f"{name}\0" for name in names))
    fields = iter(git.records(git.run_git(root, "check-attr", "--all", "--stdin", "-z", stdin=query)))
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for name, attribute, value in zip(fields, fields, fields, strict=True):
        found[name][attribute] = value
    return found


def _read_without_git(root: str, name: str) -> dict[str, str]:
    """An exported tree still says which of its files must stay as they are."""
    found: dict[str, str] = {}
    macros = {"binary": ["-diff", "-merge", "-text"]}
    parts = name.split("/")
    for depth in range(len(parts)):
        for pattern, matcher, words in _lines(locate(root, "/".join(parts[:depth]))):
            if pattern.startswith("[attr]"):
                macros[pattern.removeprefix("[attr]")] = words
            elif matcher.matches("/".join(parts[depth:])):
                for word in words:
                    for each in (word, *macros.get(word, ())):
                        key, _, value = each.lstrip("-!").partition("=")
                        found[key] = {"-": "unset", "!": ""}.get(each[0], value or "set")
    return {key: value for key, value in found.items() if value}


@cache
def _lines(folder: str) -> list[tuple[str, Patterns, list[str]]]:
    matches = filter(None, map(_LINE.match, config_lines(folder, ".gitattributes")))
    parsed = [(match[1] or match[2] or "", match[3].split()) for match in matches]
    return [(pattern, Patterns([pattern], lenient=True), words) for pattern, words in parsed]
