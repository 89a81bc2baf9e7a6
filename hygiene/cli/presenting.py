"""Shows the reports of `check` and `fix`, and gives their exit status."""

from collections.abc import Container, Iterable, Iterator

from hygiene.cli.lint_options import LintOptions
from hygiene.core.report import Report
from hygiene.files.paths import relative_name
from hygiene.lint.mode import Mode
from hygiene.lint.run import Run
from hygiene.output.console import Console
from hygiene.output.formats import render
from hygiene.output.summary import Tally
from hygiene.output.text import plural, printable_path

_VERBS = {Mode.PROPOSE: "to fix", Mode.FIX: "fixed", Mode.PREPARE: "fixed"}


def present(
    reports: Iterable[Report],
    run: Run,
    options: LintOptions,
    console: Console,
    held_back: Container[str] = (),
) -> int:
    mode = run.job.mode
    tally = Tally(run.listing.root, run.linters.settings_of, held_back)
    watched = _watch(reports, run, tally, console)
    as_text = options.output_format in ("full", "concise")
    if mode is Mode.PROPOSE:
        _write_patches(watched, run, console)
    else:
        shown = (report for report in watched if not (options.statistics and as_text))
        console.write(render(options.output_format, shown, run.linters.rules))
    if options.statistics:
        table = tally.statistics(("left",) if mode is Mode.CHECK else ("fixed", "left"))
        console.clear()
        stdout_is_free = as_text and mode is not Mode.PROPOSE
        (console if stdout_is_free else Console(results_to_stderr=True)).write(table)
    if run.listing or options.paths or options.everything:
        for line in tally.summary(_VERBS.get(mode)):
            console.say(line)
    if tally.failed:
        return 2
    unwritten = mode is Mode.PROPOSE and tally.changed
    return 1 if (tally.left or unwritten) and not options.exit_zero else 0


def _watch(reports: Iterable[Report], run: Run, tally: Tally, console: Console) -> Iterator[Report]:
    job, done = run.job, 0
    applied = ("safe", "unsafe") if job.unsafe else ("safe",)
    for report in reports:
        if job.mode is Mode.PROPOSE:
            report = report._replace(findings=[each for each in report.findings if each.fix not in applied])
        tally.add(report)
        if report.error:
            console.say(f"error: {report.path}: {report.error}")
        for warning in report.warnings:
            console.warn(warning)
        if job.verbose and report.path:
            for note in report.notes or [f"skipped: {report.skipped}"] * bool(report.skipped):
                console.say(f"{printable_path(report.path)}: {note}")
        done += report.files
        console.progress(done, len(run.listing))
        if report.path:
            yield report


def _write_patches(reports: Iterable[Report], run: Run, console: Console) -> None:
    from hygiene.output.diff import for_stdout, patch

    root, outside = run.listing.root, 0
    for report in reports:
        if report.change:
            text = patch(relative_name(report.location, root), *report.change)
            console.write_bytes(for_stdout(text))
            outside += report.path.startswith("../")
    if outside and run.listing.cwd != root:
        console.warn(
            f"the patch has {plural(outside, 'file')} outside this folder, which `git apply` skips here; "
            f"use `git -C {relative_name(root, run.listing.cwd)} apply`"
        )
