"""The commits that changes are measured from, besides HEAD."""

import os

from hygiene.files import git
from hygiene.files.git import revisions
from hygiene.files.repository import git_folder
from hygiene.files.tree import DISK

_USUAL_NAMES = ("main", "master", "trunk")


def merge_heads(root: str) -> list[str]:
    """The other sides of a merge that is not yet committed."""
    heads = DISK.lines(git_folder(root) or root, "MERGE_HEAD")
    # `git merge` runs its pre-merge-commit hook before it writes that file.
    heads += (name.removeprefix("GITHEAD_") for name in os.environ if name.startswith("GITHEAD_"))
    return [found for head in heads if head and (found := revisions.resolve(root, head))]


def default_branch(root: str) -> str | None:
    """A remote's, or else a local one."""
    others = git.run_git(root, "remote").decode(errors="replace").split()
    for remote in dict.fromkeys(("origin", *others)):
        if branch := default_branch_of(root, remote):
            return branch
    configured = git.configuration(root).get("init.defaultbranch", "main")
    return next(
        (name for name in (configured, *_USUAL_NAMES) if revisions.resolve(root, f"refs/heads/{name}")), None
    )


def default_branch_of(root: str, remote: str) -> str | None:
    names = (f"{remote}/{name}" for name in ("HEAD", *_USUAL_NAMES))
    return next((name for name in names if revisions.resolve(root, f"refs/remotes/{name}")), None)
