"""The files of one run. A file costs one string here until its turn comes."""

import os
from collections.abc import Container, Iterator, Mapping

from hygiene.files import git
from hygiene.files.index import Index
from hygiene.files.paths import folder_of, folder_prefix, is_behind_link, locate, repository_of, working_root
from hygiene.files.target import Folder, Target


class Listing:
    def __init__(self) -> None:
        self.cwd = os.getcwd()
        self.root = working_root()
        self.locations: list[str] = []
        self.insisted_on: set[str] = set()
        """The files that the user named, to which `exclude` does not apply."""
        self.skips: dict[str, str] = {}
        self.errors: dict[str, str] = {}
        self.lines: Mapping[str, Container[int] | None] = {}
        self.staged = False
        self.notices: list[str] = []
        self._indexes: dict[str, Index] = {}
        self._folders: dict[str, Folder] = {}

    def __len__(self) -> int:
        return len(self.locations)

    def __iter__(self) -> Iterator[Target]:
        return map(self.target, self.locations)

    def target(self, location: str) -> Target:
        parent, _, base = location.rpartition(os.sep)
        folder = self._folders.get(parent)
        if folder is None:
            folder = self._folders[parent] = self._describe(folder_of(location))
        return Target(folder, base, location, self.lines.get(location), self.staged)

    def index(self, root: str, among: list[str] | None = None) -> Index | None:
        """The index of a repository: all of it, or at least the part about `among`."""
        known = self._indexes.get(root)
        if (known is None or not known.is_whole) and git.can_ask(root):
            known = self._indexes[root] = Index(root, among or ())
            self.skips.update((locate(root, name), reason) for name, reason in known.skips.items())
        return known

    def holds(self, location: str) -> bool:
        """Whether it is in the tree that the run started in."""
        return location == self.root or location.startswith(self.root.rstrip(os.sep) + os.sep)

    def is_linked(self, location: str) -> bool:
        return self.holds(location) and is_behind_link(location, self.root)

    def _describe(self, folder: str) -> Folder:
        repository = repository_of(self.root if self.is_linked(folder) else folder)
        root = repository or (self.root if self.holds(folder) else folder)
        name = folder_prefix(folder, root)
        skip = "symlink" if is_behind_link(folder, root) else None
        if name.startswith(".git/"):
            skip = "git's own file"
        return Folder(
            folder,
            root,
            repository,
            name,
            name if root == self.cwd else folder_prefix(folder, self.cwd),
            skip,
        )
