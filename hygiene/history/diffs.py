"""Which files differ, for many pairs of commits with one git command."""

from collections.abc import Sequence
from typing import NamedTuple

from hygiene.files import git
from hygiene.files.git.index import IndexEntry


class FileDiff(NamedTuple):
    old_name: str
    name: str
    old: IndexEntry | None
    new: IndexEntry | None


def is_regular(entry: IndexEntry) -> bool:
    """Neither a symlink nor a submodule nor a folder."""
    return entry.mode.startswith("100")


def diffs(root: str, pairs: Sequence[tuple[str, str]], *, renames: bool) -> list[list[FileDiff]]:
    """Each pair is the full hashes of an old and a new commit."""
    options = ("--stdin", "--always", "-r", "-z", "--raw", "--ignore-submodules=none")
    asked = "".join(f"{new} {old}\n" for old, new in pairs).encode()
    output = git.run_git(root, "diff-tree", *options, "-M" if renames else "--no-renames", stdin=asked)
    fields = iter(git.records(output))
    found: list[list[FileDiff]] = []
    for field in fields:
        if not field.startswith(":"):  # the hash of the next commit
            found.append([])
            continue
        old_mode, new_mode, old_hash, new_hash, status = field[1:].split()
        old_name = next(fields)
        name = next(fields) if status.startswith("R") else old_name
        old = None if status == "A" else IndexEntry(old_mode, old_hash)
        new = None if status == "D" else IndexEntry(new_mode, new_hash)
        found[-1].append(FileDiff(old_name, name, old, new))
    return found
