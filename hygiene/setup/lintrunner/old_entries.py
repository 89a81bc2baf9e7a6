"""Turns the entries of `grep_linter`, `newlines_linter` and editorconfig-checker into our settings."""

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
from hygiene.setup.editorconfig_checker import carry_checker
from hygiene.setup.layout import LINTRUNNER_CONFIG
from hygiene.setup.project import Project
from hygiene.setup.toml_items import Comments

# As a script, as a module, or as the name after `lintrunner_adapters run`.
ADAPTER = re.compile(r"(?:^|[/\\.])(grep|newlines|editorconfig_checker)_linter(?:\.py)?$")
_MINDS_CR = re.compile(rb"DOS|CARRIAGE|\\r")
_TRAILING_BLANKS = ("[[:blank:]]$", "[[:blank:]]+$")
_STRIP = ("s/[[:blank:]]+$//", "s/[[:blank:]]*$//")
# The scripts that a safe fix may run. Others can join two words, even if they touch only blanks.
_ONLY_BLANKS = re.compile(
    r"""s/ (?: \t | \\t ) / [ ]+ /g?                           # spaces for a tab
      | s/ (?: [ \t] | \\[tr] | \[\[:blank:\]\] | \[ (?: [ \t] | \\t )+ \] ) [+*]? \$ //g?  # trailing ones
    """,
    re.VERBOSE,
)
_LISTS = {"include_patterns": "include-globs", "exclude_patterns": "exclude-globs"}
_KEY_OF_FLAG = {
    "--pattern": "pattern",
    "--replace-pattern": "replacement",
    "--allowlist-pattern": "allowlist",
    "--line-allowlist-pattern": "line-allowlist",
}


class Place(NamedTuple):
    """Where a `.lintrunner.toml` is."""

    location: str
    name: str
    """The same folder, as seen from the settings."""
    is_confined: bool
    """Unless it is, a `**` also leads out of the folder."""
    settings_path: str


def carry_entry(entry: Table, comments: Comments, place: Place, project: Project) -> Carried | None:
    """None for another kind of linter. Raises `HygieneError` for one that has to stay."""
    code, command = entry.required("code"), entry.strings("command")
    for index, word in enumerate(command):
        adapter = ADAPTER.search(word)
        if adapter or (word == "grep" and "hygiene" in command[index - 1]):
            arguments = [each for each in command[index + 1 :] if "{{PATHSFILE}}" not in each]
            files = _files(entry, place)
            if adapter and adapter[1] == "editorconfig_checker":
                carried = carry_checker(
                    (), files, place.location, os.path.dirname(place.settings_path), project
                )
            elif adapter and adapter[1] == "newlines":
                carried = _newlines(code, arguments, text_at(os.path.join(place.location, word)))
            else:
                carried = _grep(code, read_grep_options(arguments), os.path.basename(place.settings_path))
            carried = carried._replace(label=code, files=carried.files or files)
            return carried._replace(comments=_placed(comments, carried, place))
    if any("grep_linter" in word or "newlines_linter" in word for word in command):
        raise Stays("a shell or a script of yours runs the adapter")
    return None


def _files(entry: Table, place: Place) -> FileList:
    def globs(key: str) -> list[str]:
        return [_rebased(glob, place) for glob in entry.strings(key)]

    include, exclude = globs("include_patterns"), globs("exclude_patterns")
    if not include:
        raise Stays("it includes no file")
    Globs(include + exclude)  # raises if one is malformed
    files = {} if {"**", "**/*"} & set(include) else {"include-globs": include}
    return {**files, "exclude-globs": exclude} if exclude else files


def _placed(comments: Comments, carried: Carried, place: Place) -> Comments:
    """By the keys and patterns of our settings. One that has no like there is about the whole rule."""
    placed: dict[tuple[str, ...], list[str]] = {}
    for about, lines in comments.items():
        key, *string = about or ("",)
        new: tuple[str, ...] = ()
        if _LISTS.get(key) in carried.files:
            new = (_LISTS[key], *(_rebased(glob, place) for glob in string))
        elif string and (own_key := _KEY_OF_FLAG.get(string[0].partition("=")[0])) in carried.grep:
            new = (str(own_key),)
        placed.setdefault(new, []).extend(lines)
    return placed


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
        return Carried(code, FINAL_NEWLINE, old_checks.early_newlines_linter, rewrites=True)
    rules = ("extra-final-newlines", "line-ending")
    return Carried(code, rules, old_checks.newlines_linter, settings={"line-ending": "lf"}, rewrites=True)


def _grep(code: str, flags: GrepOptions, settings_name: str) -> Carried:
    pattern, replacement, allowlist = flags.pattern, flags.replace_pattern, flags.allowlist_pattern
    if not pattern:
        raise HygieneError("its pattern is empty")
    if flags.paths:
        raise Stays(f"its command names a file of its own, `{flags.paths[0]}`")
    GrepRule(code, pattern=pattern, replacement=replacement)  # raises if one is malformed
    lines = flags.line_allowlist_pattern
    old = GrepRule(code, pattern=pattern, allowlist=allowlist, line_allowlist=lines, scope="all")
    fails = partial(old_checks.grep_linter, old)
    is_plain = not (allowlist or lines or flags.match_first_only) and flags.scope == "auto"
    if is_plain and pattern in _TRAILING_BLANKS and replacement in _STRIP:
        return Carried(code, TRAILING_BLANKS, fails, rewrites=True)
    message = ": ".join(filter(None, (flags.error_name, " ".join(flags.error_description.split()))))
    if LINTRUNNER_CONFIG in message:  # it tells people where to add an exception
        message = message.replace(LINTRUNNER_CONFIG, settings_name).replace(
            "exclude_patterns", "exclude-globs"
        )
    rule: dict[str, str | bool | None] = {
        "pattern": pattern,
        "message": message,
        "allowlist": allowlist,
        "line-allowlist": lines,
        "replacement": replacement,
        "fix": replacement and ("safe" if _is_harmless(replacement, flags.scope) else "lintrunner"),
        "scope": flags.scope != "auto" and flags.scope,
        "match-first-only": flags.match_first_only,
    }
    grep = {key: value for key, value in rule.items() if value}
    # An entry with a scope of its own already ran our adapter.
    return Carried(code, (), fails if flags.scope == "auto" else None, grep, warning=_fault_in(pattern))


def _is_harmless(script: str, scope: str) -> bool:
    """In the scope `auto`, a replacement keeps the blanks that are data."""
    return scope == "auto" and bool(_ONLY_BLANKS.fullmatch(script))


def _fault_in(pattern: str) -> str | None:
    data = pattern.encode()
    site = Site(GREP_EXTENDED, Text(plain(data, 0, len(data), verbatim), data), extent_matters=False)
    return next((f"looks broken: {fault.message}" for fault in inspect([site])), None)
