"""A patch that `git apply` takes."""

import io
import os
import re
import sys
from collections.abc import Iterator

from hygiene.core.alignment import Change, changes_by_fix, split_lines
from hygiene.core.encoding import decode
from hygiene.output.text import printable

_CONTEXT = 3


def patch(name: str, old: bytes | None, new: bytes) -> bytes:
    """`old` is None for a new file."""
    before, after = split_lines(old or b""), split_lines(new)
    a, b = _quoted(b"a/" + os.fsencode(name)), _quoted(b"b/" + os.fsencode(name))
    tab = b"\t" if b" " in a else b""
    origin = b"new file mode 100644\n--- /dev/null" if old is None else b"--- " + a + tab
    output = io.BytesIO()
    output.write(b"diff --git %b %b\n%b\n+++ %b%b\n" % (a, b, origin, b, tab))
    hunk: list[Change] = []
    for change in changes_by_fix(before, after):
        if hunk and change[0] - hunk[-1][1] > 2 * _CONTEXT:
            output.writelines(_hunk(hunk, before, after))
            hunk = []
        hunk.append(change)
    output.writelines(_hunk(hunk, before, after))
    return output.getvalue()


def for_stdout(text: bytes) -> bytes:
    """The patch itself, except on a terminal, where escape sequences in it must not act."""
    if not sys.stdout.isatty():
        return text
    lines = decode(text).replace("\r\n", "\n").split("\n")
    return "\n".join(printable(line.expandtabs()) for line in lines).encode()


def _hunk(changes: list[Change], before: list[bytes], after: list[bytes]) -> Iterator[bytes]:
    start = position = max(changes[0][0] - _CONTEXT, 0)
    end = min(changes[-1][1] + _CONTEXT, len(before))
    new_start, new_end = start + changes[0][2] - changes[0][0], end + changes[-1][3] - changes[-1][1]
    yield b"@@ -%b +%b @@\n" % (_range(start, end), _range(new_start, new_end))
    for old_from, old_to, new_from, new_to in changes:
        yield from _marked(b" ", before[position:old_from])
        yield from _marked(b"-", before[old_from:old_to])
        yield from _marked(b"+", after[new_from:new_to])
        position = old_to
    yield from _marked(b" ", before[position:end])


def _marked(mark: bytes, lines: list[bytes]) -> Iterator[bytes]:
    for line in lines:
        yield mark + line if line.endswith(b"\n") else mark + line + b"\n\\ No newline at end of file\n"


def _range(start: int, end: int) -> bytes:
    return b"%d,%d" % (start + (end > start), end - start)


def _quoted(name: bytes) -> bytes:
    escaped = re.sub(rb'[^ -~]|["\\]', lambda byte: b"\\%03o" % byte[0][0], name)
    return name if escaped == name else b'"%b"' % escaped
