from typing import Any

import click

from hygiene.cli.lint import lint
from hygiene.cli.lint_options import CHECK_OPTIONS, LintOptions
from hygiene.cli.options import paths_argument, with_options


@click.command("check")
@paths_argument
@with_options(*CHECK_OPTIONS)
def command(**options: Any) -> int:
    """Report findings. Never writes.

    PATHS are files, folders, @FILE for a list of paths, or - for stdin. With none, the files that
    differ from HEAD and the untracked ones.
    """
    return lint("check", LintOptions(**options))
