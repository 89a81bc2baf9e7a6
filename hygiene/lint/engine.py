"""Runs rules on a source, and applies their edits until nothing changes."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from heapq import merge
from operator import attrgetter
from typing import Any, NamedTuple

from hygiene.core.encoding import BOM
from hygiene.core.errors import HygieneError
from hygiene.core.finding import WHITESPACE, Edit, Finding, apply_edits, in_order, merge_fixes
from hygiene.languages.source import Source
from hygiene.lint.reindenting import keeps_blocks, reindents
from hygiene.rules.rule import Rule, TextRule, has_suppressions

_MAX_PASSES = 100
_MAX_GROWTH = 64

Order = Callable[[Finding], Any]
Sift = Callable[[Source, Sequence[Finding]], Iterable[Finding]]
"""Of all the findings in a file, those to report and to fix."""
_BY_RULE: Order = attrgetter("start", "rule")
_NARROWEST_FIRST: Order = attrgetter("start", "end")


class Fixed(NamedTuple):
    source: Source
    counts: dict[str, int]
    endless: frozenset[str] = frozenset()
    """Rules whose fixes were left out, because each one calls for another."""


def find(
    source: Source, rules: Sequence[Rule], sift: Sift | None = None, order: Order = _BY_RULE
) -> Iterable[Finding]:
    found = []
    for rule in rules:
        if source.passes(rule.screen):
            if rule.name not in source.findings:
                raw = rule.check(source, rules)
                source.findings[rule.name] = in_order(_vetted(raw, source, rule)) if raw else ()
            if source.findings[rule.name]:
                found.append(source.findings[rule.name])
    if source.passes(has_suppressions):
        from hygiene.lint.suppression import apply_suppressions

        found = [in_order(apply_suppressions(source, merge(*found, key=order), rules))]
    if sift:
        merged = found[0] if len(found) == 1 else in_order(merge(*found, key=order))
        found = [in_order(sift(source, merged))]
    if source.focus is not None:
        found = [
            in_order(f for f in findings if f.whole_file or source.in_focus(f.start)) for findings in found
        ]
    if not found:
        return ()
    findings = found[0] if len(found) == 1 else merge(*found, key=order)
    if source.language.name == "python" and not keeps_blocks(source, found):
        return (each._replace(safe=False) if reindents(source, each) else each for each in findings)
    return findings


def fix(source: Source, rules: Sequence[Rule], unsafe: bool, sift: Sift | None = None) -> Fixed:
    # Among the unsafe ones, a regex rule without a fix can speak in place of one that has a fix.
    fixing = [rule for rule in rules if unsafe or rule.fix == "safe"]
    endless: frozenset[str] = frozenset()
    while True:
        fixed = _fixed_point(source, [rule for rule in fixing if rule.name not in endless], unsafe, sift)
        if not fixed.endless:
            return Fixed(fixed.source, fixed.counts, endless)
        endless |= fixed.endless


def fix_once(source: Source, rules: Sequence[Rule], unsafe: bool, sift: Sift | None = None) -> Fixed:
    findings = find(source, rules, sift, _NARROWEST_FIRST)
    if not findings:
        return Fixed(source, {})
    taken, edits = merge_fixes(finding for finding in findings if finding.safe or unsafe)
    if edits:
        source = source.with_data(apply_edits(source.data, edits), _moved_focus(source, edits))
    return Fixed(source, taken)


def without_fixes(findings: Iterable[Finding], rules: Container[str]) -> Iterable[Finding]:
    note = " (not fixed: the replacement matches again each time)"
    return (f._replace(edits=(), message=f.message + note) if f.rule in rules else f for f in findings)


def _vetted(findings: Iterable[Finding], source: Source, rule: Rule) -> Iterator[Finding]:
    """A rule's findings, named after it, and safe only where they may be."""
    for start, end, message, edits, safe, minor, _, whole_file in findings:
        safe = safe and not source.style.is_binary
        if safe and isinstance(rule, TextRule):
            safe = source.role.is_ours
            for left, right, text in edits:
                if not (_is_blank(source.data[left:right], left) and _is_blank(text, left)):
                    raise HygieneError(f"internal error: `{rule.name}` tried to edit more than whitespace")
        yield Finding(start, end, message, edits, safe, minor, rule.name, whole_file)


def _is_blank(text: bytes, offset: int) -> bool:
    return not text.strip(WHITESPACE) or (offset == 0 and text == BOM)


def _fixed_point(source: Source, rules: Sequence[Rule], unsafe: bool, sift: Sift | None) -> Fixed:
    counts: dict[str, int] = {}
    size_limit = _MAX_GROWTH * len(source.data) + 1_000_000
    for _ in range(_MAX_PASSES):
        source, applied, _ = fix_once(source, rules, unsafe, sift)
        if not applied:
            return Fixed(source, counts)
        counts |= {rule: counts.get(rule, 0) + count for rule, count in applied.items()}
        if len(source.data) > size_limit:
            break
    users = {rule.name for rule in rules if not isinstance(rule, TextRule)}
    return Fixed(source, counts, frozenset(users & applied.keys() or applied))


def _moved_focus(source: Source, edits: Sequence[Edit]) -> Container[int] | None:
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
