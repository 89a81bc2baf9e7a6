"""Turns byte offsets and edits into the protocol's lines and columns."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import accumulate
from os.path import commonprefix

from lsprotocol import types

from hygiene.core.alignment import changes_by_fix, split_lines
from hygiene.core.finding import Edit
from hygiene.core.lazy import lazy


class Positions:
    def __init__(self, data: bytes, codec: str, width: Callable[[str], int], client: str) -> None:
        """`width` counts a text in the units that the editor agreed to: UTF-16 unless it offered others."""
        self._data, self._codec, self._width, self._client = data, codec, width, client

    @lazy
    def _line_starts(self) -> list[int]:
        return [0, *(ending.end() for ending in re.finditer(rb"\r\n?|\n", self._data))]

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self._position(start), self._position(end))

    def edit(self, edit: Edit) -> types.TextEdit:
        start, end, text = edit
        # No position lies between CR and LF, and an editor may take a CR alone for one more line.
        if self._splits_crlf(start):
            start, text = start - 1, b"\r" + text
        if self._splits_crlf(end) or (text.endswith(b"\r") and self._data.startswith(b"\n", end)):
            end, text = end + 1, text + b"\n"
        span = self.range(start, end)
        if self._client == "Neovim" and end == len(self._data) and text.endswith(b"\n"):
            # It adds a last newline on saving, and leaves out ours only if the edit runs past the end.
            span.end = types.Position(span.end.line + 1, 0)
        return types.TextEdit(span, self._decoded(text))

    def edits_to(self, fixed: bytes) -> list[types.TextEdit]:
        """As small as they can be, so that the cursor, marks and folds stay where they are."""
        return [self.edit(self._narrowed(*change)) for change in self._changed_lines(fixed)]

    def _changed_lines(self, fixed: bytes) -> Iterator[tuple[int, bytes, bytes]]:
        before, after = split_lines(self._data), split_lines(fixed)
        starts = [0, *accumulate(map(len, before))]
        for first, end, new_first, new_end in changes_by_fix(before, after):
            old, new = before[first:end], after[new_first:new_end]
            if len(old) == len(new):
                yield from zip(starts[first:end], old, new, strict=True)
            else:
                yield starts[first], b"".join(old), b"".join(new)

    def _narrowed(self, start: int, old_bytes: bytes, new_bytes: bytes) -> Edit:
        old, new = self._decoded(old_bytes), self._decoded(new_bytes)
        head = _shared_start(old, new)
        tail = _shared_start(old[len(head) :][::-1], new[len(head) :][::-1])
        left, right = (len(each.encode(self._codec, "surrogatepass")) for each in (head, tail))
        return Edit(start + left, start + len(old_bytes) - right, new_bytes[left : len(new_bytes) - right])

    def _position(self, offset: int) -> types.Position:
        if self._splits_crlf(offset):
            offset -= 1
        line = bisect_right(self._line_starts, offset) - 1
        before = self._data[self._line_starts[line] : offset]
        width = len(before) if before.isascii() else self._width(before.decode(self._codec, "replace"))
        return types.Position(line, width)

    def _splits_crlf(self, offset: int) -> bool:
        return offset > 0 and self._data.startswith(b"\r\n", offset - 1)

    def _decoded(self, data: bytes) -> str:
        return data.decode(self._codec, "surrogatepass")


def _shared_start(one: str, other: str) -> str:
    return commonprefix([one, other])  # noqa: RUF071 (these are no paths)
