"""Leftmost-longest matching on bytes: RE2 in linear time where it can, else `regex` against a clock."""

import time
from collections.abc import Callable, Iterator
from typing import Any

from hygiene.core.encoding import decode, encode
from hygiene.core.errors import HygieneError
from hygiene.core.lazy import lazy
from hygiene.grep.clock import Clock
from hygiene.grep.foreign import foreign_syntax
from hygiene.grep.translate import (
    Target,
    is_locale_bound,
    needs_backtracking,
    require_bounded_size,
    translate,
    with_line_anchors,
    without_case_classes,
)
from hygiene.languages.lines import line_end
from hygiene.regex.dialects import Dialect
from hygiene.regex.parser import parse

Spans = list[tuple[int, int]]
"""Of the match and of each group; (-1, -1) for a group that took no part."""
NextStart = Callable[[int], int]
"""The first offset, from the given one on, at which a match may start; -1 if there is none."""

_LONG_LINE = 2000


class Matcher:
    sees_newline = False

    def __init__(
        self, pattern: str, dialect: Dialect, ignore_case: bool = False, multiline: bool = False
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
        self._flags = "(?i)" if ignore_case else ""
        self._ascii_only = ignore_case or is_locale_bound(tree.root)
        self._clock = Clock(pattern)

    def warnings(self) -> Iterator[str]:
        return foreign_syntax(self.pattern, self._root)

    def start_file(self, size: int) -> None:
        self._clock.start_file(size)

    def may_match(self, data: bytes) -> bool:
        return self._multiline or any(self.candidate_lines(data))

    def candidate_lines(self, data: bytes) -> Iterator[tuple[int, int]]:
        """The span of every line that matches, and of some that may not."""
        position = 0
        while position < len(data):
            if self._screen:
                found = self._screen.search(data, position)
                if not found:
                    return
                position = data.rfind(b"\n", position, found.start()) + 1 or position
            end = line_end(data, position)
            if position < len(data):
                yield position, end
            position = end + 1

    def matches(self, line: bytes, next_start: NextStart | None = None) -> Iterator[Spans]:
        """The matches that sed's `g` flag visits."""
        linear = self._linear if not self._ascii_only or line.isascii() else None
        search = self._linear_search(linear, line) if linear else self._backtracking_search(line)
        position, previous_end = 0, -1
        while 0 <= position <= len(line) and (spans := search(position)):
            start, end = spans[0]
            if next_start and (allowed := next_start(start)) != start:
                position = allowed
                continue
            if end > previous_end and not (start < len(line) and start == end and _is_trail(line, start)):
                yield spans
            position, previous_end = end + (start == end), end

    def _linear_search(self, engine: Any, line: bytes) -> Callable[[int], Spans | None]:
        def search(position: int) -> Spans | None:
            # One search is linear, but one for each match in a long line need not be.
            began = time.process_time() if len(line) > _LONG_LINE else None
            found = engine.search(line, position)
            if began is not None:
                self._clock.charge_since(began)
            return [found.span(group) for group in range(self.groups + 1)] if found else None

        return search

    def _backtracking_search(self, line: bytes) -> Callable[[int], Spans | None]:
        text = decode(line)
        seen = [0, 0]  # the same place, in bytes and in characters

        def search(position: int) -> Spans | None:
            while position < len(line) and _is_trail(line, position):
                position += 1
            seen[:] = position, seen[1] + len(decode(line[seen[0] : position]))
            found = self._clock.search(self._backtracking, text, seen[1])
            if not found:
                return None
            offsets = {at: position + len(encode(text[seen[1] : at])) for span in found.regs for at in span}
            return [(offsets[start], offsets[end]) if start >= 0 else (-1, -1) for start, end in found.regs]

        return search

    @lazy
    def _screen(self) -> Any:
        return _compile_re2(
            self._flags + translate(self._root, Target.SCREEN), never_nl=True, never_capture=True
        )

    @lazy
    def _linear(self) -> Any:
        if needs_backtracking(self._root):
            return None
        return _compile_re2(self._flags + translate(self._root, Target.LINEAR), longest_match=True)

    @lazy
    def _backtracking(self) -> Any:
        import regex

        flags = "(?i-f)" if self._flags else ""
        return regex.compile(flags + translate(self._root, Target.BACKTRACKING), regex.V1 | regex.POSIX)


def _is_trail(line: bytes, offset: int) -> bool:
    """Whether the offset is in the middle of a character."""
    if not 0x80 <= line[offset] < 0xC0:
        return False
    before, after = line[max(offset - 3, 0) : offset], line[offset : offset + 3]
    return len(decode(before + after)) < len(decode(before)) + len(decode(after))


def _compile_re2(pattern: str, **settings: bool) -> Any:
    """None for a pattern that RE2 cannot hold, such as one with a count over 1,000."""
    import re2

    options = re2.Options()
    for name, value in {"log_errors": False, **settings}.items():
        setattr(options, name, value)
    try:
        return re2.compile(pattern.encode(), options)
    except re2.error:
        return None
