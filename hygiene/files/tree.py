"""The tree that is judged. Settings, attributes and the names of neighbours all come from it.

It is the working tree, unless a command judges another, such as a commit's.
"""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from hygiene.core.lazy import load
from hygiene.files.memos import tree_memo
from hygiene.files.reading import config_text, read_config


class Tree:
    """The files on the disk. A subclass answers for the same locations from elsewhere."""

    def has(self, location: str) -> bool:
        return os.access(location, os.F_OK)

    def is_link(self, location: str) -> bool:
        return os.path.islink(location)

    def names_in(self, folder: str) -> Collection[str]:
        try:
            return os.listdir(folder)
        except OSError:
            return ()

    def read(self, location: str) -> bytes | None:
        """Through links. None where there is no such file."""
        return read_config(location) if self.has(location) and os.path.isfile(location) else None

    def within(self, repository: str) -> "Tree":
        """The quickest tree that gives the same answers about this repository's own files."""
        return self

    def lines(self, folder: str, name: str) -> list[str]:
        """Of an optional file such as `.gitignore`."""
        path = os.path.join(folder, name)
        data = self.read(path)
        return config_text(data, path, strict=False).replace("\r\n", "\n").split("\n") if data else []


DISK = Tree()
_judged: Tree | None = None


def judged() -> Tree:
    return _judged or load("hygiene.files.git.sparse:WORKING_TREE")


@contextmanager
def judging(tree: Tree) -> Iterator[None]:
    """A `Listing` or a `SettingsTree` remembers its tree, so make them inside the block."""
    global _judged
    outer, _judged = _judged, tree
    tree_memo.forget()
    try:
        yield
    finally:
        _judged = outer
        tree_memo.forget()
