"""The run behind `check` and `fix`."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing

from hygiene.cli.lint_options import LintOptions
from hygiene.core.errors import HygieneError
from hygiene.core.report import Report
from hygiene.files.discover import Request, discover, stdin_target
from hygiene.files.target import Target
from hygiene.lint.pipeline import Linter, Mode
from hygiene.lint.processes import run
from hygiene.output.console import Console
from hygiene.output.formats import render
from hygiene.output.summary import Tally
from hygiene.output.text import printable_path
from hygiene.rules.selection import Selection, select_rules
from hygiene.settings.load import load_settings

_VERBS = {Mode.CHECK: None, Mode.PROPOSE: "to fix", Mode.FIX: "fixed"}


def lint(command: str, options: LintOptions) -> int:
    mode = Mode.CHECK if command == "check" else Mode.PROPOSE if options.diff else Mode.FIX
    if "-" in options.paths or (options.stdin_filename and not options.paths):
        return _lint_stdin(options, mode)
    if options.everything and (options.paths or options.since):
        raise HygieneError("--all takes neither paths nor --since")
    if options.stdin_filename:
        raise HygieneError("--stdin-filename goes with the path `-`")
    linter = _linter(options, mode)
    in_hook = options.hook or os.environ.get("PRE_COMMIT") == "1"
    request = Request(
        options.paths,
        options.everything,
        options.since,
        options.changed_lines,
        options.force_exclude,
        in_hook,
    )
    targets = discover(request, linter.settings.excludes)
    console = Console()
    if not targets and not options.paths and not options.everything:
        base = f"the merge base with {options.since}" if options.since else "HEAD"
        console.say(f"Nothing differs from {base}. Use --all to look at every tracked file.")
    with closing(run(linter.lint_file, targets, options.jobs)) as reports:
        return _present(reports, targets, linter, options, console)


def _linter(options: LintOptions, mode: Mode) -> Linter:
    settings = load_settings()
    for warning in settings.warnings:
        Console().warn(warning)
    chosen = Selection.from_flags(options.select, options.extend_select, options.ignore)
    rules = select_rules(settings.grep_rules, settings.selection, chosen)
    excerpts = options.output_format == "full"
    return Linter(
        settings, rules, mode, unsafe=options.unsafe_fixes, excerpts=excerpts, verbose=options.verbose
    )


def _lint_stdin(options: LintOptions, mode: Mode) -> int:
    data = sys.stdin.buffer.read()
    try:
        if len(options.paths) > 1 or options.everything or options.since or options.changed_lines:
            raise HygieneError("`-` takes no other paths, and none of --all, --since and --changed-lines")
        linter = _linter(options, mode)
        target = stdin_target(options.stdin_filename or "-", linter.settings.excludes, options.force_exclude)
        report = Report(target.path, skipped=target.skip) if target.skip else linter.lint_data(target, data)
        data = report.change[1] if report.change else data
    finally:
        # An editor puts our output in place of its buffer, whatever went wrong.
        if mode is Mode.FIX:
            Console().write_bytes(data)
    return _present([report], [target], linter, options, Console(results_to_stderr=mode is Mode.FIX))


def _present(
    reports: Iterable[Report],
    targets: Sequence[Target],
    linter: Linter,
    options: LintOptions,
    console: Console,
) -> int:
    tally = Tally()
    watched = _watch(reports, targets, linter, tally, console)
    as_text = options.output_format in ("full", "concise")
    if linter.mode is Mode.PROPOSE:
        _write_patches(watched, console)
    else:
        shown = (report for report, _ in watched if not (options.statistics and as_text))
        console.write(render(options.output_format, shown))
    if options.statistics:
        table = tally.statistics(("left",) if linter.mode is Mode.CHECK else ("fixed", "left"))
        console.clear()
        stdout_is_free = as_text and linter.mode is not Mode.PROPOSE
        (console if stdout_is_free else Console(results_to_stderr=True)).write(table)
    if targets or options.paths or options.everything:
        kept_are_listed = any(rule.name == "literal-trailing-whitespace" for rule in linter.rules)
        for line in tally.summary(_VERBS[linter.mode], kept_are_listed):
            console.say(line)
    unwritten = linter.mode is Mode.PROPOSE and tally.changed
    if tally.failed:
        return 2
    return 1 if (tally.left or unwritten) and not options.exit_zero else 0


def _watch(
    reports: Iterable[Report], targets: Sequence[Target], linter: Linter, tally: Tally, console: Console
) -> Iterator[tuple[Report, Target]]:
    applied = ("safe", "unsafe") if linter.unsafe else ("safe",)
    for done, (report, target) in enumerate(zip(reports, targets, strict=True), 1):
        if linter.mode is Mode.PROPOSE:
            report = report._replace(findings=[each for each in report.findings if each.fix not in applied])
        tally.add(report, target.name)
        if report.error:
            console.say(f"error: {report.path}: {report.error}")
        for warning in report.warnings:
            console.warn(warning)
        if linter.verbose:
            for note in report.notes or [f"skipped: {report.skipped}"] * bool(report.skipped):
                console.say(f"{printable_path(report.path)}: {note}")
        console.progress(done, len(targets))
        yield report, target


def _write_patches(watched: Iterable[tuple[Report, Target]], console: Console) -> None:
    from hygiene.files.paths import relative_name, working_root
    from hygiene.output.diff import as_shown, patch

    root = working_root()
    for report, target in watched:
        if report.change:
            text = patch(relative_name(target.location, root), *report.change)
            if sys.stdout.isatty():
                text = as_shown(text).encode()
            console.write_bytes(text)
