import click

from hygiene.cli.options import with_options
from hygiene.core.option import JOBS_OPTION
from hygiene.files.git import require_repository
from hygiene.history import object_store
from hygiene.history.ignore_file import NAME, IgnoreFile
from hygiene.history.layout_commits import commits_in, layout_commits
from hygiene.output.console import Console
from hygiene.output.history import blame_summary, layout_commit, lost_entries
from hygiene.output.text import printable


@click.command("blame-ignore")
@click.argument("revisions", metavar="[REV | A..B]", default="HEAD")
@click.option("--write", is_flag=True, help=f"Add the clean commits to {NAME}.")
@with_options(JOBS_OPTION)
def command(revisions: str, write: bool, jobs: int | None) -> int:
    """List the commits that `git blame` should skip.

    They edit ten files or more, and provably change only layout and trailing blanks. Commits that are
    nearly clean are named with the files at fault, and never added.
    """
    root, console = require_repository("there is no history to search"), Console()
    pairs, file = commits_in(root, revisions), IgnoreFile(root)
    new = []
    try:
        with object_store(root) as objects:
            for commit in layout_commits(objects, pairs, jobs, console):
                is_listed = commit.hash in file.entries
                console.write(layout_commit(commit, is_listed))
                if not commit.faults and not is_listed:
                    new.append((printable(commit.subject), commit.hash))
    finally:
        console.clear()
    console.write(lost_entries(file.lost()))
    if write and new:
        file.add(new)
    console.say(blame_summary(len(pairs), len(new), write))
    return 0
