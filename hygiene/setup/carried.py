"""An entry or a hook of the old set-up, in the terms of our settings."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from hygiene.core.errors import HygieneError

FileList = Mapping[str, list[str]]
OldCheck = Callable[[bytes], bool]
"""Whether the old tool fails on a file with this text."""

FINAL_NEWLINE = ("missing-final-newline", "extra-final-newlines")
TRAILING_BLANKS = ("trailing-whitespace", "space-after-backslash")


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

    @property
    def old_files(self) -> FileList:
        if not self.is_text_only:
            return self.files
        return {**self.files, "types": [*self.files.get("types", ()), "text"]}
