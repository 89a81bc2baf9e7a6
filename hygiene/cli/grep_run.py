"""The run behind `hygiene grep`."""

import os
from collections.abc import Iterator
from contextlib import closing

from hygiene.cli.adapter import print_messages
from hygiene.files.arguments import expand_lists
from hygiene.files.discover import Request, discover
from hygiene.lint.pipeline import Linter, Mode
from hygiene.lint.processes import run
from hygiene.output.console import Console
from hygiene.output.grep_entry import messages
from hygiene.rules.grep import GrepRule
from hygiene.settings.grep_flags import GrepOptions, read_grep_options
from hygiene.settings.load import load_settings


def grep(words: list[str]) -> int:
    return print_messages(_messages(words), words, GrepOptions().linter_name)


def _messages(words: list[str]) -> Iterator[str]:
    options = read_grep_options(words)
    rule = GrepRule(
        options.linter_name,
        pattern=options.pattern,
        replacement=options.replace_pattern,
        allowlist=options.allowlist_pattern,
        scope=options.scope,
        safe=True,
        first_only=options.match_first_only,
    )
    settings = load_settings()
    # The scope `all` asks for sed's own result, whatever that does to the file.
    linter = Linter(settings, [rule], Mode.PROPOSE_ONCE, unsafe=options.scope == "all")
    cwd = os.getcwd()
    as_given = {os.path.normpath(os.path.join(cwd, path)): path for path in expand_lists(options.paths)}
    targets = discover(Request(tuple(as_given.values())), settings.excludes) if as_given else []
    with closing(run(linter.lint_file, targets, options.jobs)) as reports:
        for report, target in zip(reports, targets, strict=True):
            if options.verbose and report.skipped:
                Console().say(f"skipped {report.path}: {report.skipped}")
            yield from messages(report, as_given.get(target.location, target.location), options)
