"""Trees that git holds, seen at the locations where a checkout would put them."""

import os
import re
from collections.abc import Collection, Mapping
from functools import lru_cache

from hygiene.files.git import FOLDER_MODE, SUBMODULE_MODE, SYMLINK_MODE, GitError
from hygiene.files.git.blobs import Objects, fetch_missing
from hygiene.files.git.filters import text_filters_of
from hygiene.files.git.index import Index, IndexEntry, read_index
from hygiene.files.paths import folder_of, folder_prefix, inherit, locate, relative_name
from hygiene.files.target import CONFIG_NAMES
from hygiene.files.tree import DISK, Tree

_MAX_LINKS = 40
_FOLDERS_IN_MEMORY = 256


class GitTree(Tree):
    """Outside its repository it is the disk."""

    def __init__(self, objects: Objects) -> None:
        self.root, self._objects = objects.root, objects
        self._inside, self._dot_git = locate(self.root, ""), locate(self.root, ".git")

    def entries_in(self, folder: str) -> Mapping[str, IndexEntry]:
        raise NotImplementedError

    def entry(self, location: str) -> IndexEntry | None:
        return self.entries_in(folder_of(location)).get(location.rpartition(os.sep)[2])

    def has(self, location: str) -> bool:
        return self.entry(location) is not None if self._holds(location) else super().has(location)

    def is_link(self, location: str) -> bool:
        if not self._holds(location):
            return super().is_link(location)
        entry = self.entry(location)
        return entry is not None and entry.mode == SYMLINK_MODE

    def names_in(self, folder: str) -> Collection[str]:
        return (
            self.entries_in(folder)
            if folder == self.root or self._holds(folder)
            else super().names_in(folder)
        )

    def read(self, location: str) -> bytes | None:
        for _ in range(_MAX_LINKS):
            if not self._holds(location):
                return super().read(location)
            entry = self.entry(location)
            if entry is None or entry.mode in (FOLDER_MODE, SUBMODULE_MODE):
                return None
            if entry.mode != SYMLINK_MODE:
                return self._text(entry, location)
            target = os.fsdecode(self._object(entry.hash, location))
            location = os.path.normpath(os.path.join(folder_of(location), target))
        return None

    def _text(self, entry: IndexEntry, location: str) -> bytes | None:
        # What a filter has stored is unreadable, so the working file is the nearest to it.
        if text_filters_of(self.root, [relative_name(location, self.root)]):
            return DISK.read(location)
        return self._object(entry.hash, location)

    def _object(self, name: str, location: str) -> bytes:
        data = self._objects.read(name)
        if data is None:
            raise GitError(f"{relative_name(location, self.root)}: git does not have its object {name}")
        return data

    def _holds(self, location: str) -> bool:
        return location.startswith(self._inside) and location != self._dot_git


class IndexTree(GitTree):
    """What is staged, or a part of that. Settings that are not tracked still apply, from the disk."""

    def __init__(self, objects: Objects, part: Index | None = None) -> None:
        super().__init__(objects)
        self._part = part
        self._folders: dict[str, Mapping[str, IndexEntry]] = {}
        self._has_fetched = False

    @property
    def index(self) -> Index:
        return self._part or read_index(self.root)

    def entries_in(self, folder: str) -> Mapping[str, IndexEntry]:
        if folder not in self._folders:
            self._folders[folder] = self.index.entries_in(folder_prefix(folder, self.root))
        return self._folders[folder]

    def blob(self, name: str) -> bytes:
        """As git stores it."""
        return self._object(self.index.entry(name).hash, locate(self.root, name))

    def _holds(self, location: str) -> bool:
        is_dot_git = location.endswith(os.sep + ".git")  # a repository inside ours does not own our files
        return super()._holds(location) and (is_dot_git or self.entry(location) is not None)

    def _text(self, entry: IndexEntry, location: str) -> bytes | None:
        if entry.skip_worktree and not self._has_fetched:  # a partial clone may lack all such settings
            self._has_fetched = True
            names = (name for name in self.index.flagged if name.rpartition("/")[2] in CONFIG_NAMES)
            fetch_missing(self.root, [self.index.entry(name).hash for name in names])
        return super()._text(entry, location)


class CommitTree(GitTree):
    """Reads a folder when it is first asked about, so its cost does not grow with the tree."""

    def __init__(self, objects: Objects, revision: str) -> None:
        """`revision` is the full hash of a commit or a tree."""
        super().__init__(objects)
        self._revision = revision
        self._folders: dict[str, Mapping[str, IndexEntry]] = {}

    def entries_in(self, folder: str) -> Mapping[str, IndexEntry]:
        return inherit(folder, self._folders, self.root.__eq__, self._read_folder)

    def _read_folder(self, outer: Mapping[str, IndexEntry] | None, folder: str) -> Mapping[str, IndexEntry]:
        if outer is None:
            entry: IndexEntry | None = IndexEntry(FOLDER_MODE, self._revision + "^{tree}")
        else:
            entry = outer.get(folder.rpartition(os.sep)[2])
        if entry is None or entry.mode != FOLDER_MODE:
            return {}
        return _tree_entries(self._object(entry.hash, folder), len(self._revision) // 2)


@lru_cache(_FOLDERS_IN_MEMORY)  # one commit shares most of its folders with the next
def _tree_entries(data: bytes, hash_bytes: int) -> Mapping[str, IndexEntry]:
    records = re.findall(rb"(?s)(\d+) ([^\0]*)\0(.{%d})" % hash_bytes, data)
    return {os.fsdecode(name): IndexEntry(mode.decode(), raw.hex()) for mode, name, raw in records}
