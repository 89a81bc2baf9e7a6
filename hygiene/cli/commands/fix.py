from typing import Any

import click

from hygiene.cli.lint import lint
from hygiene.cli.lint_options import FIX_OPTIONS, LintOptions
from hygiene.cli.options import paths_argument, with_options


@click.command("fix")
@paths_argument
@with_options(*FIX_OPTIONS)
def command(**options: Any) -> int:
    """Apply the safe fixes, and report the rest.

    PATHS are files, folders, @FILE for a list of paths, or - for stdin. With none, the files that
    differ from HEAD and the untracked ones.
    """
    return lint("fix", LintOptions(**options))
