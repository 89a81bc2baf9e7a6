"""Matches as pre-commit's pygrep does: on bytes, and with the ending of each line."""

import re
from collections.abc import Iterator

from hygiene.grep.matcher import NextStart, Spans
from hygiene.grep.python_pattern import PythonPattern
from hygiene.grep.screen import needles
from hygiene.languages.lines import line_end


class PythonMatcher:
    sees_newline = True

    def __init__(self, pattern: str, ignore_case: bool = False, multiline: bool = False) -> None:
        flags = re.NOFLAG
        if ignore_case:
            flags |= re.IGNORECASE
        if multiline:
            flags |= re.MULTILINE | re.DOTALL
        self._pattern = PythonPattern(pattern, flags, for_bytes=True)
        self._needles = list(map(self._folded, needles(self._pattern.root)))

    def start_file(self, size: int) -> None:
        self._pattern.clock.start_file(size)

    def may_match(self, data: bytes) -> bool:
        folded = self._folded(data)
        return any(needle in folded for needle in self._needles)

    def candidate_lines(self, data: bytes) -> Iterator[tuple[int, int]]:
        """The span of every line that matches, and of some that may not. A line can come twice."""
        folded = self._folded(data)
        for needle in set(self._needles):
            start = 0
            while start < len(data) and (found := folded.find(needle, start)) >= 0:
                end = line_end(data, found)
                yield data.rfind(b"\n", 0, found) + 1, end
                start = end + 1

    def matches(self, line: bytes, next_start: NextStart | None = None) -> Iterator[Spans]:
        position = 0
        while 0 <= position <= len(line) and (found := self._pattern.search(line, position)):
            start, end = found.span()
            if next_start and (allowed := next_start(start)) != start:
                position = allowed
                continue
            yield [(start, end)]
            position = max(end, start + 1)

    def _folded(self, data: bytes) -> bytes:
        return data.lower() if self._pattern.ignores_case else data
