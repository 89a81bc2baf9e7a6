"""The run behind `hygiene lintrunner`.

Entries can share the rules: some take theirs with `--only`, and one the rest. lintrunner runs them at once
and writes each one's patches as it ends, unchecked. So only one of them may patch a given text.
"""

import os
from collections.abc import Generator, Iterator
from contextlib import closing

from hygiene.cli.starting import start
from hygiene.core.errors import HygieneError
from hygiene.core.report import Report
from hygiene.files.discover import Request
from hygiene.files.paths import relative_name
from hygiene.lint.job import Job
from hygiene.lint.mode import Mode
from hygiene.lint.run import Run
from hygiene.output.console import Console
from hygiene.output.lintrunner import can_travel, has_lines, message, messages
from hygiene.rules.selection import Selection, rule_names
from hygiene.settings.lintrunner_entries import CONFIG, OnlyEntry, only_entries

_RUN_AGAIN = (
    "lintrunner takes one patch a file, and that for {} comes first.\n"
    "Apply it, if this run has not, and then run `lintrunner -a` again for this one."
)


def entry_messages(
    paths: tuple[str, ...],
    code: str,
    jobs: int | None,
    no_cache: bool,
    only: tuple[str, ...],
    leave: tuple[str, ...],
    rest: bool = False,
    strict: bool = False,
    no_baseline: bool = False,
    **rules: tuple[str, ...],
) -> Iterator[str]:
    own, left = rule_names(only), rule_names(leave)
    if only and not own:
        raise HygieneError("--only lists no rule, so this entry would check nothing")
    ahead = _entries_ahead(own) if rest or ((own or left) and os.path.exists(CONFIG)) else []
    if rest or own:
        left |= {rule for entry in ahead for rule in entry.rules} - own
    among = frozenset(own | left) if own else None  # the others' rules tell which files they will patch
    selection = Selection.from_flags(**rules)._replace(for_lintrunner=True)
    job = Job(
        Mode.PROPOSE,
        selection,
        among=among,
        strict=strict,
        uses_baseline=not no_baseline,
        hides_warnings=True,
    )
    console = Console()
    run = start(job, Request(paths, force_exclude=True), console, use_cache=not no_cache)
    with closing(_settled_reports(run, jobs) if among or left else run.reports(jobs)) as reports:
        for report in reports:
            for warning in report.warnings:
                console.warn(warning)
            if left and report.path:
                # No entry gives a patch for a file that its own patterns leave out.
                name = relative_name(report.location, os.getcwd())
                absent = {rule for entry in ahead if not entry.files.holds(name) for rule in entry.rules}
                yield from _share_of(report, left, left - absent, code)
            else:
                yield from messages(report, report.location, code)


def _entries_ahead(own: set[str]) -> list[OnlyEntry]:
    """Those whose patches come before ours."""
    entries = only_entries()
    lists = [entry.rules for entry in entries]
    if not own:
        return entries
    return entries[: lists.index(own)] if own in lists else []


def _share_of(report: Report, left: set[str], patched_first: set[str], code: str) -> Iterator[str]:
    """The messages that the entries with the rules in `left` do not give."""
    own = [each for each in report.findings if each.rule not in left]
    first = {each.rule for each in report.findings if each.rule in patched_first and each.fix == "safe"}
    if first and can_travel(report.change):
        if waiting := ", ".join(rule for rule in report.fixed or () if rule not in left):
            place = next((each for each in own if each.fix == "safe"), None)
            text = _RUN_AGAIN.format(", ".join(sorted(first)))
            yield message(
                code,
                waiting,
                f"{place.message}\n{text}" if place else text,
                report.location,
                place,
                has_lines=has_lines(report),
            )
        own = [each for each in own if each.fix != "safe"]
    yield from messages(report._replace(findings=own), report.location, code)


def _settled_reports(run: Run, jobs: int | None) -> Generator[Report, None, None]:
    """A file that another entry patches meanwhile is read again: we may have seen half of it."""
    stamps = {location: _stamp(location) for location in run.listing.locations}
    with closing(run.reports(jobs)) as reports:
        by_location = {report.location: report for report in reports if report.path}
    for location, before in stamps.items():
        report = by_location.get(location)
        if (stamp := _stamp(location)) != before:
            target = run.listing.target(location)
            report = run.lint(target)
            if _stamp(location) != stamp:
                report = Report(target.path, error="it changed while it was read", location=location)
        if report:
            yield report


def _stamp(location: str) -> tuple[int, int] | None:
    try:
        status = os.lstat(location)
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns
