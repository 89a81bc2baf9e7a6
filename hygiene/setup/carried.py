"""An entry or a hook of the old set-up, in the terms of our settings."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from hygiene.core.errors import HygieneError
from hygiene.files.target import Target

FileList = Mapping[str, list[str]]
OldCheck = Callable[[bytes], bool]
"""Whether the old tool fails on a file with this text."""

FINAL_NEWLINE = ("missing-final-newline", "extra-final-newlines")
TRAILING_BLANKS = ("trailing-whitespace", "space-after-backslash")
LINTRUNNER, HOOKS = "lintrunner", "hooks"
_LONG_LIST = 3


class Stays(HygieneError):
    """Why an entry or a hook cannot be carried over faithfully."""


class Carried(NamedTuple):
    label: str
    """Its code or id."""
    rules: tuple[str, ...] = ()
    """The rules that do its job."""
    fails: OldCheck | None = None
    """None if it fails just where those rules do."""
    grep: Mapping[str, str | bool] = {}
    """The grep rule to write, if no built-in rule does the job."""
    settings: Mapping[str, str | int] = {}
    files: Mapping[str, list[str]] = {}
    is_text_only: bool = False
    """Whether it got only pre-commit's type `text`, which takes in fewer files than our idea of text."""
    warning: str | None = None
    """The rest of a sentence that starts with the label."""
    runner: str = LINTRUNNER
    rewrites: bool = False
    """Whether it fixed what it found."""
    comments: Mapping[tuple[str, ...], Sequence[str]] = {}
    fails_in: Callable[[Target], OldCheck] | None = None
    """In place of `fails`, where that differs from file to file."""
    package: str | None = None
    """What the project may have installed for it alone."""

    @property
    def old_files(self) -> FileList:
        if not self.is_text_only:
            return self.files
        return {**self.files, "types": [*self.files.get("types", ()), "text"]}


def shared_lists(lists: Mapping[str, Sequence[FileList]]) -> dict[tuple[str, ...], list[FileList]]:
    """From the alternatives of each rule to those of each set of rules, so that no list is written twice.

    A file must be in every table that names its rule, so a long list of patterns can have a table to itself.
    """
    single = {rule: tables[0] for rule, tables in lists.items() if len(tables) == 1}
    parts: dict[tuple[str, ...], dict[str, list[str]]] = defaultdict(dict)
    for files in single.values():
        for key, patterns in files.items():
            is_long = len(patterns) >= _LONG_LIST
            sharing = (
                rule
                for rule, other in single.items()
                if other == files or (is_long and other.get(key) == patterns)
            )
            parts[tuple(sharing)][key] = patterns
    shared: dict[tuple[str, ...], list[FileList]] = {rules: [files] for rules, files in parts.items()}
    for tables in lists.values():
        if len(tables) > 1:
            shared[tuple(rule for rule, other in lists.items() if other == tables)] = list(tables)
    return shared
