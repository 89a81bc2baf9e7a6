"""Drops the findings that a comment silences, and reports the comments that silence nothing."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from hygiene.core.errors import unknown_name
from hygiene.core.finding import Finding
from hygiene.languages.source import Source
from hygiene.lint.suppression.directives import Literals, Suppression, suppressions
from hygiene.rules.registry import GROUPS
from hygiene.rules.rule import Rule, SuppressionRule

_PLACES = {
    "ignore": "on this line",
    "ignore-next-line": "on the next line",
    "ignore-file": "in this file",
    "off": "in this block",
}


def apply_suppressions(
    source: Source, findings: Iterable[Finding], rules: Sequence[Rule]
) -> Iterator[Finding]:
    """`findings` are in order. Those that are left come first, and then the faults of the comments."""
    comments = sorted(suppressions(source), key=lambda each: each.first)
    if not comments:
        yield from findings
        return
    silencer, literals = _Silencer(comments, rules), Literals(source)
    for finding in findings:
        line = source.line_number(finding.start)
        if not silencer.claims(finding.rule, line, literals.last_line(finding.start)):
            yield finding
    for fault in silencer.faults():
        if not silencer.claims(fault.rule, source.line_number(fault.start)):
            yield fault


class _Silencer:
    def __init__(self, comments: list[Suppression], rules: Sequence[Rule]) -> None:
        self._comments = comments
        self._running = {rule.name: rule for rule in rules}
        self._used: set[tuple[str, str, int]] = set()
        self._by_rule: dict[str, dict[tuple[str, str], list[Suppression]]] = {}
        """Then by verb and name. The lines of each list ascend, and hardly overlap."""
        for comment in comments:
            for rule in self._rules_of(comment.name):
                self._by_rule.setdefault(rule, {}).setdefault((comment.verb, comment.name), []).append(
                    comment
                )

    def claims(self, rule: str, line: int, literal_end: int | None = None) -> bool:
        """A line inside a multi-line literal has no room for an `ignore`; the literal's last line has."""
        hits = set()
        for (verb, name), comments in self._by_rule.get(rule, {}).items():
            for wanted in (line, literal_end) if verb == "ignore" and literal_end else (line,):
                index = bisect_right(comments, wanted, key=lambda each: each.first) - 1
                if index >= 0 and wanted <= comments[index].last:
                    hits.add((verb, name, comments[index].first))
        self._used |= hits
        return bool(hits)

    def faults(self) -> Iterator[Finding]:
        unknown = self._running.get("unknown-suppression")
        for comment in self._comments:
            verb, name, _, _, start, end = comment
            if isinstance(unknown, SuppressionRule) and name not in unknown.known and (name or verb != "on"):
                problem = (
                    unknown_name("rule", name, unknown.known) if name else "no rule is named in brackets"
                )
                yield Finding(start, end, f"This suppression does nothing: {problem}", rule=unknown.name)
            elif "unused-suppression" in self._running and (reason := self._why_unused(comment)):
                yield Finding(start, end, reason, rule="unused-suppression")

    def _why_unused(self, comment: Suppression) -> str | None:
        verb, name, first, *_ = comment
        if verb == "on":
            return f"`{name}` is not off here" if name else "No rule is off here"
        if name.endswith("-suppression") or not all(rule in self._running for rule in self._rules_of(name)):
            return None
        if not first:
            return f"`{name}` is already off here"
        return None if (verb, name, first) in self._used else f"`{name}` finds nothing {_PLACES[verb]}"

    def _rules_of(self, name: str) -> Sequence[str]:
        return (name,) if name in self._running else GROUPS.get(name, (name,))
