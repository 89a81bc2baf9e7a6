from collections.abc import Iterator
from contextlib import closing
from typing import Any

import click

from hygiene.cli.adapter import print_failure, print_messages
from hygiene.cli.entry_pair import share_of
from hygiene.cli.lint_options import NO_CACHE_OPTION, RULE_OPTIONS
from hygiene.cli.options import paths_argument, with_options
from hygiene.cli.starting import start
from hygiene.core.option import JOBS_OPTION
from hygiene.files.discover import Request
from hygiene.lint.job import Job
from hygiene.lint.mode import Mode
from hygiene.output.console import Console
from hygiene.output.lintrunner import messages
from hygiene.rules.listed import rule_names
from hygiene.rules.selection import Selection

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
@with_options(*RULE_OPTIONS, JOBS_OPTION, NO_CACHE_OPTION)
@click.option("--linter-name", default=_DEFAULT_CODE, show_default=True, help="The `code` of the entry.")
@click.option("--only", multiple=True, metavar="RULES", help="Of the selected rules, run just these.")
@click.option("--leave", multiple=True, metavar="RULES", help="Leave these to the entry with them in --only.")
def command(paths: tuple[str, ...], linter_name: str, **options: Any) -> int:
    """Run every selected rule as one lintrunner linter.

    PATHS is usually @{{PATHSFILE}}. Prints lintrunner's messages, and always exits 0.
    """
    return print_messages(_messages(paths, linter_name, **options) if paths else (), [], linter_name)


def _messages(
    paths: tuple[str, ...],
    code: str,
    jobs: int | None,
    no_cache: bool,
    only: tuple[str, ...],
    leave: tuple[str, ...],
    **rules: tuple[str, ...],
) -> Iterator[str]:
    job = Job(
        Mode.PROPOSE,
        Selection.from_flags(**rules)._replace(for_lintrunner=True),
        among=frozenset(rule_names(only)) if only else None,
    )
    console = Console()
    run = start(job, Request(paths, force_exclude=True), console, use_cache=not no_cache)
    with closing(run.reports(jobs)) as reports:
        for report in share_of((report for report in reports if report.path), leave):
            for warning in report.warnings:
                console.warn(warning)
            yield from messages(report, report.location, code)
