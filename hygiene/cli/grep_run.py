"""The run behind `hygiene grep`."""

import os
from collections.abc import Iterator
from contextlib import closing

from hygiene.cli.starting import start
from hygiene.core.report import Report
from hygiene.files.arguments import expand_lists
from hygiene.files.discover import Request
from hygiene.lint.job import Job
from hygiene.lint.mode import Mode
from hygiene.output.console import Console
from hygiene.output.lintrunner import can_travel, message, print_messages
from hygiene.rules.grep import GrepRule
from hygiene.settings.grep_flags import GrepOptions, read_grep_options

_MAX_MESSAGES = 100


def grep(words: list[str]) -> int:
    return print_messages(_messages(words), words, GrepOptions().linter_name)


def _messages(words: list[str]) -> Iterator[str]:
    options = read_grep_options(words)
    rule = GrepRule(
        options.linter_name,
        pattern=options.pattern,
        replacement=options.replace_pattern,
        allowlist=options.allowlist_pattern,
        line_allowlist=options.line_allowlist_pattern,
        scope=options.scope,
        fix="safe",
        first_only=options.match_first_only,
    )
    # The scope `all` asks for sed's own result, whatever that does to the file.
    job = Job(Mode.PROPOSE_ONCE, unsafe=options.scope == "all", verbose=options.verbose, only=[rule])
    paths, console = tuple(expand_lists(options.paths)), Console()
    for warning in rule.warnings:
        console.warn(warning)
    if not paths:
        return
    run = start(job, Request(paths), console, use_cache=False)
    as_given = {os.path.normpath(os.path.join(run.listing.cwd, path)): path for path in paths}
    with closing(run.reports(options.jobs)) as reports:
        for report in reports:
            if options.verbose and report.skipped:
                console.say(f"skipped {report.path}: {report.skipped}")
            yield from _messages_on(report, as_given.get(report.location, report.location), options)


def _messages_on(report: Report, path: str, entry: GrepOptions) -> Iterator[str]:
    code, title, description = entry.linter_name, entry.error_name, entry.error_description
    if report.error:
        yield message(code, "file-access-error", f"{report.path}: {report.error}", path)
    if report.findings and entry.replace_pattern:
        if not report.change or can_travel(report.change):
            yield message(code, title, description, path, report.findings[0], report.change)
            return
        description += "\nlintrunner cannot patch a file that is not UTF-8: edit it, or use `hygiene fix`."
    for finding in report.findings[:_MAX_MESSAGES]:
        yield message(code, title, description, path, finding)
    if len(report.findings) > _MAX_MESSAGES:
        text = f"File has {len(report.findings)} matches, only showing first {_MAX_MESSAGES}"
        yield message(code, "too-many-matches", text, path, report.findings[_MAX_MESSAGES])
