"""What rules return: findings, with edits as byte ranges."""

from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from hygiene.core.packed import packed

WHITESPACE = b" \t\r\n"
_START = attrgetter("start")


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
    whole_file: bool = False
    """The fault is the file's, so it counts whichever lines have changed."""

    @property
    def fix(self) -> str | None:
        return None if not self.edits else "safe" if self.safe else "unsafe"


def in_order(findings: Iterable[Finding]) -> Sequence[Finding]:
    """By where they start."""
    return packed(findings, _flatten, _rebuild, key=_START)


def _flatten(finding: Finding) -> Any:
    return *finding[:3], tuple(map(tuple, finding.edits)), *finding[4:]


def _rebuild(flat: Any) -> Finding:
    return Finding._make((*flat[:3], tuple(map(Edit._make, flat[3])), *flat[4:]))


def apply_edits(data: bytes, edits: Iterable[Edit]) -> bytes:
    """Apply edits that are sorted and do not overlap."""
    result = bytearray()
    position = 0
    for start, end, text in edits:
        result += data[position:start]
        result += text
        position = end
    return bytes(result + data[position:])


def merge_fixes(findings: Iterable[Finding]) -> tuple[dict[str, int], Sequence[Edit]]:
    """Takes each fix whole, unless it touches one taken before: that one waits for the next pass.

    Returns the number taken of each rule, and their edits in order.
    """
    taken: dict[str, int] = {}
    claimed = bytearray()

    def edits_taken() -> Iterator[Edit]:
        for finding in findings:
            # An insertion claims the byte after it, as two edits at one offset have no order.
            spans = [(start, max(end, start + 1)) for start, end, _ in finding.edits]
            if spans and all(claimed.find(1, start, end) < 0 for start, end in spans):
                taken[finding.rule] = taken.get(finding.rule, 0) + 1
                for start, end in spans:
                    claimed.extend(bytes(max(end - len(claimed), 0)))
                    claimed[start:end] = b"\1" * (end - start)
                yield from finding.edits

    edits: Sequence[Edit] = packed(edits_taken(), tuple, Edit._make, key=_START)
    return taken, edits
