"""Runs rules on a source, and applies their edits until nothing changes."""

from collections import Counter
from collections.abc import Container, Sequence
from typing import NamedTuple

from hygiene.errors import HygieneError
from hygiene.finding import WHITESPACE, Edit, Finding, apply_edits, merge_edits
from hygiene.rules import WHITESPACE_RULES, Rule, has_suppressions
from hygiene.source import Source

_MAX_PASSES = 100
_MAX_GROWTH = 64


class Fixed(NamedTuple):
    source: Source
    counts: dict[str, int]
    endless: frozenset[str]
    """Rules whose fixes were left out, because each one calls for another."""


def find(source: Source, rules: Sequence[Rule]) -> list[Finding]:
    findings: list[Finding] = []
    for rule in rules:
        if source.passes(rule.screen):
            if rule.name not in source.findings:
                source.findings[rule.name] = list(rule.check(source))
            findings += source.findings[rule.name]
    if source.passes(has_suppressions):
        from hygiene.suppression import apply_suppressions

        findings = apply_suppressions(source, findings, rules)
    if not findings:
        return findings
    if source.focus is not None:
        findings = [finding for finding in findings if source.in_focus(finding.start)]
    return sorted(_distrust_reindenting(source, findings), key=lambda finding: (finding.start, finding.rule))


def fix(source: Source, rules: Sequence[Rule], unsafe: bool) -> Fixed:
    fixing = [rule for rule in rules if rule.fix == "safe" or (unsafe and rule.fix)]
    endless: frozenset[str] = frozenset()
    while True:
        fixed = _fixed_point(source, [rule for rule in fixing if rule.name not in endless], unsafe)
        if not fixed.endless:
            return fixed._replace(endless=endless) if endless else fixed
        endless |= fixed.endless


def without_fixes(findings: list[Finding], rules: Container[str]) -> list[Finding]:
    note = " (not fixed: the replacement matches again each time)"
    return [f._replace(edits=(), message=f.message + note) if f.rule in rules else f for f in findings]


def _fixed_point(source: Source, rules: Sequence[Rule], unsafe: bool) -> Fixed:
    counts: dict[str, int] = {}
    size_limit = _MAX_GROWTH * len(source.data) + 1_000_000
    for _ in range(_MAX_PASSES):
        fixable = [finding for finding in find(source, rules) if finding.edits and (finding.safe or unsafe)]
        if not fixable:
            return Fixed(source, counts, frozenset())
        _check_whitespace_only(source, fixable)
        edits = merge_edits(fixable)
        applied = set(edits)
        for finding in fixable:
            counts[finding.rule] = counts.get(finding.rule, 0) + (finding.edits[0] in applied)
        source = source.with_data(apply_edits(source.data, edits), _moved_focus(source, edits))
        if len(source.data) > size_limit:
            break
    restless = {finding.rule for finding in fixable}
    return Fixed(source, counts, frozenset(restless - WHITESPACE_RULES or restless))


def _check_whitespace_only(source: Source, findings: list[Finding]) -> None:
    for finding in findings:
        if finding.safe and finding.rule in WHITESPACE_RULES:
            for start, end, text in finding.edits:
                if source.data[start:end].strip(WHITESPACE) or text.strip(WHITESPACE):
                    raise HygieneError(f"internal error: `{finding.rule}` tried to edit more than whitespace")


def _distrust_reindenting(source: Source, findings: list[Finding]) -> list[Finding]:
    """In Python, edits to indentation are safe only together, and only if the blocks stay the same."""
    if source.language.name != "python":
        return findings
    suspects = [f for f in findings if f.safe and f.rule != "trailing-whitespace" and _reindents(source, f)]
    if not suspects or keeps_blocks(source, apply_edits(source.data, merge_edits(suspects))):
        return findings
    distrusted = set(suspects)
    return [f._replace(safe=False) if f in distrusted else f for f in findings]


def _reindents(source: Source, finding: Finding) -> bool:
    return any(b"\t" in source.data[start:end] or b"\t" in text for start, end, text in finding.edits)


def keeps_blocks(source: Source, data: bytes) -> bool:
    from hygiene.languages.python_layout import same_blocks

    edited = source.with_data(data)
    return same_blocks((source.text, source.regions), (edited.text, edited.regions))


def _moved_focus(source: Source, edits: list[Edit]) -> Container[int] | None:
    """The lines in focus, renumbered for edits that add or remove lines."""
    if source.focus is None:
        return None
    added: Counter[int] = Counter()
    for start, end, text in edits:
        added[source.line_number(start)] += text.count(b"\n") - source.data.count(b"\n", start, end)
    moved: set[int] = set()
    shift = 0
    for line in range(1, len(source.line_starts)):
        if line in source.focus:
            moved.update(range(line + shift, line + shift + max(added[line], 0) + 1))
        shift += added[line]
    return moved
