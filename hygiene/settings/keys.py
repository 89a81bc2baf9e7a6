"""The keys of a settings file. The parser checks against this table, and the schema is made from it."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from hygiene.languages.table import LANGUAGES


class Value(NamedTuple):
    kind: type
    description: str = ""
    choices: Collection[str] = ()
    minimum: int | None = None
    maximum: int | None = None
    required: bool = False
    each: "Value | None" = None
    """The items of a list, or the values of a table whose keys are the user's own."""
    keys: "Mapping[str, Value] | None" = None
    may_repeat: bool = False
    """A list of such tables is accepted too."""


RULE_NAME = Value(str, "A rule or a group of rules.")

GREP_NAME = Value(str, "The rule's name in `--select`, suppressions and the output.", required=True)


def _strings(description: str) -> Value:
    return Value(list, description, each=Value(str))


def _rules(description: str) -> Value:
    return Value(list, description, each=RULE_NAME)


FILE_KEYS = {
    "include": _strings("Only the files that match one of these `.gitignore` patterns."),
    "include-globs": _strings("Only the files that match one of these globs, read as lintrunner reads them."),
    "include-regex": _strings("Only the files in whose path one of these Python regexes is found."),
    "exclude": _strings("Not the files that match one of these `.gitignore` patterns."),
    "exclude-globs": _strings("Not the files that match one of these globs, read as lintrunner reads them."),
    "exclude-regex": _strings("Not the files in whose path one of these Python regexes is found."),
    "types": _strings("Only the files that have all of these pre-commit types."),
    "types-or": _strings("Only the files that have one of these pre-commit types."),
    "exclude-types": _strings("Not the files that have one of these pre-commit types."),
}
GREP_KEYS = {
    "name": GREP_NAME,
    "pattern": Value(str, "What to report.", required=True),
    "syntax": Value(str, "That of `grep -E` (the default), or Python's.", ("extended", "python")),
    "ignore-case": Value(bool, "Take upper and lower case for the same."),
    "multiline": Value(bool, "Search the file as a whole, and not by line."),
    "negate": Value(bool, "Report a file that has no match."),
    "message": Value(str, "What a finding says."),
    "replacement": Value(str, "The fix, as a `sed -r` script."),
    "fix": Value(
        str,
        "Who applies the replacement: `--unsafe-fixes` (the default), `lintrunner -a` too, or every fix.",
        ("unsafe", "lintrunner", "safe"),
    ),
    "allowlist": Value(str, "A pattern that exempts any file in which it matches."),
    "line-allowlist": Value(str, "A Python regex that exempts the lines in which it is found."),
    "scope": Value(str, "Where the pattern may match.", ("auto", "all", "code", "comment", "string")),
    "match-first-only": Value(bool, "Report one line a file."),
    "examples": _strings("Texts that the rule must report."),
    "look-alikes": _strings("Texts that the rule must not report."),
}
KEYS = {
    "select": _rules("The rules or groups to run, in place of the default ones."),
    "extend-select": _rules("Rules or groups to add."),
    "ignore": _rules("Rules or groups to drop."),
    "warn": _rules("Rules or groups whose findings are shown, and fail no run."),
    "check-only": _rules("Rules or groups whose fixes only `--unsafe-fixes` applies."),
    "strict": Value(bool, "Fail on warnings too."),
    "exclude": _strings("`.gitignore` patterns of the files to leave alone."),
    "exclude-regex": _strings("Python regexes, searched in the path, of the files to leave alone."),
    "per-file-ignores": Value(
        dict, "From a `.gitignore` pattern to the rules that skip its files.", each=_rules("")
    ),
    "rule-files": Value(
        dict,
        "From a rule or group, or several with commas between, to the files that they read.",
        each=Value(dict, keys=FILE_KEYS, may_repeat=True),
    ),
    "languages": Value(
        dict,
        "From a `.gitignore` pattern to a language. The last match wins.",
        each=Value(str, choices=LANGUAGES),
    ),
    "docstrings": Value(str, "What becomes of trailing blanks in Python's docstrings.", ("strip", "keep")),
    "line-ending": Value(str, "The line ending, over `.gitattributes` and `.editorconfig`.", ("lf", "crlf")),
    "tab-width": Value(int, "The distance between tab stops.", minimum=1, maximum=16),
    "max-file-kb": Value(int, "The size over which `large-file` reports, in KiB.", minimum=0),
    "respect-gitattributes": Value(bool, "`false` disregards `.gitattributes`."),
    "respect-editorconfig": Value(bool, "`false` disregards `.editorconfig`."),
    "required-version": Value(str, "The versions of hygiene that may run, such as `>=0.3`."),
    "grep": Value(list, "Rules of your own.", each=Value(dict, keys=GREP_KEYS | FILE_KEYS)),
}
SETTINGS = Value(dict, "The settings of hygiene, a lint for whitespace and regexes.", keys=KEYS)
