"""INI files, read so as to suit configparser, PHP, git and systemd alike."""

import re

from hygiene.languages.lines import lines
from hygiene.languages.regions import Kind, Regions

_KEY = re.compile(rb"[ \t]*+(?P<key>[^=:]*+)[=:][ \t]*+")
_DOUBLE_QUOTED = re.compile(rb'"(?:[^"\\]|\\.)*+"', re.DOTALL)
_SINGLE_QUOTED = re.compile(rb"'[^']*+'")


def scan(text: bytes) -> Regions:
    regions = Regions(len(text))
    # configparser counts a tab as one column when it looks for the lines that continue a value.
    indentation = Kind.UNKNOWN if b"\n " in text and b"\n\t" in text else Kind.CODE
    quoted_to = 0
    is_continued = False
    for start, line in lines(text):
        content = line.strip(b" \t")
        first = start + len(line) - len(line.lstrip(b" \t"))
        end = first + len(content)
        if start >= quoted_to and content.startswith((b"#", b";")) and not is_continued:
            regions.mark(first, start + len(line), Kind.COMMENT)
            continue
        if content and start >= quoted_to:
            regions.mark(start, first, Kind.DATA if is_continued else indentation)
        regions.mark(first, end)
        value = first
        if start >= quoted_to and not is_continued and (key := _KEY.match(line)):
            value = min(start + key.end(), end)
            if first == start or indentation is Kind.CODE:
                regions.mark(first + len(key["key"].rstrip()), value, Kind.CODE)
        quoted_to = _mark_quotes(text, regions, max(value, quoted_to), end, opens_value=value >= quoted_to)
        if content.endswith(b"\\"):
            regions.mark(end, start + len(line))  # an escaped blank, or one that stops a continuation
        is_continued = line.endswith(b"\\")
    return regions


def _mark_quotes(text: bytes, regions: Regions, start: int, end: int, opens_value: bool) -> int:
    """Marks the strings that open between two offsets, and says where the last one ends. PHP's span lines."""
    if opens_value and start < end and (quoted := _SINGLE_QUOTED.match(text, start)):
        regions.mark(*quoted.span())
        start = quoted.end()
    while (quote := text.find(b'"', start, end)) >= 0 and (quoted := _DOUBLE_QUOTED.match(text, quote)):
        regions.mark(*quoted.span())
        start = quoted.end()
    return start
