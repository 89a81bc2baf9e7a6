"""Finds a file's long lines without visiting the others."""

import re
from collections.abc import Iterator

from hygiene.languages.lines import line_end, match_end, text_start


def lines_over(text: bytes, limit: int) -> Iterator[tuple[int, bytes]]:
    """Those of more than `limit` bytes, each after its offset."""
    short_lines = re.compile(rb"(?s)(?:.{0,%d}\n)*+" % limit)
    start = text_start(text)
    while start < len(text):
        start = match_end(short_lines, text, start)
        end = line_end(text, start)
        if end - start > limit:
            yield start, text[start:end].removesuffix(b"\r")
        start = end + 1
