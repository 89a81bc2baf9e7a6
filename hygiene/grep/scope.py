"""Where a pattern may match, and which whitespace a replacement must leave alone."""

import re

from hygiene.core.finding import WHITESPACE
from hygiene.core.lazy import lazy
from hygiene.languages.regions import Kind
from hygiene.languages.source import Source

_STRINGS = (Kind.DOCUMENTATION, Kind.FOREIGN_LITERAL, Kind.DATA, Kind.FALSE_CONTINUATION)
_KINDS = {"code": (Kind.CODE, Kind.UNKNOWN), "comment": (Kind.COMMENT,), "string": _STRINGS}
SCOPES = ("auto", "all", *_KINDS)

_INSIDE = {name: bytes(code in kinds for code in range(256)) for name, kinds in _KINDS.items()}
_FREE, _UNSURE, _DATA = range(3)
_FIRMNESS = bytes(
    _FREE if code <= Kind.COMMENT else _UNSURE if code in (Kind.UNKNOWN, Kind.FOREIGN_LITERAL) else _DATA
    for code in range(256)
)
_VISIBLE = re.compile(rb"[^ \t\r\n]")


def common_ends(old: bytes, new: bytes) -> tuple[int, int]:
    """The lengths of the prefix and of the suffix that two texts share, without overlap."""
    shortest = min(len(old), len(new))
    prefix = next((index for index in range(shortest) if old[index] != new[index]), shortest)
    suffix = next(
        (index for index in range(shortest - prefix) if old[~index] != new[~index]), shortest - prefix
    )
    return prefix, suffix


class Scope:
    def __init__(self, name: str, source: Source) -> None:
        self.name, self.source = name, source

    def line(self, start: int, end: int) -> "LineScope":
        return LineScope(self, start, end)


class LineScope:
    """Follows one line through the substitutions of a script. Offsets count from its start."""

    def __init__(self, scope: Scope, start: int, end: int) -> None:
        self._name, self._source, self._start, self._end = scope.name, scope.source, start, end
        self._guards_whitespace = scope.name not in ("all", "string")
        self._is_spliced = False
        self.kept_data = self.kept_unsure = False
        """Whether a substitution was held back, and why."""

    @lazy
    def _inside(self) -> bytes:
        return bytes(self._source.regions.kinds[self._start : self._end + 1]).translate(_INSIDE[self._name])

    @lazy
    def _trailing(self) -> tuple[int, int, int]:
        """The span of the line's trailing blanks, and their firmness."""
        source, start = self._source, self._start
        line = source.data[start : self._end].removesuffix(b"\r")
        blanks = len(line.rstrip(b" \t"))
        if blanks == len(line):
            return blanks, blanks, _FREE
        if source.style.whitespace_is_data:
            return blanks, len(line), _DATA
        completes = start and not blanks and self._end == len(source.data) and source.is_continued(start - 1)
        kind = Kind.DATA if completes else source.kind_of_trailing(start + blanks, start + len(line))
        return blanks, len(line), _FIRMNESS[kind]

    @lazy
    def _firmness(self) -> bytes:
        if self._source.style.whitespace_is_data:
            return bytes([_DATA]) * (self._end + 1 - self._start)
        flags = bytes(self._source.regions.kinds[self._start : self._end + 1]).translate(_FIRMNESS)
        start, end, firmness = self._trailing
        return flags[:start] + bytes([firmness]) * (end - start) + flags[end:]

    def next_start(self, offset: int) -> int:
        return self._inside.find(1, offset) if self._name in _KINDS else offset

    def is_blank_data(self, start: int, text: bytes) -> bool:
        is_blank = self._guards_whitespace and bool(text) and not text.strip(WHITESPACE)
        return is_blank and self._firmest(start, start + len(text)) == _DATA

    def permitted(self, start: int, old: bytes, new: bytes, keeps_cr: bool) -> bytes:
        """As much of the change from `old` to `new` as may be made."""
        if self._name == "all" or old == new:
            return new
        if keeps_cr and old.endswith(b"\r") and not new.endswith(b"\r"):
            new = new.replace(b"\r", b"") + b"\r"
            self.kept_data |= new == old
        if self._name in _KINDS:
            prefix, suffix = common_ends(old, new)
            if 0 in self._inside[start + prefix : start + len(old) - suffix]:
                self.kept_unsure = True
                return old
        if not self._guards_whitespace or old.translate(None, WHITESPACE) != new.translate(None, WHITESPACE):
            return new
        pieces, position = [], 0
        for old_gap, new_gap in zip(_VISIBLE.split(old), _VISIBLE.split(new), strict=True):
            end = position + len(old_gap)
            firmness = _FREE if old_gap == new_gap else self._firmest(start + position, start + end)
            self.kept_data |= firmness == _DATA
            self.kept_unsure |= firmness == _UNSURE
            pieces += [new_gap if firmness == _FREE else old_gap, old[end : end + 1]]
            position = end + 1
        return b"".join(pieces)

    def splice(self, changes: list[tuple[int, bytes, bytes]]) -> None:
        self._is_spliced |= bool(changes)
        if changes and self._name in _KINDS:
            self._inside = _spliced(self._inside, changes)
        if changes and self._guards_whitespace:
            self._firmness = _spliced(self._firmness, changes)

    def _firmest(self, start: int, end: int) -> int:
        if not self._is_spliced and self._trailing[0] <= start < end <= self._trailing[1]:
            return self._trailing[2]  # without a full scan of the file
        if start < end:
            return max(self._firmness[start:end])
        # An insertion touches a literal only between two of its bytes.
        if self._source.style.whitespace_is_data:
            return _DATA
        kinds = self._source.regions.kinds
        before = self._firmness[start - 1] if start else _FIRMNESS[kinds[max(self._start - 1, 0)]]
        return min(before, self._firmness[start])


def _spliced(flags: bytes, changes: list[tuple[int, bytes, bytes]]) -> bytes:
    """New text takes on the firmest flag of the text that it replaces."""
    pieces, position = [], 0
    for start, old, new in changes:
        prefix, suffix = common_ends(old, new)
        start, end = start + prefix, start + len(old) - suffix
        flag = max(flags[start : max(end, start + 1)])
        pieces += [flags[position:start], bytes([flag]) * (len(new) - prefix - suffix)]
        position = end
    return b"".join(pieces) + flags[position:]
