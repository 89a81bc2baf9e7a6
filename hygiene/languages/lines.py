"""Line handling that the scanners share."""

import re
from collections.abc import Iterator
from typing import AnyStr

from hygiene.core.encoding import BOM


def text_start(text: bytes) -> int:
    return len(BOM) if text.startswith(BOM) else 0


def line_start(text: bytes, offset: int) -> int:
    """The offset after the previous LF, or after the BOM."""
    return text.rfind(b"\n", 0, offset) + 1 or text_start(text)


def line_end(text: bytes, offset: int) -> int:
    """The offset of the next LF, or the end of the text."""
    end = text.find(b"\n", offset)
    return len(text) if end < 0 else end


def lines(text: bytes) -> Iterator[tuple[int, bytes]]:
    """Each line's offset, and its text without BOM or line ending."""
    start = text_start(text)
    while start < len(text):
        end = line_end(text, start)
        yield start, text[start:end].removesuffix(b"\r")
        start = end + 1


def has_lone_cr(text: bytes) -> bool:
    return text.count(b"\r") > text.count(b"\r\n")


def ends_in_escape(line: bytes) -> bool:
    """Whether the last backslash is not itself escaped."""
    return (len(line) - len(line.rstrip(b"\\"))) % 2 == 1


def match_end(pattern: re.Pattern[AnyStr], text: AnyStr, offset: int) -> int:
    """Where `pattern` stops matching from `offset`; `offset` itself if it does not match."""
    match = pattern.match(text, offset)
    return match.end() if match else offset
