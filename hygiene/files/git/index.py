"""git's index: the tracked files, with their modes and their staged text."""

import os
from collections.abc import Collection, Iterator, Mapping, Sequence

from hygiene.core.lazy import lazy
from hygiene.files import git
from hygiene.files.git.blobs import read_blobs

UNMERGED = "unmerged"

_MAX_PATHSPECS = 50
_BLOBS_A_COMMAND = 200
_SKIPPED_MODES = {git.SYMLINK_MODE: "symlink", git.SUBMODULE_MODE: "submodule"}
_LIST = ("ls-files", "--stage", "-z", "--")

_asked_ahead: dict[str, git.Running] = {}


def ask_ahead(root: str) -> None:
    """Lets git read its index on another core, while we load what will use it."""
    if git.can_ask(root):
        _asked_ahead[root] = git.Running(root, *_LIST)


class Index:
    def __init__(self, root: str, among: Collection[str] = ()) -> None:
        """With `among`, it may know of no other files."""
        self.root = root
        pathspecs = list(among) if len(among) <= _MAX_PATHSPECS else []
        self.is_whole = not pathspecs
        is_asked = self.is_whole and root in _asked_ahead
        listing = _asked_ahead.pop(root) if is_asked else git.Running(root, *_LIST, *pathspecs)
        # Each record is "MODE BLOB STAGE<tab>NAME", and all have their name at the same offset.
        self._records = listing.records()
        self._name_at = name_at = self._records[0].index("\t") + 1 if self._records else 0
        self.skips: dict[str, str] = {}
        """What is no plain file, or has several versions."""
        for record in [each for each in self._records if each[1] != "0" or each[name_at - 2] != "0"]:
            is_merged = record[name_at - 2] == "0"
            self.skips[record[name_at:]] = (
                _SKIPPED_MODES.get(record[:6], "submodule") if is_merged else UNMERGED
            )
        if UNMERGED in self.skips.values():
            self._records = list(self._by_name.values())

    def names(self, prefix: str = "") -> list[str]:
        name_at = self._name_at
        return [prefix + record[name_at:] for record in self._records]

    @lazy
    def _by_name(self) -> dict[str, str]:
        name_at = self._name_at
        return {record[name_at:]: record for record in self._records}

    @lazy
    def executables(self) -> frozenset[str]:
        return frozenset(record[self._name_at :] for record in self._records if record[3] == "7")

    @property
    def size(self) -> int:
        return len(self._records)

    def __contains__(self, name: str) -> bool:
        return name in self._by_name

    def read(self, names: Sequence[str]) -> Iterator[bytes]:
        """The staged text of each file."""
        for start in range(0, len(names), _BLOBS_A_COMMAND):
            chunk = names[start : start + _BLOBS_A_COMMAND]
            blobs = read_blobs(self.root, [self._by_name[name].split()[1] for name in chunk])
            for name, data in zip(chunk, blobs, strict=True):
                if data is None:
                    raise git.GitError(f"{name}: git does not have its staged text")
                yield data

    def stage(self, texts: Mapping[str, bytes]) -> None:
        """Puts these texts in the index, all or none. The files keep their modes."""
        records = []
        for name, data in texts.items():
            blob = git.run_git(self.root, "hash-object", "-w", "--no-filters", "--stdin", stdin=data)
            records.append(f"{self._by_name[name][:6]} {blob.decode().strip()}\t{name}\0")
        git.run_git(self.root, "update-index", "-z", "--index-info", stdin=os.fsencode("".join(records)))

    def refresh(self) -> None:
        """Until git has looked at a restaged file again, `git merge --abort` takes it for edited."""
        flags = ("-q", "--unmerged", "--ignore-submodules", "--refresh")
        git.run_git(self.root, "update-index", *flags, config=git.without_filters(self.root), allowed=(0, 1))
