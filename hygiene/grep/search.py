"""A grep rule's pattern, in either syntax, and the lines of a file that it matches."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

from hygiene.grep.matcher import Matcher, NextStart, Spans
from hygiene.grep.scope import Scope
from hygiene.languages.lines import line_end
from hygiene.regex.dialects import GREP_EXTENDED

_ACROSS_LINES = GREP_EXTENDED._replace(controls="nrt")


class Options(NamedTuple):
    syntax: str = "extended"
    ignore_case: bool = False
    multiline: bool = False


class Match(NamedTuple):
    start: int
    end: int
    is_blank_data: bool
    """All that matched on the line is whitespace that is data."""


class _Matcher(Protocol):
    sees_newline: bool

    def start_file(self, size: int) -> None: ...
    def may_match(self, data: bytes) -> bool: ...
    def candidate_lines(self, data: bytes) -> Iterator[tuple[int, int]]: ...
    def matches(self, line: bytes, next_start: NextStart | None = None) -> Iterator[Spans]: ...


class Search:
    def __init__(self, pattern: str, options: Options) -> None:
        syntax, ignore_case, self._multiline = options
        self._matchers: Sequence[_Matcher]
        self.warnings: list[str] = []
        if syntax == "python":
            from hygiene.grep.python_matcher import PythonMatcher

            self._matchers = [PythonMatcher(pattern, ignore_case, self._multiline)]
            return
        dialect = _ACROSS_LINES if self._multiline else GREP_EXTENDED
        # To grep, each line of a pattern is a pattern of its own.
        matchers = [Matcher(line, dialect, ignore_case, self._multiline) for line in pattern.split("\n")]
        self._matchers = matchers
        self.warnings = [warning for matcher in matchers for warning in matcher.warnings()]

    def may_match(self, data: bytes) -> bool:
        return any(matcher.may_match(data) for matcher in self._matchers)

    def by_line(self, scope: Scope) -> dict[int, Match]:
        """The first match that counts on each line, by the offset of the line, in order."""
        found: dict[int, Match] = {}
        for line, match in self._matches(scope):
            if line not in found or (found[line].is_blank_data and not match.is_blank_data):
                found[line] = match
        return dict(sorted(found.items()))

    def _matches(self, scope: Scope) -> Iterator[tuple[int, Match]]:
        data = scope.source.data
        for matcher in self._matchers:
            matcher.start_file(len(data))
            if self._multiline:
                yield from _with_lines(data, _matches_in(matcher, scope, 0, len(data)))
                continue
            for start, end in set(matcher.candidate_lines(data)):
                for match in _matches_in(matcher, scope, start, end):
                    yield start, match
                    if not match.is_blank_data:
                        break


def _matches_in(matcher: _Matcher, scope: Scope, start: int, end: int) -> Iterator[Match]:
    text = scope.source.data[start : end + 1 if matcher.sees_newline else end]
    line_scope = scope.line(start, end)
    for (left, right), *_ in matcher.matches(text, line_scope.next_start):
        # An empty match after the newline still belongs to this line.
        yield Match(min(start + left, end), start + right, line_scope.is_blank_data(left, text[left:right]))


def _with_lines(data: bytes, matches: Iterable[Match]) -> Iterator[tuple[int, Match]]:
    start, end = 0, -1
    for match in matches:
        if match.start > end:
            start, end = data.rfind(b"\n", 0, match.start) + 1, line_end(data, match.start)
        yield start, match
