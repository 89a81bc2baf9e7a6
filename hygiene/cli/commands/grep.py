from typing import Any

import click

from hygiene.cli.grep_run import grep
from hygiene.cli.options import paths_argument, with_options
from hygiene.settings.grep_flags import GREP_OPTIONS


class _GrepCommand(click.Command):
    """click gives the help and the completion. The flags themselves follow the original's rules."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.obj = list(args)
        return super().parse_args(ctx, args)


@click.command("grep", cls=_GrepCommand)
@paths_argument
@with_options(*GREP_OPTIONS)
@click.pass_obj
def command(words: list[str], /, **options: Any) -> int:
    """Stand in for PyTorch's grep_linter.py.

    The scope `all` is exactly grep and sed, and `auto` also leaves whitespace that is data alone.
    Prints lintrunner's messages, and always exits 0.
    """
    return grep(words)
