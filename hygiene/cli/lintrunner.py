from collections.abc import Iterator
from contextlib import closing

import click

from hygiene.cli.adapter import print_failure, print_messages
from hygiene.cli.lint_options import RULE_OPTIONS
from hygiene.cli.options import paths_argument, with_options
from hygiene.core.option import JOBS_OPTION
from hygiene.files.discover import Request, discover
from hygiene.lint.pipeline import Linter, Mode
from hygiene.lint.processes import run
from hygiene.output.lintrunner import messages
from hygiene.rules.selection import Selection, select_rules
from hygiene.settings.load import load_settings

_DEFAULT_CODE = "HYGIENE"


class _AdapterCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, list(args))
        except click.UsageError as error:
            print_failure(error.format_message(), args, _DEFAULT_CODE)
            raise click.exceptions.Exit(0) from None


@click.command("lintrunner", cls=_AdapterCommand)
@paths_argument
@with_options(*RULE_OPTIONS, JOBS_OPTION)
@click.option("--linter-name", default=_DEFAULT_CODE, show_default=True, help="The `code` of the entry.")
def command(paths: tuple[str, ...], linter_name: str, jobs: int | None, **rules: tuple[str, ...]) -> int:
    """Run every selected rule as one lintrunner linter.

    PATHS is usually @{{PATHSFILE}}. Prints lintrunner's messages, and always exits 0.
    """
    return print_messages(_messages(paths, Selection.from_flags(**rules), linter_name, jobs), [], linter_name)


def _messages(paths: tuple[str, ...], chosen: Selection, code: str, jobs: int | None) -> Iterator[str]:
    settings = load_settings()
    linter = Linter(settings, select_rules(settings.grep_rules, settings.selection, chosen), Mode.PROPOSE)
    targets = discover(Request(paths, force_exclude=True), settings.excludes) if paths else []
    with closing(run(linter.lint_file, targets, jobs)) as reports:
        for report, target in zip(reports, targets, strict=True):
            yield from messages(report, target.location, code)
