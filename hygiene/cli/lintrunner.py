from collections.abc import Iterator
from contextlib import closing

import click

from hygiene.cli.adapter import DEFAULT_CODE, AdapterCommand
from hygiene.cli.options import jobs_option, rule_options, selection
from hygiene.files.discover import Request, discover
from hygiene.linter import Linter, Mode
from hygiene.output.lintrunner import messages
from hygiene.rules.selection import select_rules
from hygiene.run import run
from hygiene.settings.load import load_settings


@click.command("lintrunner", cls=AdapterCommand)
@click.argument("paths", nargs=-1, type=click.Path(readable=False))
@rule_options
@click.option("--linter-name", default=DEFAULT_CODE, show_default=True, help="The `code` of the entry.")
@jobs_option
def command(
    paths: tuple[str, ...], linter_name: str, jobs: int | None, **rules: tuple[str, ...]
) -> Iterator[str]:
    """Run every selected rule as one lintrunner linter.

    PATHS is usually @{{PATHSFILE}}. Prints lintrunner's messages, and always exits 0.
    """
    settings = load_settings()
    linter = Linter(
        settings, select_rules(settings.grep_rules, settings.selection, selection(**rules)), Mode.PROPOSE
    )
    targets = discover(Request(paths, force_exclude=True), settings) if paths else []
    with closing(run(linter.lint_file, targets, jobs)) as reports:
        for report, target in zip(reports, targets, strict=True):
            yield from messages(report, target.location, linter_name)
