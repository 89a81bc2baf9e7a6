"""Compiles the patterns that run over whole files."""

import re
from functools import cache
from itertools import pairwise

_NEGATED_RUN = re.compile(rb"(\[\^[^\]]{2,}\])\*\+")
_EVERY_BYTE = bytes(range(256))


def compile_quick(pattern: bytes, flags: int = 0) -> re.Pattern[bytes]:
    """`re` runs through `[^ab]*+` twice as fast when the set lists the bytes that it takes."""
    return re.compile(_NEGATED_RUN.sub(lambda run: _spelt_out(run[1]) + b"*+", pattern), flags)


@cache
def _spelt_out(negated_set: bytes) -> bytes:
    gaps = pairwise((-1, *re.sub(negated_set, b"", _EVERY_BYTE), 256))
    return b"[%b]" % b"".join(rb"\x%02x-\x%02x" % (a + 1, b - 1) for a, b in gaps if b - a > 1)
