"""Reads the CMake commands that hold a given word, and passes over all others in one search."""

import re
from bisect import bisect_right, insort
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from hygiene.languages.lines import text_start
from hygiene.languages.scanners.cmake import skip_commands, tokens

_OPENER = re.compile(rb"[ \t]*+\(")
_PARENTHESIS = re.compile(rb"[()]")

Span = tuple[int, int]


class Command(NamedTuple):
    name: bytes
    """In lower case; empty for text that is no command, such as a comment."""
    start: int
    end: int
    words: list[bytes]
    spans: list[Span]


class Commands:
    def __init__(self, text: bytes) -> None:
        self._text = text
        self._boundaries = [text_start(text)]
        """Offsets that are known to be outside any command."""
        self._read: dict[int, Command] = {}

    def holding(self, offsets: Iterable[int]) -> Iterator[Command]:
        """The commands around these ascending offsets, each once."""
        end = 0
        for offset in offsets:
            if offset >= end:
                command = self._around(offset)
                end = command.end
                if command.name:
                    yield command

    def _around(self, offset: int) -> Command:
        position = self._boundaries[bisect_right(self._boundaries, offset) - 1]
        while True:
            if position not in self._read:
                position = skip_commands(self._text, position, offset)
            if position not in self._read:
                self._read[position] = self._command(position)
                insort(self._boundaries, position)
            command = self._read[position]
            if command.end > offset:
                return command
            position = command.end

    def _command(self, start: int) -> Command:
        text = self._text
        remaining = tokens(text, start)
        name = next(remaining, None)
        if not name:
            return Command(b"", start, len(text), [], [])
        if name.lastgroup != "unquoted" or not _OPENER.match(text, name.end()):
            return Command(b"", start, name.end(), [], [])
        spans: list[Span] = []
        depth, position = 0, name.end()
        for left, right in chain((token.span() for token in remaining), [(len(text), len(text))]):
            for parenthesis in _PARENTHESIS.finditer(text, position, left):
                depth += 1 if parenthesis[0] == b"(" else -1
                if not depth:
                    words = [text[slice(*span)] for span in spans]
                    return Command(name[0].lower(), name.start(), parenthesis.end(), words, spans)
            if not text.startswith(b"#", left):
                spans.append((left, right))
            position = right
        return Command(b"", start, len(text), [], [])
