from collections.abc import Iterator
from contextlib import closing

import click

from hygiene.cli.adapter import DEFAULT_CODE, AdapterCommand
from hygiene.cli.lint_options import JOBS_OPTION, RULE_OPTIONS
from hygiene.cli.options import paths_argument, with_options
from hygiene.files.discover import Request, discover
from hygiene.linter import Linter, Mode
from hygiene.output.lintrunner import messages
from hygiene.rules.selection import Selection, select_rules
from hygiene.run import run
from hygiene.settings.load import load_settings


@click.command("lintrunner", cls=AdapterCommand)
@paths_argument
@with_options(*RULE_OPTIONS)
@click.option("--linter-name", default=DEFAULT_CODE, show_default=True, help="The `code` of the entry.")
@with_options(JOBS_OPTION)
def command(
    paths: tuple[str, ...], linter_name: str, jobs: int | None, **rules: tuple[str, ...]
) -> Iterator[str]:
    """Run every selected rule as one lintrunner linter.

    PATHS is usually @{{PATHSFILE}}. Prints lintrunner's messages, and always exits 0.
    """
    settings = load_settings()
    linter = Linter(
        settings,
        select_rules(settings.grep_rules, settings.selection, Selection.from_flags(**rules)),
        Mode.PROPOSE,
    )
    targets = discover(Request(paths, force_exclude=True), settings) if paths else []
    with closing(run(linter.lint_file, targets, jobs)) as reports:
        for report, target in zip(reports, targets, strict=True):
            yield from messages(report, target.location, linter_name)
