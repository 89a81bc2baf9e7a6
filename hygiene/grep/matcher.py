"""Leftmost-longest matching on bytes, by the `regex` package against a clock."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from hygiene.core.encoding import decode, encode
from hygiene.core.errors import HygieneError
from hygiene.core.lazy import lazy
from hygiene.grep.clock import Clock
from hygiene.grep.foreign import foreign_syntax
from hygiene.grep.screen import line_end_screen, needles, screen_pattern
from hygiene.grep.translate import (
    descendants,
    require_bounded_size,
    translate_whole,
    with_line_anchors,
    without_case_classes,
)
from hygiene.languages.lines import line_end
from hygiene.regex.dialects import Dialect
from hygiene.regex.parser import parse
from hygiene.regex.tree import Node, Type

Spans = list[tuple[int, int]]
"""Of the match and of each group; (-1, -1) for a group that took no part."""
NextStart = Callable[[int], int]
"""The first offset, from the given one on, at which a match may start; -1 if there is none."""

_SECONDS_A_SCREEN = 0.1


class Matcher:
    sees_newline = False

    def __init__(
        self,
        pattern: str,
        dialect: Dialect,
        ignore_case: bool = False,
        multiline: bool = False,
        *,
        replaces: bool = False,
    ) -> None:
        self.pattern = pattern
        tree = parse(pattern, dialect)
        if tree.problems:
            raise HygieneError(f"bad pattern `{pattern}`: {tree.problems[0].text}")
        require_bounded_size(pattern, tree.root)
        if ignore_case:
            tree = parse(without_case_classes(pattern, tree.root), dialect)
        self.groups = tree.groups
        self._root = with_line_anchors(tree.root) if multiline else tree.root
        self._multiline = multiline
        self._flags = "(?V1i-f)" if ignore_case else "(?V1)"
        self._needles = [b""] if ignore_case else needles(tree.root)
        # To find the longest match, the engine tries every way through a repeated group, such as `(.|\s)*`.
        self._wants_longest = replaces or not any(map(_repeats_a_group, descendants(tree.root)))
        self._clock = Clock(pattern)

    def warnings(self) -> Iterator[str]:
        return foreign_syntax(self.pattern, self._root)

    def start_file(self, size: int) -> None:
        self._clock.start_file(size)

    def may_match(self, data: bytes) -> bool:
        if not self._holds_a_needle(data):
            return False
        if self._multiline:
            return True
        if self._line_ends:
            return bool(self._line_ends.search(data + b"\n"))
        try:
            return bool(self._screen.search(decode(data), timeout=_SECONDS_A_SCREEN))
        except (TimeoutError, MemoryError):
            return True  # no error yet: the rule may not be for this file

    def candidate_lines(self, data: bytes) -> Iterator[tuple[int, int]]:
        """The span of every line that matches, and of some that may not."""
        if self._line_ends:
            ends = (found.start() for found in self._line_ends.finditer(data.removesuffix(b"\n") + b"\n"))
            yield from ((data.rfind(b"\n", 0, end) + 1, end) for end in ends)
            return
        text = decode(data) if self._holds_a_needle(data) else ""
        position = offset = 0  # the start of a line, in characters and in bytes
        while position < len(text) and (found := self._clock.search(self._screen, text, position)):
            line = text.rfind("\n", position, found.start()) + 1 or position
            start = offset + len(encode(text[position:line]))
            if start < len(data):
                yield start, line_end(data, start)
            position, offset = text.find("\n", line) + 1 or len(text), line_end(data, start) + 1

    def _holds_a_needle(self, data: bytes) -> bool:
        return any(needle in data for needle in self._needles)

    def matches(self, line: bytes, next_start: NextStart | None = None) -> Iterator[Spans]:
        """The matches that sed's `g` flag visits."""
        search = self._search_in(line)
        position, previous_end = 0, -1
        while 0 <= position <= len(line) and (spans := search(position)):
            start, end = spans[0]
            if next_start and (allowed := next_start(start)) != start:
                position = allowed
                continue
            if end > previous_end and not (start < len(line) and start == end and _is_trail(line, start)):
                yield spans
            position, previous_end = end + (start == end), end

    def _search_in(self, line: bytes) -> Callable[[int], Spans | None]:
        text = decode(line)
        seen = [0, 0]  # the same place, in bytes and in characters

        def search(position: int) -> Spans | None:
            while position < len(line) and _is_trail(line, position):
                position += 1
            seen[:] = position, seen[1] + len(decode(line[seen[0] : position]))
            found = self._clock.search(self._engine, text, seen[1])
            if not found:
                return None
            if len(text) == len(line):
                return list(found.regs)
            offsets = {at: position + len(encode(text[seen[1] : at])) for span in found.regs for at in span}
            return [(offsets[start], offsets[end]) if start >= 0 else (-1, -1) for start, end in found.regs]

        return search

    @lazy
    def _line_ends(self) -> re.Pattern[bytes] | None:
        return line_end_screen(self._root, self._flags)

    @lazy
    def _screen(self) -> Any:
        """Finds the lines in a whole file. Any match will do for that, not only the longest."""
        import regex

        return regex.compile(self._flags + screen_pattern(self._root))

    @lazy
    def _engine(self) -> Any:
        import regex

        return regex.compile(
            self._flags + translate_whole(self._root), regex.POSIX if self._wants_longest else 0
        )


def _repeats_a_group(node: Node) -> bool:
    return node.type is Type.REPEAT and node.high != 1 and node.atom.type is Type.GROUP


def _is_trail(line: bytes, offset: int) -> bool:
    """Whether the offset is in the middle of a character."""
    if not 0x80 <= line[offset] < 0xC0:
        return False
    before, after = line[max(offset - 3, 0) : offset], line[offset : offset + 3]
    return len(decode(before + after)) < len(decode(before)) + len(decode(after))
