"""The working tree as git sees it: the disk, and what a sparse checkout leaves in the index."""

import os
from collections.abc import Collection
from typing import TYPE_CHECKING

from hygiene.files import git
from hygiene.files.git.index import read_index
from hygiene.files.memos import tree_memo
from hygiene.files.paths import folder_of, locate, repository_of
from hygiene.files.repository import is_sparse
from hygiene.files.tree import DISK, Tree

if TYPE_CHECKING:
    from hygiene.files.git.trees import IndexTree

_DOT_GIT = os.sep + ".git"


class WorkingTree(Tree):
    def has(self, location: str) -> bool:
        if DISK.has(location):
            return True
        if location.endswith(_DOT_GIT):  # this is how a repository is found, and no index has one
            return False
        rest = _left_out_near(folder_of(location))
        return rest is not None and rest.has(location)

    def is_link(self, location: str) -> bool:
        return self._holder(location).is_link(location)

    def read(self, location: str) -> bytes | None:
        return self._holder(location).read(location)

    def names_in(self, folder: str) -> Collection[str]:
        rest = _left_out_near(folder)
        return {*DISK.names_in(folder), *rest.names_in(folder)} if rest else DISK.names_in(folder)

    def within(self, repository: str) -> Tree:
        return self if is_sparse(repository) else DISK

    def _holder(self, location: str) -> Tree:
        rest = _left_out_near(folder_of(location))
        return rest if rest and not os.path.lexists(location) else DISK


WORKING_TREE = WorkingTree()


def left_out_among(root: str, names: Collection[str]) -> set[str]:
    """The locations of those that are in the index alone. A partial clone fetches them here, all at once."""
    rest = _left_out_near(root)
    if rest is None:
        return set()
    from hygiene.files.git.blobs import fetch_missing

    plain = (name for name in names if name in rest.index and name not in rest.index.skips)
    absent = [name for name in plain if not os.path.lexists(locate(root, name))]
    fetch_missing(root, [rest.index.entry(name).hash for name in absent])
    return {locate(root, name) for name in absent}


@tree_memo
def _left_out_near(folder: str) -> "IndexTree | None":
    root = repository_of(folder)
    return _left_out(root) if is_sparse(root) else None


@tree_memo
def _left_out(root: str) -> "IndexTree | None":
    from hygiene.files.git.blobs import Objects
    from hygiene.files.git.trees import IndexTree

    return IndexTree(Objects(root), read_index(root).left_out()) if git.can_ask(root) else None
