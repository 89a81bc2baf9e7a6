from typing import Any

import click

from hygiene.cli.lint import lint
from hygiene.cli.options import FileCommand, LintOptions, lint_options
from hygiene.linter import Mode


@click.command("check", cls=FileCommand)
@lint_options
def command(**options: Any) -> int:
    """Report findings. Never writes.

    PATHS are files, folders, @FILE for a list of paths, or - for stdin. With none, the files that
    differ from HEAD and the untracked ones.
    """
    return lint(LintOptions(**options), Mode.CHECK)
