"""Reads the CMake commands that hold a given word, and passes over all others in one search."""

import re
from bisect import bisect_right, insort
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hygiene.languages.lines import match_end, text_start

_BLANKS = re.compile(rb"[ \t]*")
_PARTS = {
    b"quoted": rb'"[^"\\]*+(?:\\.[^"\\]*+)*+"',
    b"comment": rb"\#(?!\[=*+\[)[^\n]*+\n",
    b"bare": rb'(?:\$\(\w*+\)|[^\s()\#\\"]|\\.)',
}
_PARTS[b"flat"] = rb'[^()"\#\[\\]++|%(quoted)b|\[(?!=*+\[)|\\.|%(comment)b' % _PARTS
# It stops before a command with a bracket argument or deep parentheses, which is then read word by word.
_WHOLE_COMMANDS = re.compile(
    rb"""(?:\s*+(?:%(comment)b
                  |\w++[ \t]*+\( (?:%(flat)b|\( (?:%(flat)b)*+ \))*+ \)
         ))*+"""
    % _PARTS,
    re.VERBOSE | re.DOTALL,
)
_TOKEN = re.compile(
    rb"""(?P<bracket>\#?\[(?P<level>=*+)\[ (?:.*?\](?P=level)\]|.*+))
    |(?P<comment>\#[^\n]*+)
    |(?P<open>\()|(?P<close>\))
    |(?P<word>%(quoted)b|%(bare)b(?:%(bare)b|"(?:%(bare)b|[ \t])*+")*+)  # also the legacy form, a"b c"
    |(?P<unclosed>".*+)"""
    % _PARTS,
    re.VERBOSE | re.DOTALL,
)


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
                skipped = _WHOLE_COMMANDS.match(self._text, position, offset)
                position = skipped.end() if skipped else position
            if position not in self._read:
                self._read[position] = self._command(position)
                insort(self._boundaries, position)
            command = self._read[position]
            if command.end > offset:
                return command
            position = command.end

    def _command(self, start: int) -> Command:
        name = _TOKEN.search(self._text, start)
        if not name:
            return Command(b"", start, len(self._text), [], [])
        opener = match_end(_BLANKS, self._text, name.end())
        if name.lastgroup != "word" or not self._text.startswith(b"(", opener):
            return Command(b"", start, name.end(), [], [])
        words: list[bytes] = []
        spans: list[Span] = []
        depth = 0
        for token in _TOKEN.finditer(self._text, opener):
            if token.lastgroup == "open":
                depth += 1
            elif token.lastgroup == "close":
                depth -= 1
                if not depth:
                    return Command(name[0].lower(), name.start(), token.end(), words, spans)
            elif not token[0].startswith(b"#"):
                words.append(token[0])
                spans.append(token.span())
        return Command(b"", start, len(self._text), [], [])
