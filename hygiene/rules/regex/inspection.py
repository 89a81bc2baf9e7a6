"""Runs the selected regex rules on the patterns of one file."""

import gc
from collections.abc import Hashable, Iterable, Sequence
from itertools import islice

from hygiene.core.finding import Finding
from hygiene.languages.source import Source
from hygiene.regex import hosts
from hygiene.regex.parsed_site import Regex
from hygiene.regex.site import Site
from hygiene.regex.text import Text
from hygiene.rules.regex.table import CAUSE, EFFECT, REGEX_RULES, RegexRule

_DEFAULT_RULES = [rule for rule in REGEX_RULES if rule.default]
_MAX_FAULTS = 50
"""Of one rule in one pattern."""
_MAX_REMEMBERED = 10_000
_MAX_REMEMBERED_LENGTH = 500

_clean: set[Hashable] = set()
"""The sites in which no fault was found. A large tree uses the same patterns again and again."""


def lint(source: Source, rules: Sequence[RegexRule]) -> list[Finding]:
    if source.codec is None:
        source.notes.append("patterns not read: the file declares an encoding that cannot be scanned")
        return []
    findings = inspect(hosts.sites(source, lambda site: bool(_judge(site, rules))), rules)
    gc.collect(0)  # the readers refer to themselves, and would hold the file until the next rare collection
    return findings


def inspect(sites: Iterable[Site], rules: Sequence[RegexRule] = _DEFAULT_RULES) -> list[Finding]:
    # A constant that is used twice is at fault once.
    return list({(each.rule, each.start): each for site in sites for each in _judge(site, rules)}.values())


def _judge(site: Site, rules: Sequence[RegexRule]) -> list[Finding]:
    key = (*rules, *(_as_written(fact) if isinstance(fact, Text) else fact for fact in site))
    if key in _clean:
        return []
    findings = _run_rules(Regex(site, bool(site.verbose)), rules)
    if findings and site.verbose is None:
        if_verbose = _run_rules(Regex(site, verbose=True), rules)
        findings = [finding for finding in findings if finding in if_verbose]
    if not findings and len(site.pattern.value) <= _MAX_REMEMBERED_LENGTH:
        if len(_clean) >= _MAX_REMEMBERED:
            _clean.clear()
        _clean.add(key)
    return findings


def _as_written(text: Text) -> Hashable:
    """All that a rule can learn from a text, but for offsets: its value, its escapes and its joints."""
    marks = []
    previous_end = None
    for index, (_, start, end, _) in enumerate(text.characters):
        if start != previous_end or end != start + 1:
            marks.append((index, start == previous_end, text.spelling(index)))
        previous_end = end
    return text.value, *marks


def _run_rules(regex: Regex, rules: Sequence[RegexRule]) -> list[Finding]:
    findings: list[Finding] = []
    is_misread = False
    for rule in rules:
        if (is_misread and rule.bearing is EFFECT) or (regex.site.only_text and not rule.reads_plain_text):
            continue
        for start, end, message, edits, rejected, minor in islice(rule.module.inspect(regex), _MAX_FAULTS):
            if rejected or (rule.bearing is CAUSE and not minor):
                is_misread = True
            overlaps = any(other.start < end and start < other.end for other in findings)
            is_excused = (rejected and regex.site.expects_error) or (
                regex.site.is_guess and not rule.judges_guesses
            )
            if not overlaps and not is_excused:
                findings.append(Finding(start, end, message, edits, minor=minor, rule=rule.name))
    return findings
