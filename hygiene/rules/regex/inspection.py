"""Runs the selected regex rules on the patterns of one file."""

import gc
from collections.abc import Iterable, Sequence
from functools import partial

from hygiene.core.finding import Finding
from hygiene.languages.source import Source
from hygiene.regex import hosts
from hygiene.regex.parsed_site import Regex
from hygiene.regex.site import Site
from hygiene.rules.regex_rules import REGEX_RULES, RegexRule

# After an earlier fault the pattern is not what was meant, and these would only report its effects.
_CONSEQUENCES = ("regex-invalid", "regex-never-matches")
_MAX_FAULTS_A_PATTERN = 50


def lint(source: Source, rules: Sequence[RegexRule]) -> list[Finding]:
    """A host calls `inspect` itself, as it may want a parser's word on what a quick reading found."""
    if source.codec is None:
        source.notes.append("patterns not read: the file declares an encoding that cannot be scanned")
        return []
    findings = hosts.findings(source, partial(inspect, rules=rules))
    gc.collect(0)  # the readers refer to themselves, and would hold the file until the next rare collection
    return findings


def inspect(sites: Iterable[Site], rules: Sequence[RegexRule] = REGEX_RULES) -> list[Finding]:
    # A constant that is used twice is at fault once.
    found = (each for site in sites for each in _inspect_site(site, rules))
    return list({(each.rule, each.start): each for each in found}.values())


def _inspect_site(site: Site, rules: Sequence[RegexRule]) -> list[Finding]:
    if site.verbose is not None:
        return _inspect_regex(Regex(site, site.verbose), rules)
    if_verbose = _inspect_regex(Regex(site, verbose=True), rules)
    return [finding for finding in _inspect_regex(Regex(site, verbose=False), rules) if finding in if_verbose]


def _inspect_regex(regex: Regex, rules: Sequence[RegexRule]) -> list[Finding]:
    findings: list[Finding] = []
    faulted = False
    for rule, inspector in ((each.name, each.module.inspect) for each in rules):
        if (faulted and rule in _CONSEQUENCES) or (regex.site.only_text and rule != "regex-never-matches"):
            continue
        for start, end, message, edits, rejected in inspector(regex):
            faulted |= rule != "regex-lost-backslash" and rule != "regex-suspect-class"
            overlaps = any(other.start < end and start < other.end for other in findings)
            if not overlaps and not (rejected and regex.site.expects_error):
                findings.append(Finding(start, end, message, edits, rule=rule))
            if len(findings) >= _MAX_FAULTS_A_PATTERN:
                return findings
    return findings
