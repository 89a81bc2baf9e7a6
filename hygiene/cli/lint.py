"""The run behind `check` and `fix`."""

import os
import sys
from contextlib import closing

from hygiene.cli.lint_options import LintOptions, refuse_conflicts
from hygiene.cli.presenting import present
from hygiene.cli.starting import start
from hygiene.core.errors import HygieneError
from hygiene.core.report import Report
from hygiene.files import git
from hygiene.files.discover import Request, stdin_listing
from hygiene.lint.job import Job
from hygiene.lint.mode import Mode
from hygiene.lint.run import Run
from hygiene.output.console import Console
from hygiene.output.text import plural
from hygiene.rules.selection import Selection


def lint(command: str, options: LintOptions) -> int:
    selection = Selection.from_flags(options.select, options.extend_select, options.ignore)
    excerpts = options.output_format == "full"
    job = Job(_mode(command, options), selection, options.unsafe_fixes, excerpts, options.verbose)
    if options.reads_stdin:
        return _lint_stdin(job, options)
    refuse_conflicts(options)
    under_pre_commit = os.environ.get("PRE_COMMIT") == "1"  # prek sets it too
    request = Request(
        options.paths,
        options.everything,
        options.since,
        options.changed_lines,
        options.force_exclude,
        options.hook or under_pre_commit,
        options.staged,
    )
    console = Console()
    run = start(job, request, console, use_cache=not options.no_cache)
    if not run.listing and not options.paths and not options.everything:
        base = f"the merge base with {options.since}" if options.since else "HEAD"
        nothing = "No change of yours is staged." if options.staged else f"Nothing differs from {base}."
        console.say(f"{nothing} Use --all to look at every tracked file.")
    if options.guard is not None:
        return _guarded(run, options.guard, options, console)
    if options.staged:
        from hygiene.lint.staged import staged_reports

        return present(staged_reports(run), run, options, console)
    if options.hook and not under_pre_commit:
        _warn_of_unstaged_text(run, console)
    with closing(run.reports(options.jobs)) as reports:
        return present(reports, run, options, console)


def _mode(command: str, options: LintOptions) -> Mode:
    if command == "check":
        return Mode.CHECK
    if options.diff:
        return Mode.PROPOSE
    return Mode.PREPARE if options.staged or options.guard is not None else Mode.FIX


def _lint_stdin(job: Job, options: LintOptions) -> int:
    data = sys.stdin.buffer.read()
    prints_text = job.mode in (Mode.FIX, Mode.PREPARE)
    try:
        refuse_conflicts(options)
        run = Run(job, stdin_listing(options.stdin_filename or "-", options.force_exclude))
        run.linters.check_before_starting()
        (target,) = run.listing
        report = run.lint(target, data) or Report(target.path)
        if report.error:
            raise HygieneError(f"{report.path}: {report.error}")
        data = report.change[1] if report.change else data
    finally:
        # An editor puts our output in place of its buffer, whatever went wrong.
        if prints_text:
            Console().write_bytes(data)
    return present([report], run, options, Console(results_to_stderr=prints_text))


def _guarded(run: Run, command: str, options: LintOptions, console: Console) -> int:
    import signal

    from hygiene.lint.guard import Guard
    from hygiene.output.advice import exclusions

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that untested fixes are undone
    guard = Guard(command, console.say)
    guard.require_a_pass()
    reports = guard.fix(run, options.jobs)
    status = present(reports, run, options, console, set(guard.held_back))
    if guard.held_back:
        console.say(
            f"Held back, as the guard command fails with their fixes: {plural(len(guard.held_back), 'file')}."
        )
        for location in guard.held_back:
            console.say(f"  {run.listing.target(location).path}")
        for line in exclusions(guard.held_back, run.linters.settings_of):
            console.say(line)
    return status


def _warn_of_unstaged_text(run: Run, console: Console) -> None:
    """pre-commit and prek put unstaged edits aside before a hook runs. Git itself does not."""
    root = run.listing.root
    if git.can_ask(root):
        unstaged = set(git.records(git.diff(root, "--name-only", "-z")))
        for target in run.listing:
            if target.root == root and target.name in unstaged:
                console.warn(
                    f"{target.path}: the index differs from this file; --staged reads what will be committed"
                )
