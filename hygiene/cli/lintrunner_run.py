"""The run behind `hygiene lintrunner`.

Two entries can share the rules: a formatter with `--only`, and the rest with `--leave`. lintrunner runs both
at once and writes each one's patches as it ends, unchecked. So only one of them may patch a given text.
"""

import os
from collections.abc import Generator, Iterator
from contextlib import closing

from hygiene.cli.starting import start
from hygiene.core.errors import HygieneError
from hygiene.core.report import Report
from hygiene.files.discover import Request
from hygiene.lint.job import Job
from hygiene.lint.mode import Mode
from hygiene.lint.run import Run
from hygiene.output.console import Console
from hygiene.output.lintrunner import can_travel, message, messages
from hygiene.rules.selection import Selection, rule_names

_AFTER_THE_FORMATTER = (
    "This file also has fixes for {}, and lintrunner takes one patch a file.\n"
    "Apply the formatter's patch, if this run has not, and then run `lintrunner -a` again."
)


def entry_messages(
    paths: tuple[str, ...],
    code: str,
    jobs: int | None,
    no_cache: bool,
    only: tuple[str, ...],
    leave: tuple[str, ...],
    strict: bool = False,
    no_baseline: bool = False,
    **rules: tuple[str, ...],
) -> Iterator[str]:
    among, left = frozenset(rule_names(only)), rule_names(leave)
    if only and not among:
        raise HygieneError("--only lists no rule, so this entry would check nothing")
    selection = Selection.from_flags(**rules)._replace(for_lintrunner=True)
    job = Job(
        Mode.PROPOSE,
        selection,
        among=among or None,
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
            yield from _share_of(report, left, code)


def _share_of(report: Report, left: set[str], code: str) -> Iterator[str]:
    """The messages that the formatter, which has the rules in `left`, does not give."""
    own = report._replace(findings=[each for each in report.findings if each.rule not in left])
    if any(each.rule in left and each.fix == "safe" for each in report.findings) and can_travel(
        report.change
    ):
        if waiting := ", ".join(rule for rule in report.fixed or () if rule not in left):
            yield message(code, waiting, _AFTER_THE_FORMATTER.format(waiting), report.location)
        own = own._replace(findings=[each for each in own.findings if each.fix != "safe"])
    yield from messages(own, report.location, code)


def _settled_reports(run: Run, jobs: int | None) -> Generator[Report, None, None]:
    """A file that the other entry patches meanwhile is read again: we may have seen half of it."""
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
