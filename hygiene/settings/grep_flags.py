"""The flags of `grep_linter.py`, read as it reads them."""

from typing import NamedTuple

from hygiene.core.errors import HygieneError
from hygiene.core.option import JOBS_OPTION, Option
from hygiene.files.arguments import expand_lists
from hygiene.grep.scope import SCOPES


class GrepOptions(NamedTuple):
    paths: tuple[str, ...] = ()
    pattern: str = ""
    allowlist_pattern: str | None = None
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
    Option("replace_pattern", ("--replace-pattern",), "SCRIPT", "The fix, as a `sed -r` script."),
    Option("match_first_only", ("--match-first-only",), None, "Report one line a file."),
    Option("linter_name", ("--linter-name",), "CODE", "The `code` of the entry."),
    Option("error_name", ("--error-name",), "TEXT", "The title of each message."),
    Option("error_description", ("--error-description",), "TEXT", "The text of each message."),
    Option("scope", ("--scope",), "SCOPE", f"Where to match: {', '.join(SCOPES)} [default: auto]."),
    Option("verbose", ("--verbose",), None, "Name the skipped files on stderr."),
    JOBS_OPTION,
)
_BY_NAME = {name: option for option in GREP_OPTIONS for name in option.names}


def read_grep_options(words: list[str]) -> GrepOptions:
    """`@FILE` may hold flags, a flag may be shortened, and none may repeat."""
    values: dict[str, object] = {}
    paths: list[str] = []
    pending, expanded = words[::-1], set()
    while pending and (word := pending.pop()) != "--":
        if word.startswith("@") and word not in expanded:
            expanded.add(word)
            pending += list(expand_lists([word]))[::-1]
        elif word.startswith(("--", "-j")):
            flag, equals, value = word.partition("=") if word[1] == "-" else (word[:2], word[2:], word[2:])
            option = _option(flag)
            if option.field in values:
                raise HygieneError(f"{option.names[-1]} is given more than once")
            if bool(equals) if not option.value else not (equals or pending):
                raise HygieneError(f"{flag} {'needs a' if option.value else 'takes no'} value")
            values[option.field] = (
                _checked(option, value if equals else pending.pop()) if option.value else True
            )
        else:
            paths.append(word)
    if "pattern" not in values:
        raise HygieneError("--pattern is missing")
    return GrepOptions((*paths, *pending[::-1]), **values)  # type: ignore[arg-type]


def _option(flag: str) -> Option:
    longer = [option for name, option in _BY_NAME.items() if name.startswith(flag)]
    if len(longer) != 1:
        raise HygieneError(f"{flag} is {'ambiguous' if longer else 'no flag of this linter'}")
    return longer[0]


def _checked(option: Option, value: str) -> str | int:
    if option.value == "SCOPE" and value not in SCOPES:
        raise HygieneError(f"--scope must be one of: {', '.join(SCOPES)}")
    if option.value == "N" and not (value.isdecimal() and int(value)):
        raise HygieneError("--jobs must be a number from 1")
    return int(value) if option.value == "N" else value
