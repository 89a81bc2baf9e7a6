from typing import Any

import click

from hygiene.cli.lint_options import GATE_OPTIONS, NO_CACHE_OPTION, RULE_OPTIONS
from hygiene.cli.lintrunner_run import entry_messages
from hygiene.cli.options import paths_argument, with_options
from hygiene.core.option import JOBS_OPTION
from hygiene.output.lintrunner import print_failure, print_messages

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
@with_options(*RULE_OPTIONS, *GATE_OPTIONS, JOBS_OPTION, NO_CACHE_OPTION)
@click.option("--linter-name", default=_DEFAULT_CODE, show_default=True, help="The `code` of the entry.")
@click.option("--only", multiple=True, metavar="RULES", help="Of the selected rules, run just these.")
@click.option("--leave", multiple=True, metavar="RULES", help="Leave these to the entry with them in --only.")
@click.option("--rest", is_flag=True, help="Leave the rules that other entries here have in --only.")
def command(paths: tuple[str, ...], linter_name: str, **options: Any) -> int:
    """Run every selected rule as one lintrunner linter.

    PATHS is usually @{{PATHSFILE}}. Prints lintrunner's messages, and always exits 0.
    """
    return print_messages(entry_messages(paths, linter_name, **options) if paths else (), [], linter_name)
