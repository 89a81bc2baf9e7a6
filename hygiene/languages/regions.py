"""What each byte of a file is: code, comment, documentation or data."""

import re
from enum import IntEnum
from functools import cache


class Kind(IntEnum):
    """Ordered by how firmly whitespace of that kind must stay."""

    CODE = 0
    COMMENT = 1
    DOCUMENTATION = 2
    UNKNOWN = 3  # a literal may be open
    FOREIGN_LITERAL = 4  # a literal of a language that is only known roughly
    DATA = 5
    FALSE_CONTINUATION = 6  # data: the blank after a backslash that ends a line of code


_BYTE = [bytes([kind]) for kind in Kind]
_KINDS = list(Kind)


class Regions:
    """One kind a byte, and one more for the end of the file, where a literal may still be open."""

    __slots__ = ("kinds",)

    def __init__(self, size: int, kind: Kind = Kind.CODE) -> None:
        self.kinds = bytearray(_BYTE[kind]) * (size + 1)

    def mark(self, start: int, end: int, kind: Kind = Kind.DATA) -> None:
        self.kinds[start:end] = _BYTE[kind] * (end - start)

    def mark_rest(self, start: int, kind: Kind = Kind.DATA) -> None:
        self.mark(start, len(self.kinds), kind)

    def at(self, offset: int) -> Kind:
        return _KINDS[self.kinds[offset]]

    def firmest(self, start: int, end: int) -> Kind:
        return _KINDS[max(self.kinds[start:end])]

    def raise_to(self, kind: Kind, start: int = 0, end: int | None = None) -> None:
        """Like `mark`, but what is firmer already stays so."""
        self.kinds[start:end] = self.kinds[start:end].translate(_at_least(kind))

    def doubt(self) -> None:
        """Take nothing for plain code or comment."""
        self.raise_to(Kind.UNKNOWN)

    def include(self, other: "Regions") -> None:
        """Keep whatever a second reading of the same file would keep."""
        for run in re.finditer(rb"\x03+|\x04+|\x05+|\x06+", other.kinds):
            self.raise_to(other.at(run.start()), *run.span())


@cache
def _at_least(kind: Kind) -> bytes:
    return bytes(max(each, kind) for each in range(256))
