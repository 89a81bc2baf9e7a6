"""Finds a file's long lines without visiting the others."""

import re
from collections.abc import Iterator
from functools import cache

from hygiene.languages.lines import line_end, match_end, text_start


def has_line_over(text: bytes, limit: int) -> bool:
    return len(text) > limit and len(text) - match_end(_short_lines(limit), text, 0) > limit


def lines_over(text: bytes, limit: int) -> Iterator[tuple[int, bytes]]:
    """Those of more than `limit` bytes, each after its offset."""
    start = text_start(text)
    while start < len(text):
        start = match_end(_short_lines(limit), text, start)
        end = line_end(text, start)
        if end - start > limit:
            yield start, text[start:end].removesuffix(b"\r")
        start = end + 1


@cache
def _short_lines(limit: int) -> re.Pattern[bytes]:
    """A step may pass several lines, if they are short enough together."""
    return re.compile(rb"(?s)(?:.{0,%d}\n)*+" % limit)
