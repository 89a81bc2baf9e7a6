"""Turns `grep_linter` and `newlines_linter` entries into our settings."""

import os
import posixpath
import re
from functools import partial
from typing import NamedTuple

from hygiene.core.errors import HygieneError
from hygiene.files.globs.patterns import Globs
from hygiene.regex.dialects import GREP_EXTENDED
from hygiene.regex.site import Site
from hygiene.regex.text import Text, plain, verbatim
from hygiene.rules.grep import GrepRule
from hygiene.rules.regex.table import inspect
from hygiene.settings.grep_flags import GrepOptions, read_grep_options
from hygiene.settings.table import Table
from hygiene.setup import old_checks
from hygiene.setup.carried import FINAL_NEWLINE, TRAILING_BLANKS, Carried, FileList, Stays
from hygiene.setup.document import text_at

# As a script, as a module, or as the name after `lintrunner_adapters run`.
_ADAPTER = re.compile(r"(?:^|[/\\.])(grep|newlines)_linter(?:\.py)?$")
_MINDS_CR = re.compile(rb"DOS|CARRIAGE|\\r")
_TRAILING_BLANKS = ("[[:blank:]]$", "[[:blank:]]+$")
_STRIP = ("s/[[:blank:]]+$//", "s/[[:blank:]]*$//")


class Place(NamedTuple):
    """Where a `.lintrunner.toml` is."""

    location: str
    name: str
    """The same folder, as seen from the settings."""
    is_confined: bool
    """Unless it is, a `**` also leads out of the folder."""


def carry_entry(entry: Table, place: Place) -> Carried | None:
    """None for another kind of linter. Raises `HygieneError` for one that has to stay."""
    code, command = entry.required("code"), entry.strings("command")
    for index, word in enumerate(command):
        adapter = _ADAPTER.search(word)
        if adapter or (word == "grep" and "hygiene" in command[index - 1]):
            arguments = [each for each in command[index + 1 :] if "{{PATHSFILE}}" not in each]
            if adapter and adapter[1] == "newlines":
                carried = _newlines(code, arguments, text_at(os.path.join(place.location, word)))
            else:
                carried = _grep(code, read_grep_options(arguments))
            return carried._replace(files=_files(entry, place))
    if any("grep_linter" in word or "newlines_linter" in word for word in command):
        raise Stays("a shell or a script of yours runs the adapter")
    return None


def _files(entry: Table, place: Place) -> FileList:
    def globs(key: str) -> list[str]:
        return [_rebased(glob, place) for glob in entry.strings(key)]

    include, exclude = globs("include_patterns"), globs("exclude_patterns")
    Globs(include + exclude)  # raises if one is malformed
    files = {} if {"**", "**/*"} & set(include) else {"include-globs": include}
    return {**files, "exclude-globs": exclude} if exclude else files


def _rebased(glob: str, place: Place) -> str:
    folder = place.name
    if folder == "." or (glob.startswith("**") and not place.is_confined):
        return glob
    while glob.startswith("../") and folder:
        glob, folder = glob.removeprefix("../"), posixpath.dirname(folder)
    return posixpath.join(re.sub(r"[*?\[]", r"[\g<0>]", folder), glob)


def _newlines(code: str, arguments: list[str], script: bytes) -> Carried:
    """`script` is the text of the project's own copy, if it has one."""
    if unknown := [word for word in arguments if word not in ("--", "--verbose")]:
        raise Stays(f"the usual newlines_linter takes no `{unknown[0]}`")
    if b"Trailing newline" in script and not _MINDS_CR.search(script):
        # An early version, which lets CRLF pass and wants the last line ended.
        return Carried(code, FINAL_NEWLINE, old_checks.early_newlines_linter)
    rules = ("extra-final-newlines", "line-ending")
    return Carried(code, rules, old_checks.newlines_linter, settings={"line-ending": "lf"})


def _grep(code: str, flags: GrepOptions) -> Carried:
    pattern, replacement, allowlist = flags.pattern, flags.replace_pattern, flags.allowlist_pattern
    if not pattern:
        raise HygieneError("its pattern is empty")
    if flags.paths:
        raise Stays(f"its command names a file of its own, `{flags.paths[0]}`")
    GrepRule(code, pattern=pattern, replacement=replacement)  # raises if one is malformed
    fails = partial(old_checks.grep_linter, GrepRule(code, pattern=pattern, allowlist=allowlist, scope="all"))
    is_plain = not allowlist and not flags.match_first_only and flags.scope == "auto"
    if is_plain and pattern in _TRAILING_BLANKS and replacement in _STRIP:
        return Carried(code, TRAILING_BLANKS, fails)
    rule: dict[str, str | bool | None] = {
        "pattern": pattern,
        "message": ": ".join(filter(None, (flags.error_name, " ".join(flags.error_description.split())))),
        "allowlist": allowlist,
        "replacement": replacement,
        "fix": replacement and "safe",  # `lintrunner -a` applied it before, and must go on doing so
        "scope": flags.scope != "auto" and flags.scope,
        "match-first-only": flags.match_first_only,
    }
    grep = {key: value for key, value in rule.items() if value}
    # An entry with a scope of its own already ran our adapter.
    return Carried(code, (), fails if flags.scope == "auto" else None, grep, warning=_fault_in(pattern))


def _fault_in(pattern: str) -> str | None:
    data = pattern.encode()
    site = Site(GREP_EXTENDED, Text(plain(data, 0, len(data), verbatim), data), extent_matters=False)
    return next((fault.message for fault in inspect([site])), None)
