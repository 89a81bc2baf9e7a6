"""The files of one run. A file costs one string here until its turn comes."""

import os
from collections.abc import Container, Iterator, Mapping

from hygiene.files import git
from hygiene.files.git.index import Index, read_index
from hygiene.files.paths import (
    folder_of,
    folder_prefix,
    inherit,
    is_behind_link,
    locate,
    repository_of,
    working_root,
)
from hygiene.files.target import CONFIG_NAMES, Folder, Target
from hygiene.files.tree import judged


class Listing:
    def __init__(self) -> None:
        self.cwd = os.getcwd()
        self.root = working_root()
        self._inside = locate(self.root, "")
        self.locations: list[str] = []
        self.named: set[str] = set()
        """The files that the user named, to which `exclude` does not apply."""
        self.skips: dict[str, str] = {}
        self.errors: dict[str, str] = {}
        self.lines: Mapping[str, Container[int] | None] = {}
        self.left_out: Container[str] = ()
        """The changed files that a sparse checkout keeps in the index alone."""
        self.staged = False
        self.is_all_tracked = False
        self.notices: list[str] = []
        self._indexes: dict[str, Index] = {}
        self._folders: dict[str, Folder] = {}

    def __len__(self) -> int:
        return len(self.locations)

    def __iter__(self) -> Iterator[Target]:
        return map(self.target, self.locations)

    def target(self, location: str) -> Target:
        parent, _, base = location.rpartition(os.sep)
        folder = self._folders.get(parent) or self._enter(folder_of(location))
        return Target(folder, base, location, self.lines.get(location), self.staged)

    def names(self) -> list[str]:
        """Of the files in the tree that the run started in, from its root."""
        inside = self._inside
        return [
            each[len(inside) :].replace(os.sep, "/") for each in self.locations if each.startswith(inside)
        ]

    def index(self, root: str, among: list[str] | None = None) -> Index | None:
        """The index of a repository: all of it, or at least the part about `among`."""
        known = self._indexes.get(root)
        if (known is None or not known.is_whole) and git.can_ask(root):
            known = self._indexes[root] = read_index(root, among or ())
            self.skips.update((locate(root, name), reason) for name, reason in known.skips.items())
        return known

    def known_index(self, root: str) -> Index | None:
        """As far as it has been read, which takes in the files of the run."""
        return self._indexes.get(root)

    def holds(self, location: str) -> bool:
        """Whether it is in the tree that the run started in."""
        return location == self.root or location.startswith(self._inside)

    def is_linked(self, location: str) -> bool:
        return self.holds(location) and is_behind_link(location, self.root)

    def _enter(self, location: str) -> Folder:
        return inherit(location, self._folders, self._is_top, self._below)

    def _is_top(self, folder: str) -> bool:
        return folder == self.root or not folder.startswith(self._inside)

    def _below(self, outer: Folder | None, location: str) -> Folder:
        """Nearly every folder has all that it needs from its parent."""
        if outer is None:
            return self._describe(location)
        prefix, tree = location + os.sep, judged().within(outer.repository)
        for name in CONFIG_NAMES:
            if tree.has(prefix + name):
                return self._describe(location)
        name = f"{outer.name}{location.rpartition(os.sep)[2]}/"
        if name == ".git/" or tree.is_link(location):
            return self._describe(location)
        path = name if outer.root == self.cwd else folder_prefix(location, self.cwd)
        return Folder(location, outer.root, outer.config_folder, outer.repository, name, path, outer.skip)

    def _describe(self, folder: str) -> Folder:
        repository = repository_of(self.root if self.is_linked(folder) else folder)
        root = repository or (self.root if self.holds(folder) else folder)
        name = folder_prefix(folder, root)
        skip = "symlink" if is_behind_link(folder, root) else None
        if name.startswith(".git/"):
            skip = "git's own file"
        path = name if root == self.cwd else folder_prefix(folder, self.cwd)
        return Folder(folder, root, folder, repository, name, path, skip)
