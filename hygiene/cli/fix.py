from typing import Any

import click

from hygiene.cli.lint import lint
from hygiene.cli.options import FileCommand, LintOptions, lint_options
from hygiene.linter import Mode


@click.command("fix", cls=FileCommand)
@click.option("--diff", is_flag=True, help="Print a patch for `git apply`, and write nothing.")
@click.option("--unsafe-fixes", is_flag=True, help="Also apply the fixes that can change a program.")
@lint_options
def command(diff: bool, unsafe_fixes: bool, **options: Any) -> int:
    """Apply the safe fixes, and report the rest.

    PATHS are files, folders, @FILE for a list of paths, or - for stdin. With none, the files that
    differ from HEAD and the untracked ones.
    """
    return lint(LintOptions(**options), Mode.PROPOSE if diff else Mode.FIX, unsafe_fixes)
