"""Turns `grep_linter.py` and `newlines_linter.py` entries into our settings."""

import re
from collections.abc import Collection
from typing import NamedTuple

from hygiene.core.errors import HygieneError
from hygiene.files.patterns import Globs
from hygiene.regex.dialects import GREP_EXTENDED
from hygiene.regex.site import Site
from hygiene.regex.text import Text, plain, verbatim
from hygiene.rules.grep import GrepRule
from hygiene.rules.regex.inspection import inspect
from hygiene.settings.grep_flags import GrepOptions, read_grep_options
from hygiene.settings.table import Table
from hygiene.setup.toml_text import Value

_TRAILING_BLANKS = ("[[:blank:]]$", "[[:blank:]]+$")
_STRIP = ("s/[[:blank:]]+$//", "s/[[:blank:]]*$//")


class Carried(NamedTuple):
    files: dict[str, Value]
    built_in: tuple[str, ...] = ()
    """The rules of ours that do the entry's job."""
    grep: dict[str, Value] | None = None
    warning: str | None = None


def is_ours(command: Collection[str]) -> bool:
    runs_us = "lintrunner" in command and any(word.endswith("hygiene") for word in command)
    return runs_us or any(word.endswith("hygiene_linter.py") for word in command)


def carry(entry: Table, free_built_ins: Collection[str]) -> Carried | None:
    """None for another kind of linter. Raises `HygieneError` for an entry that is broken."""
    command = list(entry.strings("command"))
    for index, word in enumerate(command):
        if re.search(r"(?:^|[/\\])newlines_linter\.py$", word) and "extra-final-newlines" in free_built_ins:
            return Carried(_files(entry), ("extra-final-newlines", "line-ending"))
        if re.search(r"(?:^|[/\\])grep_linter\.py$", word) or (
            word == "grep" and "hygiene" in command[index - 1]
        ):
            flags = read_grep_options([each for each in command[index + 1 :] if "{{PATHSFILE}}" not in each])
            return _grep(flags, _files(entry), "trailing-whitespace" in free_built_ins)
    return None


def _files(entry: Table) -> dict[str, Value]:
    include, exclude = entry.strings("include_patterns"), entry.strings("exclude_patterns")
    Globs(include + exclude)  # raises if one is malformed
    files: dict[str, Value] = {} if "**" in include else {"include-globs": list(include)}
    return {**files, "exclude-globs": list(exclude)} if exclude else files


def _grep(flags: GrepOptions, files: dict[str, Value], may_be_built_in: bool) -> Carried:
    pattern, replacement, allowlist = flags.pattern, flags.replace_pattern, flags.allowlist_pattern
    if not pattern:
        raise HygieneError("its pattern is empty")
    GrepRule("", pattern=pattern, replacement=replacement, allowlist=allowlist)  # raises if one is malformed
    is_plain = not allowlist and not flags.match_first_only and flags.scope == "auto"
    if may_be_built_in and is_plain and pattern in _TRAILING_BLANKS and replacement in _STRIP:
        return Carried(files, ("trailing-whitespace",))
    rule: dict[str, Value | None] = {
        "pattern": pattern,
        "message": ": ".join(filter(None, (flags.error_name, " ".join(flags.error_description.split())))),
        "allowlist": allowlist,
        "replacement": replacement,
        "fix": replacement and "safe",  # `lintrunner -a` applied it before, and must go on doing so
        "scope": flags.scope != "auto" and flags.scope,
        "match-first-only": flags.match_first_only,
    }
    data = pattern.encode()
    faults = inspect(
        [Site(GREP_EXTENDED, Text(plain(data, 0, len(data), verbatim), data), extent_matters=False)]
    )
    return Carried(
        files, (), {key: value for key, value in rule.items() if value}, faults[0].message if faults else None
    )
