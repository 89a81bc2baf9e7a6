"""Runs rules on a source, and applies their edits until nothing changes."""

from collections import Counter
from collections.abc import Container, Sequence
from typing import NamedTuple

from hygiene.core.errors import HygieneError
from hygiene.core.finding import WHITESPACE, Edit, Finding, apply_edits, merge_fixes
from hygiene.languages.source import Source
from hygiene.rules.rule import Rule, TextRule, has_suppressions

_MAX_PASSES = 100
_MAX_GROWTH = 64


class Fixed(NamedTuple):
    source: Source
    counts: Counter[str]
    endless: frozenset[str] = frozenset()
    """Rules whose fixes were left out, because each one calls for another."""


def find(source: Source, rules: Sequence[Rule]) -> list[Finding]:
    findings: list[Finding] = []
    for rule in rules:
        if source.passes(rule.screen):
            if rule.name not in source.findings:
                source.findings[rule.name] = [
                    _vetted(each, rule, source) for each in rule.check(source, rules)
                ]
            findings += source.findings[rule.name]
    if source.passes(has_suppressions):
        from hygiene.lint.suppression import apply_suppressions

        findings = apply_suppressions(source, findings, rules)
    if source.focus is not None:
        findings = [finding for finding in findings if source.in_focus(finding.start)]
    return sorted(_distrust_reindenting(source, findings), key=lambda finding: (finding.start, finding.rule))


def fix(source: Source, rules: Sequence[Rule], unsafe: bool) -> Fixed:
    # Among the unsafe ones, a regex rule without a fix can speak in place of one that has a fix.
    fixing = [rule for rule in rules if unsafe or rule.fix == "safe"]
    endless: frozenset[str] = frozenset()
    while True:
        fixed = _fixed_point(source, [rule for rule in fixing if rule.name not in endless], unsafe)
        if not fixed.endless:
            return fixed._replace(endless=endless)
        endless |= fixed.endless


def fix_once(source: Source, rules: Sequence[Rule], unsafe: bool) -> Fixed:
    taken, edits = merge_fixes(finding for finding in find(source, rules) if finding.safe or unsafe)
    if edits:
        source = source.with_data(apply_edits(source.data, edits), _moved_focus(source, edits))
    return Fixed(source, Counter(finding.rule for finding in taken))


def without_fixes(findings: list[Finding], rules: Container[str]) -> list[Finding]:
    note = " (not fixed: the replacement matches again each time)"
    return [f._replace(edits=(), message=f.message + note) if f.rule in rules else f for f in findings]


def _vetted(finding: Finding, rule: Rule, source: Source) -> Finding:
    """Named after its rule, and safe only if it may be."""
    start, end, message, edits, safe, minor, _ = finding
    if safe and isinstance(rule, TextRule):
        for left, right, text in edits:
            if source.data[left:right].strip(WHITESPACE) or text.strip(WHITESPACE):
                raise HygieneError(f"internal error: `{rule.name}` tried to edit more than whitespace")
        safe = source.role.is_ours
    return Finding(start, end, message, edits, safe and not source.style.is_binary, minor, rule.name)


def _fixed_point(source: Source, rules: Sequence[Rule], unsafe: bool) -> Fixed:
    counts: Counter[str] = Counter()
    size_limit = _MAX_GROWTH * len(source.data) + 1_000_000
    for _ in range(_MAX_PASSES):
        source, applied, _ = fix_once(source, rules, unsafe)
        if not applied:
            return Fixed(source, counts)
        counts += applied
        if len(source.data) > size_limit:
            break
    users = {rule.name for rule in rules if not isinstance(rule, TextRule)}
    return Fixed(source, counts, frozenset(users & applied.keys() or applied))


def _distrust_reindenting(source: Source, findings: list[Finding]) -> list[Finding]:
    """In Python, edits to indentation are safe only together, and only if the blocks stay the same."""
    if not findings or source.language.name != "python":
        return findings
    suspects = [f for f in findings if f.safe and f.rule != "trailing-whitespace" and _reindents(source, f)]
    if not suspects or _keeps_blocks(source, apply_edits(source.data, merge_fixes(suspects)[1])):
        return findings
    distrusted = set(suspects)
    return [f._replace(safe=False) if f in distrusted else f for f in findings]


def _reindents(source: Source, finding: Finding) -> bool:
    """Whether an edit moves a tab, or a blank in the indentation of a line that has one."""
    for start, end, text in finding.edits:
        line = source.data.rfind(b"\n", 0, start) + 1
        if b"\t" in source.data[start:end] or b"\t" in text:
            return True
        if not source.data[line:start].strip(b" \t") and b"\t" in source.data[line : end + 1]:
            return True
    return False


def _keeps_blocks(source: Source, data: bytes) -> bool:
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
