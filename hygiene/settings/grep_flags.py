"""The flags of `grep_linter.py`, read as it reads them."""

import argparse
from typing import Any, NamedTuple, NoReturn

from hygiene.core.errors import HygieneError
from hygiene.core.option import JOBS_OPTION, Option
from hygiene.files.arguments import expand_lists
from hygiene.grep.scope import SCOPES


class GrepOptions(NamedTuple):
    paths: tuple[str, ...] = ()
    pattern: str = ""
    allowlist_pattern: str | None = None
    line_allowlist_pattern: str | None = None
    replace_pattern: str | None = None
    match_first_only: bool = False
    linter_name: str = "GREP"
    error_name: str = "pattern found"
    error_description: str = ""
    scope: str = "auto"
    verbose: bool = False
    jobs: int | None = None


GREP_OPTIONS = (
    Option("pattern", ("--pattern",), "ERE", "Report the lines that match. Required."),
    Option("allowlist_pattern", ("--allowlist-pattern",), "ERE", "A match anywhere exempts the file."),
    Option(
        "line_allowlist_pattern", ("--line-allowlist-pattern",), "REGEX", "Python regex of lines to exempt."
    ),
    Option("replace_pattern", ("--replace-pattern",), "SCRIPT", "The fix, as a `sed -r` script."),
    Option("match_first_only", ("--match-first-only",), None, "Report one line a file."),
    Option("linter_name", ("--linter-name",), "CODE", "The `code` of the entry."),
    Option("error_name", ("--error-name",), "TEXT", "The title of each message."),
    Option("error_description", ("--error-description",), "TEXT", "The text of each message."),
    Option("scope", ("--scope",), "SCOPE", f"Where to match: {', '.join(SCOPES)} [default: auto]."),
    Option("verbose", ("--verbose",), None, "Name the skipped files on stderr."),
    JOBS_OPTION,
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise HygieneError(message)


def read_grep_options(words: list[str]) -> GrepOptions:
    """`@FILE` may hold flags, a flag may be shortened, and none may repeat."""
    parser = _Parser(add_help=False)
    for field, names, value, _ in GREP_OPTIONS:
        if value:
            parser.add_argument(*names, dest=field, action="append", default=[])
        else:
            parser.add_argument(*names, dest=field, action="append_const", const=True, default=[])
    given = argparse.Namespace()
    # Not argparse's own `@FILE`, which takes a blank line or a byte order mark for part of a name.
    unread, paths = _read_flags(parser, words, given)
    unread, listed = _read_flags(parser, list(expand_lists(unread)), given)
    for word in unread:
        if word.startswith("--"):
            raise HygieneError(f"{word.partition('=')[0]} is no flag of this linter")
    if not given.pattern:
        raise HygieneError("--pattern is missing")
    values = {
        each.field: _checked(each, found) for each in GREP_OPTIONS if (found := vars(given)[each.field])
    }
    return GrepOptions((*unread, *listed, *paths), **values)


def _read_flags(parser: _Parser, words: list[str], given: argparse.Namespace) -> tuple[list[str], list[str]]:
    """Returns the other words: those before `--`, and those after it."""
    end = words.index("--") if "--" in words else len(words)
    return parser.parse_known_args(words[:end], given)[1], words[end + 1 :]


def _checked(option: Option, values: list[Any]) -> Any:
    if len(values) > 1:
        raise HygieneError(f"{option.names[-1]} is given more than once")
    value = "--" if values == [[]] else values[0]  # before Python 3.13, argparse drops that value
    if option.value == "SCOPE" and value not in SCOPES:
        raise HygieneError(f"--scope must be one of: {', '.join(SCOPES)}")
    if option.value == "N" and not (value.isdecimal() and int(value)):
        raise HygieneError("--jobs must be a number from 1")
    return int(value) if option.value == "N" else value
