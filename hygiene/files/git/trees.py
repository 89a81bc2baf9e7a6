"""Trees that git holds, seen at the locations where a checkout would put them."""

import os
import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from hygiene.files.git import SUBMODULE_MODE, SYMLINK_MODE, GitError
from hygiene.files.git.blobs import Objects
from hygiene.files.paths import folder_of, locate, relative_name
from hygiene.files.tree import Tree

FOLDER_MODE = "40000"
_MAX_LINKS = 40


class TreeEntry(NamedTuple):
    mode: str
    hash: str


class GitTree(Tree):
    """Outside its repository it is the disk."""

    def __init__(self, objects: Objects) -> None:
        self.root, self._objects = objects.root, objects
        self._inside, self._dot_git = locate(self.root, ""), locate(self.root, ".git")

    def entries_in(self, folder: str) -> Mapping[str, TreeEntry]:
        raise NotImplementedError

    def entry(self, location: str) -> TreeEntry | None:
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
            data = self._object(entry.hash, location)
            if entry.mode != SYMLINK_MODE:
                return data
            location = os.path.normpath(os.path.join(folder_of(location), os.fsdecode(data)))
        return None

    def _object(self, name: str, location: str) -> bytes:
        data = self._objects.read(name)
        if data is None:
            raise GitError(f"{relative_name(location, self.root)}: git does not have its object {name}")
        return data

    def _holds(self, location: str) -> bool:
        return location.startswith(self._inside) and location != self._dot_git


class CommitTree(GitTree):
    """Reads a folder when it is first asked about, so its cost does not grow with the tree."""

    def __init__(self, objects: Objects, revision: str) -> None:
        """`revision` is the full hash of a commit or a tree."""
        super().__init__(objects)
        self._revision = revision
        self._record = re.compile(rb"(?s)(\d+) ([^\0]*)\0(.{%d})" % (len(revision) // 2))
        self._folders: dict[str, Mapping[str, TreeEntry]] = {}

    def entries_in(self, folder: str) -> Mapping[str, TreeEntry]:
        pending = [folder]
        while pending[-1] not in self._folders and pending[-1] != self.root:
            pending.append(folder_of(pending[-1]))
        for each in reversed(pending):
            if each not in self._folders:
                self._folders[each] = self._read_folder(each)
        return self._folders[folder]

    def _read_folder(self, folder: str) -> Mapping[str, TreeEntry]:
        is_root = folder == self.root
        entry = TreeEntry(FOLDER_MODE, self._revision + "^{tree}") if is_root else self.entry(folder)
        if entry is None or entry.mode != FOLDER_MODE:
            return {}
        records = self._record.findall(self._object(entry.hash, folder))
        return {os.fsdecode(name): TreeEntry(mode.decode(), raw.hex()) for mode, name, raw in records}
