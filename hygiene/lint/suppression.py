"""Comments that silence rules on one line or in a whole file."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hygiene.core.errors import unknown_name
from hygiene.core.finding import Finding
from hygiene.languages.regions import Kind
from hygiene.languages.source import Source
from hygiene.rules.registry import GROUPS
from hygiene.rules.rule import Rule, SuppressionRule

_DIRECTIVE = re.compile(rb"hygiene:[ \t]*+ignore(-file)?\b(?:\[([^\[\]\r\n]*+)\])?")
_LEADER = re.compile(rb"(?:#|//|/\*|<!--|;|--|\.\.|%)[ \t]*\Z")
_NOT_LITERAL = re.compile(rb"[\0\1]")


class _Suppression(NamedTuple):
    name: str
    line: int | None
    """None for the whole file."""
    start: int
    end: int


def apply_suppressions(source: Source, findings: list[Finding], rules: Sequence[Rule]) -> list[Finding]:
    suppressions = list(_read(source))
    if not suppressions:
        return findings
    silenced = {(rule, each.line) for each in suppressions for rule in _rules_of(each.name)}
    used: set[tuple[str, int | None]] = set()
    left = []
    literal_end = -1
    for finding in sorted(findings, key=lambda finding: finding.start):
        # A line inside a multi-line literal has no room for a comment; the literal's last line has.
        if literal_end < finding.start:
            after = _NOT_LITERAL.search(source.regions.kinds, finding.start)
            literal_end = after.start() if after else len(source.data)
        is_literal = source.regions.at(finding.start) not in (Kind.CODE, Kind.COMMENT, Kind.UNKNOWN)
        lines = (finding.start, literal_end if is_literal else finding.start)
        hits = silenced & {(finding.rule, None), *((finding.rule, source.line_number(at)) for at in lines)}
        used |= hits
        if not hits:
            left.append(finding)
    faults = _faults(suppressions, used, rules)
    return left + [fault for fault in faults if (fault.rule, None) not in silenced]


def _rules_of(name: str) -> Sequence[str]:
    return GROUPS.get(name, (name,))


def _read(source: Source) -> Iterator[_Suppression]:
    text = source.text
    for directive in _DIRECTIVE.finditer(text):
        kind = source.regions.at(directive.start())
        unscanned = kind is Kind.UNKNOWN or source.language.name == "text"
        if kind is not Kind.COMMENT and not unscanned:
            continue
        # A comment that merely talks about a suppression has words or a backtick in front of it.
        before = text[max(directive.start() - 80, 0) : directive.start()]
        leader = _LEADER.search(before)
        if not leader or before[: leader.start()].endswith(b"`"):
            continue
        line = None if directive[1] else source.line_number(directive.start())
        for name in (directive[2] or b"").decode(errors="replace").split(","):
            yield _Suppression(name.strip(), line, *directive.span())


def _faults(
    suppressions: list[_Suppression], used: set[tuple[str, int | None]], rules: Sequence[Rule]
) -> Iterator[Finding]:
    running = {rule.name: rule for rule in rules}
    unknown = running.get("unknown-suppression")
    for name, line, start, end in suppressions:
        named = _rules_of(name)
        if isinstance(unknown, SuppressionRule) and name not in unknown.known:
            problem = unknown_name("rule", name, unknown.known) if name else "no rule is named in brackets"
            yield Finding(start, end, f"This suppression does nothing: {problem}", rule=unknown.name)
        elif (
            "unused-suppression" in running
            and not name.endswith("-suppression")
            and all(rule in running and (rule, line) not in used for rule in named)
        ):
            where = "on this line" if line else "in this file"
            yield Finding(start, end, f"`{name}` finds nothing {where}", rule="unused-suppression")
