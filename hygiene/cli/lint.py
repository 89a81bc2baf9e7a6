"""The run behind `check` and `fix`."""

import sys
from contextlib import closing

from hygiene.cli.lint_options import LintOptions, is_under_pre_commit, refuse_conflicts
from hygiene.cli.presenting import present
from hygiene.cli.starting import job_of, start
from hygiene.core.errors import HygieneError
from hygiene.core.report import Report
from hygiene.files.discover import Request, stdin_listing
from hygiene.lint.job import Job
from hygiene.lint.mode import Mode
from hygiene.lint.run import Run
from hygiene.output.console import Console


def lint(command: str, options: LintOptions) -> int:
    job = job_of(command, options)
    if options.reads_stdin:
        return _lint_stdin(job, options)
    refuse_conflicts(options)
    console = Console()
    if options.staged:
        from hygiene.lint.staged import judging_index, staged_reports

        with judging_index() as tree:
            run = _start(job, options, console)
            return present(staged_reports(run, tree, is_under_pre_commit()), run, options, console)
    run = _start(job, options, console)
    if options.guard is not None:
        from hygiene.cli.guarded import fix_under_guard

        return fix_under_guard(run, options.guard, options, console)
    if options.hook and not is_under_pre_commit():
        _warn_of_unstaged_text(run, console)
    with closing(run.reports(options.jobs)) as reports:
        return present(reports, run, options, console)


def _start(job: Job, options: LintOptions, console: Console) -> Run:
    request = Request(
        options.paths,
        options.everything,
        options.since,
        options.changed_lines,
        options.force_exclude,
        options.hook or is_under_pre_commit(),
        options.staged,
    )
    run = start(job, request, console, use_cache=not options.no_cache)
    if not run.listing and not options.paths and not options.everything:
        base = f"the merge base with {options.since}" if options.since else "HEAD"
        nothing = "No change of yours is staged." if options.staged else f"Nothing differs from {base}."
        console.say(f"{nothing} Use --all to look at every tracked file.")
    return run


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


def _warn_of_unstaged_text(run: Run, console: Console) -> None:
    """pre-commit and prek put unstaged edits aside before a hook runs. Git itself does not."""
    from hygiene.files.git.unstaged import unstaged_among

    root = run.listing.root
    targets = {target.name: target for target in run.listing if target.root == root}
    if targets and (index := run.listing.known_index(root)):
        for name in unstaged_among(root, index, targets):
            path = targets[name].path
            console.warn(f"{path}: the index differs from this file; --staged reads what will be committed")
