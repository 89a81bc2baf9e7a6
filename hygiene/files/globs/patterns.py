"""Lists of gitignore patterns, and of lintrunner's globs."""

import re
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from hygiene.core.errors import HygieneError
from hygiene.files.globs.git import git_wildcard
from hygiene.files.globs.wildcards import (
    ANY_CHARACTER,
    ANY_FOLDERS,
    OneOf,
    Step,
    Wildcard,
    across_folders,
    within_name,
)

_GLOB_TOKEN = r"""(?xs)
    (?P<folders> (?<![^/]) (?: \*\* (?: / | \Z ) )+ )
  | \*+
  | \[ !? . [^\]]* \]
  | .
"""


class IgnoreLines:
    """The lines of a `.gitignore`. A malformed one matches nothing."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._last_first: list[tuple[Wildcard, bool, bool]] = []
        for line in map(_trimmed, reversed(lines)):
            pattern = line.removeprefix("!").removesuffix("/")
            if pattern and not line.startswith("#") and (wildcard := git_wildcard(pattern)):
                self._last_first.append((wildcard, line.endswith("/"), line.startswith("!")))

    def verdict(self, name: str, is_folder: bool) -> bool | None:
        """None if no line matches this very name; False if the last one that does is negated."""
        for wildcard, is_for_folders, is_negated in self._last_first:
            if (is_folder or not is_for_folders) and wildcard.matches(name):
                return not is_negated
        return None

    def verdict_on_folders(self, folder: str) -> bool | None:
        """That of the last line which matches the folder or one above it."""
        names = [folder[:end] for end, character in enumerate(f"{folder}/") if character == "/" and end]
        for wildcard, _, is_negated in self._last_first:
            if any(map(wildcard.matches, names)):
                return not is_negated
        return None


def _trimmed(line: str) -> str:
    text = line.rstrip()
    return line[: len(text) + 1] if _ends_in_an_escape(text) else text


def _ends_in_an_escape(text: str) -> bool:
    return (len(text) - len(text.rstrip("\\"))) % 2 == 1


class Patterns:
    """gitignore patterns in the settings. Unlike git's, a `!` can take a file back from a matched folder."""

    def __init__(self, lines: Sequence[str]) -> None:
        for line in map(_trimmed, lines):
            if line == "!" or (_ends_in_an_escape(line) and not line.startswith("#")):
                raise HygieneError(f"`{line}` is not a valid gitignore pattern")
        self._lines = IgnoreLines([_with_its_own_files(_trimmed(line)) for line in lines])
        self._by_folder: dict[str, bool] = {}

    def matches(self, name: str) -> bool:
        verdict = self._lines.verdict(name, is_folder=False)
        if verdict is not None:
            return verdict
        folder = name.rpartition("/")[0]
        if folder not in self._by_folder:
            self._by_folder[folder] = bool(self._lines.verdict_on_folders(folder))
        return self._by_folder[folder]


def _with_its_own_files(line: str) -> str:
    """`d/**/` names all of `d`, where git would pass over the files directly in it."""
    found = re.fullmatch(r"(?s)(!?+)/?+((?:\*\*/)*+.+?/)(?:\*\*/)+", line) if line.endswith("/**/") else None
    return f"{found[1]}/{found[2]}" if found else line


class Globs:
    """Each matches a file's whole path from the root, and a `*` stops at a slash."""

    def __init__(self, globs: Sequence[str]) -> None:
        self._wildcards = [
            Wildcard(map(_glob_part, re.finditer(_GLOB_TOKEN, glob)), by_base_name=False) for glob in globs
        ]

    def matches(self, name: str) -> bool:
        return any(wildcard.matches(name) for wildcard in self._wildcards)


def _glob_part(token: re.Match[str]) -> str | Step:
    glob, text = token.string, token[0]
    if token["folders"]:
        # At the end it takes the file's name too, with or without its slash.
        return across_folders if token.end() == len(glob) else ANY_FOLDERS
    if text.startswith("**") or text == "[":
        raise HygieneError(f"`{glob}` is not a valid glob")
    if text.startswith("["):
        negated = text.startswith("[!")
        members = re.findall(r"(?s)(.)(?:-(.))?", text[2:-1] if negated else text[1:-1])
        return OneOf([(low, high or low) for low, high in members], negated)
    if text == "*":
        return within_name
    return ANY_CHARACTER if text == "?" else text


class Matcher(Protocol):
    def matches(self, name: str) -> bool: ...


class FileSet(NamedTuple):
    include: tuple[Matcher, ...] | None
    exclude: tuple[Matcher, ...]

    def holds(self, name: str) -> bool:
        included = self.include is None or any(each.matches(name) for each in self.include)
        return included and not any(each.matches(name) for each in self.exclude)
