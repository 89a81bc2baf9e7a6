"""The functions, classes and other blocks of a Python file, by their indentation."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from hygiene.core.lazy import lazy
from hygiene.languages.lines import line_start, match_end
from hygiene.languages.regions import Kind
from hygiene.languages.source import Source

_HEADER = re.compile(rb"\n(?:\xef\xbb\xbf)?([ \t]*+)(?:async[ \t]++)?(def|class)[ \t]++(\w++)[ \t]*+")
_INDENT = re.compile(rb"[ \t]*+")
_STATEMENT = re.compile(rb"[ \t]*+[^\s#)\]}]")
_BRACKET = re.compile(rb"[][(){}]")
_REACH = 4000
"""How far back a search for an enclosing statement or bracket goes."""


class Block(NamedTuple):
    """A function or a class."""

    start: int
    indent: int
    is_class: bool
    name: bytes
    opener: int
    """Where its parameters or bases start."""
    previous: int
    """The index of the nearest earlier block with less indentation, or -1."""


class Outline:
    def __init__(self, source: Source) -> None:
        self._source, self._text = source, source.scannable
        self._ends: dict[int, int] = {}

    def is_code(self, offset: int) -> bool:
        return self._source.regions.at(offset) is Kind.CODE

    @lazy
    def blocks(self) -> list[Block]:
        blocks: list[Block] = []
        # A header is found by the newline before it, which is quicker than `^`.
        for header in _HEADER.finditer(b"\n" + self._text):
            start, indent = header.start(2) - 1, len(header[1])
            if self.is_code(start):
                previous = len(blocks) - 1
                while previous >= 0 and blocks[previous].indent >= indent:
                    previous = blocks[previous].previous
                blocks.append(
                    Block(start, indent, header[2] == b"class", header[3], header.end() - 1, previous)
                )
        return blocks

    def around(self, offset: int) -> Block | None:
        """The innermost block with the offset in its parameters or its body."""
        index = bisect_right(self.blocks, offset, key=lambda block: block.opener) - 1
        while index >= 0 and self.end(self.blocks[index].start) <= offset:
            index = self.blocks[index].previous
        return self.blocks[index] if index >= 0 else None

    def span(self, block: Block | None) -> tuple[int, int]:
        return (block.opener, self.end(block.start)) if block else (0, len(self._text))

    def indent(self, offset: int) -> int:
        line = line_start(self._text, offset)
        return match_end(_INDENT, self._text, line) - line

    def end(self, header: int) -> int:
        """Of the block that the statement on this line opens."""
        if header not in self._ends:
            self._ends[header] = self.dedent(header, self.indent(header), len(self._text))
        return self._ends[header]

    def dedent(self, start: int, indent: int, limit: int) -> int:
        """The newline before the next statement with at most this indentation, or else `limit`."""
        lines = re.compile(rb"\n[ \t]{0,%d}[^\s#)\]}]" % indent).finditer(self._text, start, limit)
        return next((line.start() for line in lines if self.is_code(line.start())), limit)

    def enclosing_lines(self, offset: int) -> Iterator[int]:
        """The start of the offset's line, and of each earlier one that it is indented under."""
        line, indent = line_start(self._text, offset), self.indent(offset)
        yield line
        while indent and line > max(offset - _REACH, 3):
            line = line_start(self._text, line - 1)
            if _STATEMENT.match(self._text, line) and self.indent(line) < indent and self.is_code(line):
                indent = self.indent(line)
                yield line

    def opener_before(self, offset: int) -> int:
        """The bracket that is open at this offset; the offset itself if none is near."""
        depth = 0
        for bracket in reversed(list(_BRACKET.finditer(self._text, max(offset - _REACH // 4, 0), offset))):
            if self.is_code(bracket.start()):
                depth += 1 if bracket[0] in b")]}" else -1
                if depth < 0:
                    return bracket.start()
        return offset

    def code_before(self, offset: int) -> bytes:
        """The last character before the offset that is no blank and in no comment."""
        for at in range(offset - 1, max(offset - _REACH, -1), -1):
            if self._text[at] not in b" \t\r\n" and self._source.regions.at(at) is not Kind.COMMENT:
                return self._text[at : at + 1]
        return b""
