"""A rule that is a grep pattern, with a sed script for its fix."""

import copy
import re
from collections.abc import Sequence

from hygiene.core.encoding import decode
from hygiene.core.errors import HygieneError
from hygiene.core.finding import Edit, Finding
from hygiene.grep.definition import definition_of
from hygiene.grep.python_pattern import PythonPattern
from hygiene.grep.scope import Scope, common_ends
from hygiene.grep.search import Match, Options, Search
from hygiene.grep.sed import Rewritten, Script
from hygiene.languages.lines import line_end
from hygiene.languages.source import Source
from hygiene.rules.rule import Reach, Rule, about_the_file


class GrepRule(Rule):
    def __init__(
        self,
        name: str,
        *,
        pattern: str,
        message: str | None = None,
        replacement: str | None = None,
        allowlist: str | None = None,
        line_allowlist: str | None = None,
        scope: str = "auto",
        fix: str = "unsafe",
        first_only: bool = False,
        negate: bool = False,
        options: Options = Options(),  # noqa: B008 (immutable)
    ) -> None:
        if negate and replacement:
            raise HygieneError("`negate` takes no `replacement`, as there is no match to replace")
        if negate and line_allowlist:
            raise HygieneError("`negate` takes no `line-allowlist`, as it reports no line")
        safety = "safe" if fix == "safe" else "unsafe"
        super().__init__(
            name,
            safety if replacement else None,
            self._may_report,
            reach=Reach.ALL_TEXT,
            once_a_file=first_only,
        )
        self._is_for_lintrunner = bool(replacement) and fix == "lintrunner"
        self._scope, self._first_only, self._negate = scope, first_only, negate
        self._condition = f"{'Nothing matches' if negate else 'Matches'} `{pattern}`"
        self._message = message or self._condition
        self._search = Search(pattern, options)
        self._allowlist = Search(allowlist, options) if allowlist else None
        self._line_allowlist = PythonPattern(line_allowlist) if line_allowlist else None
        self._script = Script(replacement) if replacement else None
        self.warnings = (*self._search.warnings, *(self._allowlist.warnings if self._allowlist else ()))

    @property
    def description(self) -> str:
        return f"{self._message}\n\nFrom the settings. {self._condition} (scope: {self._scope})."

    def under_lintrunner(self) -> "GrepRule":
        """`fix = "lintrunner"` is unsafe, except that `hygiene lintrunner` offers it as a patch."""
        if not self._is_for_lintrunner:
            return self
        offered = copy.copy(self)
        offered.fix = "safe"
        return offered

    def _may_report(self, source: Source) -> bool:
        return self._negate or self._search.may_match(source.data)

    def check(self, source: Source, running: Sequence[Rule] = ()) -> list[Finding]:
        scope = Scope(self._scope, source)
        matches = self._search.by_line(scope)
        definition = definition_of(self.name, source)
        if self._negate:
            is_fine = matches or self._is_allowed(source, definition)
            return [] if is_fine else [about_the_file(self._message)]
        if self._line_allowlist:
            self._line_allowlist.clock.start_file(len(source.data))
        matches = {
            line: match
            for line, match in matches.items()
            if match.start not in definition and not self._is_line_allowed(source, line)
        }
        if not matches or self._is_allowed(source, definition):
            return []
        rewritten = (
            {line.start: line for line in self._script.run(source.data, scope)} if self._script else {}
        )
        reported = {
            line: match for line, match in matches.items() if not _is_kept(source, match, rewritten.get(line))
        }
        if self._first_only and reported:
            first = next(filter(source.in_focus, reported), next(iter(reported)))
            reported = {first: reported[first]}
        edits = {start: self._edit(source, line) for start, line in rewritten.items()}
        wanted = {start: edit for start, edit in edits.items() if edit and edit.start not in definition}
        return self._findings(source, reported, wanted)

    def _findings(self, source: Source, matches: dict[int, Match], edits: dict[int, Edit]) -> list[Finding]:
        # sed rewrites the whole file, also lines that the pattern did not match. One finding carries those.
        others = [edit for line, edit in edits.items() if line not in matches]
        carrier = next(filter(source.in_focus, matches), None)
        findings = []
        for line, match in matches.items():
            own = [edits[line]] if line in edits else []
            if line == carrier:
                own += others
            findings.append(Finding(match.start, match.end, self._message, tuple(own), self.fix == "safe"))
        return findings

    def _is_allowed(self, source: Source, definition: range) -> bool:
        matches = self._allowlist.by_line(Scope("all", source)) if self._allowlist else {}
        return any(match.start not in definition for match in matches.values())

    def _is_line_allowed(self, source: Source, start: int) -> bool:
        if not self._line_allowlist:
            return False
        line = source.data[start : line_end(source.data, start)].removesuffix(b"\r")
        return bool(self._line_allowlist.search(decode(line)))

    def _edit(self, source: Source, line: Rewritten) -> Edit | None:
        old, new = source.data[line.start : line.end], line.text
        if old == new or not source.in_focus(line.start):
            return None
        if self._scope != "all" and self._is_line_allowed(source, line.start):
            return None
        if self._scope != "all" and old.endswith(b"\r") and new.endswith(b"\r"):
            new = re.sub(rb"(?<!\r)\n", b"\r\n", new)  # the lines that a replacement adds end like this one
        prefix, suffix = common_ends(old, new)
        return Edit(line.start + prefix, line.end - suffix, new[prefix : len(new) - suffix])


def _is_kept(source: Source, match: Match, line: Rewritten | None) -> bool:
    """Whether what matched, or all that the script would change, is whitespace that is data."""
    if line is None:
        return match.is_blank_data
    held_back = line.scope.kept_data and not line.scope.kept_unsure
    return line.text == source.data[line.start : line.end] and (match.is_blank_data or held_back)
