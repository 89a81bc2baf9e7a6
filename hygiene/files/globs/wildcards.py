"""Matches a path against a parsed glob. It follows every way at once, so no pattern makes it backtrack."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple, Protocol


class Step(Protocol):
    def __call__(self, path: str, starts: set[int]) -> set[int]:
        """From the places in a path where it may start, to those where it may end."""


class OneOf(NamedTuple):
    ranges: Sequence[tuple[str, str]]
    negated: bool = False

    def __call__(self, path: str, starts: set[int]) -> set[int]:
        return {start + 1 for start in starts if start < len(path) and self._holds(path[start])}

    def _holds(self, character: str) -> bool:
        is_listed = any(low <= character <= high for low, high in self.ranges)
        return character != "/" and is_listed != self.negated


class Either(NamedTuple):
    choices: Sequence[Sequence[str | Step]]

    def __call__(self, path: str, starts: set[int]) -> set[int]:
        return {end for choice in self.choices for end in _follow(choice, path, starts)}


def within_name(path: str, starts: set[int]) -> set[int]:
    ends: set[int] = set()
    for start in sorted(starts):
        if start not in ends:
            slash = path.find("/", start)
            ends.update(range(start, (len(path) if slash < 0 else slash) + 1))
    return ends


def across_folders(path: str, starts: set[int]) -> set[int]:
    return set(range(min(starts), len(path) + 1))


ANY_CHARACTER = OneOf((), negated=True)
ANY_FOLDERS = Either([[], [across_folders, "/"]])


class Wildcard:
    def __init__(self, parts: Iterable[str | Step], *, by_base_name: bool) -> None:
        self._parts = _join_texts(parts)
        self.by_base_name = by_base_name
        self._start = self._parts[0] if self._parts and isinstance(self._parts[0], str) else ""
        self._longest_text = max((part for part in self._parts if isinstance(part, str)), key=len, default="")
        self.endings = _endings(self._parts)
        """Every path that matches has one of these."""
        self._ending_decides = by_base_name and _is_star_and_ending(self._parts)

    def matches(self, path: str) -> bool:
        if self._longest_text not in path or not path.endswith(self.endings):
            return False
        if self._ending_decides:
            return True
        if self.by_base_name:
            path = path.rpartition("/")[2]
        return len(path) in _follow(self._parts, path, {0})

    def may_reach(self, folder: str) -> bool:
        """False if nothing below the folder matches. Its name ends in a slash."""
        return self.by_base_name or folder.startswith(self._start) or self._start.startswith(folder)

    def endings_in(self, folder: str) -> tuple[str, ...]:
        """Every match that stands directly in the folder has one of these."""
        if not self.may_reach(folder) or "/" in self._start[len(folder) :]:
            return ()
        return self.endings


def _follow(parts: Sequence[str | Step], path: str, places: set[int]) -> set[int]:
    for part in parts:
        if isinstance(part, str):
            places = {place + len(part) for place in places if path.startswith(part, place)}
        else:
            places = part(path, places)
        if not places:
            break
    return places


def _join_texts(parts: Iterable[str | Step]) -> list[str | Step]:
    joined: list[str | Step] = []
    for kind, run in groupby(parts, type):
        alike = list(run)
        joined += ["".join(map(str, alike))] if kind is str else alike
    return joined


def _endings(parts: Sequence[str | Step]) -> tuple[str, ...]:
    *before, last = parts or [""]
    if not isinstance(last, Either):
        return (last if isinstance(last, str) else "",)
    text = before[-1:] if before and isinstance(before[-1], str) else []
    return tuple(ending for choice in last.choices for ending in _endings(_join_texts([*text, *choice])))


def _is_star_and_ending(parts: Sequence[str | Step]) -> bool:
    """As in `*`, `*.c` and `*.{c,h}`."""
    rest = list(parts[1:])
    if rest and isinstance(last := rest[-1], Either):
        rest[-1:] = [part for choice in last.choices for part in choice]
    return bool(parts) and parts[0] is within_name and all(isinstance(part, str) for part in rest)
