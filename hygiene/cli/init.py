import os

import click

from hygiene.files.paths import working_root
from hygiene.output.console import Console
from hygiene.output.diff import as_shown, patch
from hygiene.settings.tree import load_settings
from hygiene.setup.plan import Plan


@click.command("init")
@click.option("--write", is_flag=True, help="Make the changes. Without it they are only shown.")
def command(write: bool) -> None:
    """Set this repository up: settings, a lintrunner entry and a pre-commit hook.

    The grep_linter.py and newlines_linter.py entries of an existing .lintrunner.toml are carried over.
    """
    root = working_root()
    os.chdir(root)
    plan, console = Plan(root, load_settings()), Console()
    for document in plan.documents:
        if write:
            document.write()
            console.write([f"Wrote {document.name}\n"])
        else:
            console.write([as_shown(patch(document.name, document.old, document.new))])
    for line in (line for note in plan.notes for line in note.splitlines()):
        console.say(line)
    if not plan.documents:
        console.say("This repository is already set up.")
    elif not write:
        console.say("Nothing was written. `hygiene init --write` makes these changes.")
