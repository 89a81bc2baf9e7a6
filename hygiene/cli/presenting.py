"""Shows the reports of `check` and `fix`, and gives their exit status."""

from collections.abc import Container, Iterable, Iterator, Sequence

from hygiene.cli.lint_options import LintOptions, is_under_pre_commit
from hygiene.core.report import Report
from hygiene.files.paths import relative_name
from hygiene.lint.mode import Mode
from hygiene.lint.run import Run
from hygiene.output.console import Console
from hygiene.output.formats import render
from hygiene.output.summary import Summary
from hygiene.output.tally import Tally
from hygiene.output.text import plural, printable_path
from hygiene.settings.model import BASELINE_NAME

_MAX_REPEATED_PATHS = 3
_PLAIN_MARKS = str.maketrans("", "", "./_-,")
_VERBS = {Mode.PROPOSE: "to fix", Mode.FIX: "fixed", Mode.PREPARE: "fixed"}


def present(
    reports: Iterable[Report],
    run: Run,
    options: LintOptions,
    console: Console,
    held_back: Container[str] = (),
) -> int:
    mode = run.job.mode
    tally = Tally(run.listing.root, held_back)
    against_baseline: list[Report] = []
    watched = _watch(reports, run, tally, console, against_baseline)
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
    # The hook's output is always shown, for its warnings, and "Passed" says the rest.
    is_news = tally.left or tally.changed or tally.failed or options.verbose
    is_quiet = options.hook and is_under_pre_commit() and not is_news
    if (run.listing or options.paths or options.everything) and not is_quiet:
        _count_entries(against_baseline, run, tally)
        arguments = _file_arguments(options), _rule_arguments(options), _path_arguments(options)
        for line in Summary(
            tally, run.linters.settings_of, _VERBS.get(mode), *arguments, options.verbose
        ).lines():
            console.say(line)
    if tally.failed:
        return 2
    unwritten = mode is Mode.PROPOSE and tally.changed
    return 1 if (tally.failing or unwritten) and not options.exit_zero else 0


def _watch(
    reports: Iterable[Report], run: Run, tally: Tally, console: Console, against_baseline: list[Report]
) -> Iterator[Report]:
    job, done = run.job, 0
    applied = ("safe", "unsafe") if job.unsafe else ("safe",)
    for report in reports:
        if job.mode is Mode.PROPOSE:
            report = report._replace(findings=[each for each in report.findings if each.fix not in applied])
        tally.add(report)
        if report.baseline or report.error:
            against_baseline.append(report._replace(findings=(), change=None))
        if report.error:
            console.say(f"error: {report.path}: {report.error}")
        for warning in report.warnings:
            console.warn(warning)
        if job.verbose and report.path:
            for note in report.notes:
                console.say(f"{printable_path(report.path)}: {note}")
            if report.skipped and not report.notes:
                console.say(f"{printable_path(report.path)}: skipped: {report.skipped}")
        done += report.files
        console.progress(done, len(run.listing))
        if report.path:
            yield report


def _count_entries(reports: Sequence[Report], run: Run, tally: Tally) -> None:
    near = run.listing.locations
    if run.listing.is_all_tracked:  # asking each folder for its settings would double a cached run
        near = [each for each in near if each.endswith(BASELINE_NAME)]
    baselines = run.linters.baselines([*near, *(report.location for report in reports)])
    if not baselines:
        return
    from hygiene.lint.baseline.ledger import Ledger

    ledger = Ledger(run, baselines)
    for report in reports:
        ledger.add(report)
    tally.recorded, tally.stale = ledger.recorded, ledger.count_stale()


def _file_arguments(options: LintOptions) -> str:
    flags = {
        "--all": options.everything,
        "--staged": options.staged,
        "--changed-lines": options.changed_lines,
        "--no-baseline": options.no_baseline,
    }
    words = [flag for flag, is_given in flags.items() if is_given]
    if options.since is not None:
        words += ["--since", _quoted(options.since)]
    return "".join(f" {word}" for word in words) + _path_arguments(options)


def _path_arguments(options: LintOptions) -> str:
    if len(options.paths) > _MAX_REPEATED_PATHS or options.reads_stdin:
        return " FILE..."
    return "".join(f" {_quoted(f'./{path}' if path.startswith('-') else path)}" for path in options.paths)


def _rule_arguments(options: LintOptions) -> str:
    flags = {"--select": options.select, "--extend-select": options.extend_select, "--ignore": options.ignore}
    return "".join(f" {flag} {_quoted(value)}" for flag, values in flags.items() for value in values)


def _quoted(word: str) -> str:
    if word.isascii() and word.translate(_PLAIN_MARKS).isalnum():
        return word
    from shlex import quote

    return quote(word)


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
