"""What rules return: findings, with edits as byte ranges."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import NamedTuple

WHITESPACE = b" \t\r\n"


class Edit(NamedTuple):
    start: int
    end: int
    text: bytes = b""


class Finding(NamedTuple):
    start: int
    end: int
    message: str
    edits: tuple[Edit, ...] = ()
    safe: bool = False
    minor: bool = False
    """A fault that rarely does harm, such as a pattern that only matches too much."""
    rule: str = ""
    """Set by the engine."""

    @property
    def fix(self) -> str | None:
        return None if not self.edits else "safe" if self.safe else "unsafe"


def apply_edits(data: bytes, edits: Iterable[Edit]) -> bytes:
    """Apply edits that are sorted and do not overlap."""
    pieces: list[bytes] = []
    position = 0
    for start, end, text in edits:
        pieces += (data[position:start], text)
        position = end
    pieces.append(data[position:])
    return b"".join(pieces)


def merge_fixes(findings: Iterable[Finding]) -> tuple[list[Finding], list[Edit]]:
    """As many whole fixes as agree, and their sorted edits. The others wait for the next pass."""
    taken: list[Finding] = []
    merged: list[Edit] = []
    for finding in sorted((each for each in findings if each.edits), key=lambda each: min(each.edits)):
        if all(_fits(edit, merged) for edit in finding.edits):
            taken.append(finding)
            for edit in sorted(finding.edits):
                merged.insert(bisect_left(merged, edit), edit)
    return taken, merged


def _fits(edit: Edit, merged: list[Edit]) -> bool:
    index = bisect_left(merged, edit)
    return (index == 0 or _precedes(merged[index - 1], edit)) and (
        index == len(merged) or _precedes(edit, merged[index])
    )


def _precedes(one: Edit, other: Edit) -> bool:
    """Two edits at one offset have no order."""
    return one.end <= other.start and one.start < other.start
