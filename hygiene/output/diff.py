"""A patch that `git apply` takes."""

import io
import os
import re
from collections.abc import Iterator

from hygiene.core.encoding import decode
from hygiene.output.text import printable

_CONTEXT = 3
_Change = tuple[int, int, int, int]  # the lines replaced, and the lines that replace them


def patch(name: str, old: bytes, new: bytes) -> bytes:
    before, after = io.BytesIO(old).readlines(), io.BytesIO(new).readlines()
    a, b = _quoted(b"a/" + os.fsencode(name)), _quoted(b"b/" + os.fsencode(name))
    tab = b"\t" if b" " in a else b""
    output = [b"diff --git %b %b\n--- %b%b\n+++ %b%b\n" % (a, b, a, tab, b, tab)]
    # Whitespace fixes keep lines in step, which saves a search that is quadratic at worst.
    in_step = old.rstrip().count(b"\n") == new.rstrip().count(b"\n")
    hunk: list[_Change] = []
    for change in _paired(before, after) if in_step else _aligned(before, after):
        if hunk and change[0] - hunk[-1][1] > 2 * _CONTEXT:
            output += _hunk(hunk, before, after)
            hunk = []
        hunk.append(change)
    return b"".join(output + _hunk(hunk, before, after))


def as_shown(text: bytes) -> str:
    """For a terminal, where escape sequences in the text must not act."""
    return "\n".join(printable(line.expandtabs()) for line in decode(text).replace("\r\n", "\n").split("\n"))


def _paired(before: list[bytes], after: list[bytes]) -> Iterator[_Change]:
    first = None
    for index in range(max(len(before), len(after)) + 1):
        if before[index : index + 1] != after[index : index + 1]:
            first = index if first is None else first
        elif first is not None:
            yield first, min(index, len(before)), first, min(index, len(after))
            first = None


def _aligned(before: list[bytes], after: list[bytes]) -> Iterator[_Change]:
    from difflib import SequenceMatcher

    return (code[1:] for code in SequenceMatcher(None, before, after).get_opcodes() if code[0] != "equal")


def _hunk(changes: list[_Change], before: list[bytes], after: list[bytes]) -> list[bytes]:
    start = position = max(changes[0][0] - _CONTEXT, 0)
    end = min(changes[-1][1] + _CONTEXT, len(before))
    new_start, new_end = start + changes[0][2] - changes[0][0], end + changes[-1][3] - changes[-1][1]
    lines = []
    for old_from, old_to, new_from, new_to in changes:
        lines += [b" " + line for line in before[position:old_from]]
        lines += [b"-" + line for line in before[old_from:old_to]]
        lines += [b"+" + line for line in after[new_from:new_to]]
        position = old_to
    lines += [b" " + line for line in before[position:end]]
    ended = [line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines]
    return [b"@@ -%b +%b @@\n" % (_range(start, end), _range(new_start, new_end)), *ended]


def _range(start: int, end: int) -> bytes:
    return b"%d,%d" % (start + (end > start), end - start)


def _quoted(name: bytes) -> bytes:
    escaped = re.sub(rb'[^ -~]|["\\]', lambda byte: b"\\%03o" % byte[0][0], name)
    return name if escaped == name else b'"%b"' % escaped
