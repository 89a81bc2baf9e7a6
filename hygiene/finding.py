"""What rules return: findings, with edits as byte ranges."""

from collections.abc import Iterable
from typing import NamedTuple

WHITESPACE = b" \t\r\n"


class Edit(NamedTuple):
    start: int
    end: int
    text: bytes = b""


class Finding(NamedTuple):
    rule: str
    start: int
    end: int
    message: str
    edits: tuple[Edit, ...] = ()
    safe: bool = False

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


def merge_edits(findings: Iterable[Finding]) -> list[Edit]:
    """The sorted edits of as many findings as agree. The others wait for the next pass."""
    merged: list[Edit] = []
    last = Edit(-1, -1)
    for edit in sorted(edit for finding in findings for edit in finding.edits):
        if edit.start >= last.end and edit.start > last.start:
            merged.append(edit)
            last = edit
    return merged
