"""A rule that is a grep pattern, with a sed script for its fix."""

import re
from collections.abc import Iterator, Sequence

from hygiene.core.finding import Edit, Finding
from hygiene.grep.matcher import Matcher
from hygiene.grep.scope import Scope, common_ends
from hygiene.grep.sed import Rewritten, Script
from hygiene.languages.source import Source
from hygiene.regex.dialects import GREP_EXTENDED
from hygiene.rules.rule import Reach, Rule


class GrepRule(Rule):
    def __init__(
        self,
        name: str,
        *,
        pattern: str,
        message: str | None = None,
        replacement: str | None = None,
        allowlist: str | None = None,
        scope: str = "auto",
        safe: bool = False,
        first_only: bool = False,
    ) -> None:
        fix = ("safe" if safe else "unsafe") if replacement else None
        super().__init__(name, fix, self._may_match, reach=Reach.ALL_TEXT)
        self._pattern, self._scope, self._first_only = pattern, scope, first_only
        self._message = message or f"Matches `{pattern}`"
        # To grep, each line of a pattern is a pattern of its own.
        self._matchers = [Matcher(line, GREP_EXTENDED) for line in pattern.split("\n")]
        self._allowed = [Matcher(line, GREP_EXTENDED) for line in allowlist.split("\n")] if allowlist else []
        self._script = Script(replacement) if replacement else None

    @property
    def description(self) -> str:
        return f"{self._message}\n\nFrom the settings: matches `{self._pattern}` (scope: {self._scope})."

    def _may_match(self, source: Source) -> bool:
        return any(any(matcher.candidate_lines(source.data)) for matcher in self._matchers)

    def check(self, source: Source, running: Sequence[Rule] = ()) -> list[Finding]:
        data, scope = source.data, Scope(self._scope, source)
        matches = dict(self._matching_lines(data, scope))
        if not matches or self._is_allowed(data):
            return []
        rewritten = {line.start: line for line in self._script.run(data, scope)} if self._script else {}
        reported = {}
        for start, (span, only_blank_data) in matches.items():
            line = rewritten.get(start)
            unchanged = not line or line.text == data[start : line.end]
            held_back = line and line.scope.kept_data and not line.scope.kept_unsure
            if not (unchanged and (only_blank_data or held_back)):
                reported[start] = span
        if self._first_only and reported:
            start = next(filter(source.in_focus, reported), next(iter(reported)))
            reported = {start: reported[start]}
        edits = {start: edit for start, line in rewritten.items() if (edit := self._edit(source, line))}
        findings = [
            Finding(
                *span,
                self._message,
                (edits.pop(start),) if start in edits else (),
                self.fix == "safe",
            )
            for start, span in reported.items()
        ]
        first = next((index for index, each in enumerate(findings) if source.in_focus(each.start)), -1)
        if first >= 0 and edits:
            # sed rewrites the whole file, also lines that the pattern did not match.
            findings[first] = findings[first]._replace(edits=(*findings[first].edits, *edits.values()))
        return findings

    def _matching_lines(
        self, data: bytes, scope: Scope
    ) -> Iterator[tuple[int, tuple[tuple[int, int], bool]]]:
        """By line: the first match that counts, and whether all that matched is whitespace that is data."""
        for matcher in self._matchers:
            matcher.start_file(len(data))
        for start, end in sorted({line for each in self._matchers for line in each.candidate_lines(data)}):
            text, line_scope, best = data[start:end], scope.line(start, end), None
            for spans in (
                found for each in self._matchers for found in each.matches(text, line_scope.next_start)
            ):
                left, right = spans[0]
                is_data = line_scope.is_blank_data(left, text[left:right])
                if best is None or not is_data:
                    best = (start + left, start + right), is_data
                if not is_data:
                    break
            if best:
                yield start, best

    def _is_allowed(self, data: bytes) -> bool:
        for matcher in self._allowed:
            matcher.start_file(len(data))
            if any(any(matcher.matches(data[start:end])) for start, end in matcher.candidate_lines(data)):
                return True
        return False

    def _edit(self, source: Source, line: Rewritten) -> Edit | None:
        old, new = source.data[line.start : line.end], line.text
        if old == new or not source.in_focus(line.start):
            return None
        if self._scope != "all" and old.endswith(b"\r") and new.endswith(b"\r"):
            new = re.sub(rb"(?<!\r)\n", b"\r\n", new)  # the lines that a replacement adds end like this one
        prefix, suffix = common_ends(old, new)
        return Edit(line.start + prefix, line.end - suffix, new[prefix : len(new) - suffix])
