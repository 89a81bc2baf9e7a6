"""Runs rules on one parsed pattern, and makes findings of their faults."""

from collections.abc import Callable, Sequence
from itertools import groupby, islice
from operator import attrgetter
from typing import Any, Protocol

from hygiene.core.finding import Finding, merge_fixes
from hygiene.regex.parsed_site import Fault, Regex
from hygiene.regex.site import Site

_MAX_FAULTS = 50
"""Of one rule in one pattern."""
_MAX_ROUNDS = 4
"""Of repairs, as one may uncover the next fault."""


class Row(Protocol):
    """A row of the table of regex rules."""

    name: str
    module: Any
    trigger: Callable[[Site], object]
    default: bool
    is_cause: bool
    is_effect: bool
    reads_plain_text: bool
    judges_guesses: bool


def judge(site: Site, triggered: Sequence[Row], selected: Sequence[Row]) -> list[Finding]:
    regex = Regex(site, bool(site.verbose))
    faults = _faults(regex, triggered)
    findings: list[Finding] = []
    # Portability is judged apart, so that selecting it takes no repair from the other rules.
    for default, group in groupby(faults, key=lambda found: found[0].default):
        own, rules = list(group), [rule for rule in selected if rule.default == default]
        is_mended = _is_mended(regex, [fault for _, fault in own], rules)
        findings += [
            Finding(*fault[:3], fault.edits if is_mended else (), minor=fault.minor, rule=rule.name)
            for rule, fault in own
        ]
    return findings


def one_a_line(findings: list[Finding], data: bytes) -> list[Finding]:
    """A slip that is repeated on a line is one mistake, and so is a constant that is used twice."""
    lines: list[list[Finding]] = []
    for _, finding in sorted({(each.rule, each.start): each for each in findings}.items()):
        last = lines[-1][-1] if lines else None
        if last and last.rule == finding.rule and data.find(b"\n", last.start, finding.start) < 0:
            lines[-1].append(finding)
        else:
            lines.append([finding])
    return [_merged(line) if len(line) > 1 else line[0] for line in lines]


def _merged(findings: list[Finding]) -> Finding:
    first = min(findings, key=attrgetter("minor"))
    edits = tuple(merge_fixes(findings)[1]) if all(each.edits for each in findings) else ()
    return first._replace(message=f"{first.message} (and {len(findings) - 1} more on this line)", edits=edits)


def _faults(regex: Regex, rules: Sequence[Row]) -> list[tuple[Row, Fault]]:
    faults = _run(regex, rules)
    if faults and regex.site.verbose is None:
        if_verbose = _run(Regex(regex.site, verbose=True), rules)
        return [each for each in faults if each in if_verbose]
    return faults


def _run(regex: Regex, rules: Sequence[Row]) -> list[tuple[Row, Fault]]:
    site = regex.site
    found: list[tuple[Row, Fault]] = []
    is_misread = False
    for rule in rules:
        if (is_misread and rule.is_effect) or (site.only_text and not rule.reads_plain_text):
            continue
        for fault in islice(rule.module.inspect(regex), _MAX_FAULTS):
            if fault.rejected or (rule.is_cause and not fault.minor):
                is_misread = True
            overlaps = any(other.start < fault.end and fault.start < other.end for _, other in found)
            is_excused = (fault.rejected and site.expects_error) or (
                site.is_guess and not rule.judges_guesses
            )
            if not overlaps and not is_excused:
                found.append((rule, fault))
    return found


def _is_mended(regex: Regex, faults: list[Fault], rules: Sequence[Row]) -> bool:
    """Whether the repairs leave a sound pattern. Half a repair would only make it look sound."""
    was_accepted = not regex.tree.problems
    for _ in range(_MAX_ROUNDS):
        if not all(fault.edits for fault in faults):
            return False
        regex = regex.repaired(faults)
        faults = [fault for _, fault in _faults(regex, [rule for rule in rules if rule.trigger(regex.site)])]
        if not faults:
            return not (was_accepted and regex.tree.problems)
    return False
