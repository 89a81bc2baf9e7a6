"""Regexes in verbose mode, put together from named parts."""

import re

_REFERENCE = re.compile(rb"\(\?&(\w+)\)")


def verbose(pattern: bytes, flags: int = 0, /, **parts: bytes) -> re.Pattern[bytes]:
    """As in PCRE, `(?&name)` stands for the part of that name. A part may refer to others."""

    def expand(source: bytes) -> bytes:
        return _REFERENCE.sub(lambda reference: b"(?:%b\n)" % expand(parts[reference[1].decode()]), source)

    return re.compile(expand(pattern), re.VERBOSE | flags)
