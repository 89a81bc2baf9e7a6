import os
from collections import Counter
from contextlib import closing
from typing import Any

import click

from hygiene.cli.lint_options import RULE_OPTIONS
from hygiene.cli.options import paths_argument, with_options
from hygiene.cli.starting import start
from hygiene.core.option import JOBS_OPTION
from hygiene.files import git
from hygiene.files.discover import Request
from hygiene.files.paths import relative_name, repository_of
from hygiene.files.reading import ABSENT
from hygiene.lint.baseline.file import Baseline, Entries
from hygiene.lint.baseline.ledger import Ledger
from hygiene.lint.baseline.writing import write_baseline
from hygiene.lint.job import Job
from hygiene.lint.mode import Mode
from hygiene.output.console import Console
from hygiene.output.text import plural
from hygiene.rules.selection import Selection


@click.command("baseline")
@paths_argument
@click.option("--prune", is_flag=True, help="Only remove the entries whose findings are gone.")
@with_options(*RULE_OPTIONS, JOBS_OPTION)
def command(paths: tuple[str, ...], prune: bool, jobs: int | None, **rules: Any) -> int:
    """Record today's findings, so that only new ones are reported.

    Writes hygiene-baseline.txt beside the settings. With PATHS or a choice of rules, the other
    entries stay as they are.
    """
    console = Console()
    job = Job(Mode.CHECK if prune else Mode.RECORD, Selection.from_flags(**rules))
    run = start(job, Request(paths, everything=not paths, force_exclude=True), console, use_cache=False)
    ledger = Ledger(run, run.linters.baselines(run.listing.locations))
    done = absent = status = 0
    with closing(run.reports(jobs)) as reports:
        for report in reports:
            ledger.add(report)
            if report.error:
                console.say(f"error: {report.path}: {report.error}")
                status = 2
            for warning in report.warnings:
                console.warn(warning)
            done += report.files
            if report.skipped == ABSENT:
                absent += report.files
            console.progress(done, len(run.listing))
    written = [_write(*update, console) for update in list(ledger.updated(prune))]
    if not any(written):
        console.say("There is no baseline to prune." if prune else "There is no finding to record.")
    if absent and not prune:
        remedy = "run this in a full checkout to record their findings"
        console.warn(f"{plural(absent, 'tracked file')} not read, as {ABSENT}; {remedy}")
    return status


def _write(baseline: Baseline, files: dict[str, Entries], console: Console) -> bool:
    is_new = not os.path.lexists(baseline.path)
    if is_new and not any(files.values()):
        return False
    write_baseline(baseline, files)
    before: Entries = Counter()
    after: Entries = Counter()
    for name in {*baseline.names, *files}:
        before.update(baseline.entries(name))
        after.update(files.get(name, ()))
    holds = f"{plural(after.total(), 'finding')} in {plural(sum(map(bool, files.values())), 'file')}"
    changes = f"{(after - before).total():,} added, {(before - after).total():,} removed"
    shown = relative_name(baseline.path, os.getcwd())
    console.say(f"{shown} records {holds}: {changes}." + (" Commit it." if is_new else ""))
    if is_new and _is_ignored(baseline):
        console.warn(f"git ignores {shown}; add it with `git add --force`")
    return True


def _is_ignored(baseline: Baseline) -> bool:
    root = repository_of(baseline.folder)
    return git.can_ask(root) and not git.untracked(root, relative_name(baseline.path, root))
