"""Runs every regex rule on the patterns of one file."""

import gc
from collections.abc import Iterable
from importlib import import_module

from hygiene.finding import Finding
from hygiene.regex.site import Regex, Site
from hygiene.rules import REGEX_RULES
from hygiene.source import Source

_INSPECTORS = [(rule.name, rule.module.inspect) for rule in REGEX_RULES]
# After an earlier fault the pattern is not what was meant, and these would only report its effects.
_CONSEQUENCES = ("regex-invalid", "regex-never-matches")
_MAX_FAULTS_A_PATTERN = 50


def lint(source: Source) -> list[Finding]:
    """A host calls `inspect` itself, as it may want a parser's word on what a quick reading found."""
    if source.codec is None:
        source.notes.append("patterns not read: the file declares an encoding that cannot be scanned")
        return []
    findings: list[Finding] = import_module(f"hygiene.regex.hosts.{source.language.name}").findings(source)
    gc.collect(0)  # the readers refer to themselves, and would hold the file until the next rare collection
    return findings


def inspect(sites: Iterable[Site]) -> list[Finding]:
    # A constant that is used twice is at fault once.
    return list({(each.rule, each.start): each for site in sites for each in _inspect_site(site)}.values())


def _inspect_site(site: Site) -> list[Finding]:
    if site.verbose is not None:
        return _inspect_regex(Regex(site, site.verbose))
    if_verbose = _inspect_regex(Regex(site, verbose=True))
    return [finding for finding in _inspect_regex(Regex(site, verbose=False)) if finding in if_verbose]


def _inspect_regex(regex: Regex) -> list[Finding]:
    findings: list[Finding] = []
    faulted = False
    for rule, inspector in _INSPECTORS:
        if (faulted and rule in _CONSEQUENCES) or (regex.site.only_text and rule != "regex-never-matches"):
            continue
        for start, end, message, edits, rejected in inspector(regex):
            faulted |= rule != "regex-lost-backslash" and rule != "regex-suspect-class"
            overlaps = any(other.start < end and start < other.end for other in findings)
            if not overlaps and not (rejected and regex.site.expects_error):
                findings.append(Finding(rule, start, end, message, edits))
            if len(findings) >= _MAX_FAULTS_A_PATTERN:
                return findings
    return findings
