import os

import click

from hygiene.files.git import require_repository
from hygiene.history import object_store
from hygiene.history.catch_up import CatchUp
from hygiene.output.console import Console
from hygiene.output.history import caught_up


@click.command("catch-up")
@click.argument("upstream")
@click.option("--merge", is_flag=True, help="Merge UPSTREAM, and rewrite no commit.")
def command(upstream: str, merge: bool) -> int:
    """Rebase this branch onto UPSTREAM, across any whitespace clean-up.

    Each commit gets the safe fixes of UPSTREAM's whitespace rules. A real conflict exits 1, and leaves
    an ordinary rebase or merge for git's --continue or --abort.
    """
    root, console = require_repository("there is no branch to bring along"), Console()
    os.chdir(root)  # the checkout may remove the folder that we started in
    try:
        with object_store(root) as objects:
            catch_up = CatchUp(objects, upstream, console)
            outcome = catch_up.merge() if merge else catch_up.rebase()
    finally:
        console.clear()
    console.write(caught_up(outcome, upstream, merge))
    return 0 if outcome.new_tip else 1
