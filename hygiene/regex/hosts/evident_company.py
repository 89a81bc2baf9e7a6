"""The plainer rows of a table, or calls of a helper, whose other rows are evidently patterns."""

import re
from collections import Counter
from collections.abc import Iterator

Span = tuple[int, int]

_QUOTED = rb"""(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')"""
_KEY = rb"%b[ ]*+:[ ]*+" % _QUOTED
# What stands on a line before its pattern: a key, a function, the bracket of a row, or a stream's `<<`.
_LEAD = re.compile(rb"(?P<indent>[ \t]*+)(?P<key>%b)?(?P<call>(?:[\w.]*+[({]|<<|[ ])*+)R?" % _KEY)
_SOME_SYNTAX = re.compile(rb"""\.[*+]|\\[dswSW.()\[]|\[\^|\[\w-\w|^.\^|\$.$|\w\|\w""")
_LONGEST_LEAD = 200
_MAX_TABLES = 50


def in_company(text: bytes, marked: list[Span]) -> Iterator[int]:
    """An offset in each such string."""
    starts = {start for start, _ in marked}
    shapes = Counter(filter(None, (_shape(text, start) for start in starts)))
    for indent, lead in [shape for shape, count in shapes.most_common(_MAX_TABLES) if count > 1]:
        for rows in _tables(text, indent, lead):
            evident = sum(row.start("prefix") in starts or row.start("string") in starts for row in rows)
            if evident > 1:  # a row with no syntax at all may be plain text
                yield from (row.start("string") for row in rows if _SOME_SYNTAX.search(row["string"]))


def _shape(text: bytes, start: int) -> tuple[bytes, bytes] | None:
    """The indentation of a row, and a regex for what follows that in every row of its table."""
    line = text.rfind(b"\n", max(start - _LONGEST_LEAD, 0), start) + 1
    lead = _LEAD.fullmatch(text, line, start) if line else None
    return lead and (lead["indent"], (_KEY if lead["key"] else b"") + re.escape(lead["call"]))


def _tables(text: bytes, indent: bytes, lead: bytes) -> Iterator[list[re.Match[bytes]]]:
    """A line with less indentation ends a table."""
    row = rb"%b%b(?P<prefix>[rbuR]{0,2})(?P<string>%b)(?![ ]*+:[ ]*+\w{0,2}[\"'])" % (indent, lead, _QUOTED)
    outer = rb"[ \t]{0,%d}[^\s#/]" % (len(indent) - 1) if indent else rb"(?!)"
    rows: list[re.Match[bytes]] = []
    for line in re.finditer(rb"\n(?:%b|%b)" % (row, outer), text):
        if line["string"]:
            rows.append(line)
        elif rows:
            yield rows
            rows = []
    yield rows
