import sys

import click

from hygiene.files.paths import working_root
from hygiene.output.console import Console
from hygiene.output.diff import for_stdout
from hygiene.setup.origin import installed_origin, named_origin
from hygiene.setup.plan import Plan


@click.command("init")
@click.option("--write", is_flag=True, help="Make the changes. Without it they are only shown.")
@click.option(
    "--source",
    metavar="URL[@COMMIT]",
    help="The git repository to install hygiene from [default: where this copy came from].",
)
def command(write: bool, source: str | None) -> None:
    """Set this repository up: settings, and an entry or a hook for the runners that it uses.

    The lintrunner entries and pre-commit hooks that hygiene covers are carried over, and the tree is
    checked first, so that what passed still passes.
    """
    plan = Plan(working_root(), named_origin(source) if source else installed_origin())
    console = Console()
    for document in plan.documents:
        if write:
            document.write()
            console.write([f"{'Deleted' if document.is_deleted else 'Wrote'} {document.name}\n"])
        else:
            console.write_bytes(for_stdout(document.patch()))
    sys.stdout.flush()
    for line in (line for note in plan.notes for line in note.splitlines()):
        console.say(line)
    if not plan.documents:
        console.say("This repository is already set up.")
    elif not write:
        console.say("Nothing was written. `hygiene init --write` makes these changes.")
