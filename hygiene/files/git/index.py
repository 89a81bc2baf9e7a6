"""git's index: the tracked files, with their modes, blobs and flags."""

import os
from collections.abc import Collection
from typing import NamedTuple

from hygiene.core.lazy import lazy
from hygiene.files import git
from hygiene.files.memos import tree_memo

UNMERGED = "unmerged"

_MAX_PATHSPECS = 50
_SKIPPED_MODES = {git.SYMLINK_MODE: "symlink", git.SUBMODULE_MODE: "submodule"}
_LIST = ("ls-files", "-v", "--stage", "-z", "--")
# A record is "TAG MODE BLOB STAGE<tab>NAME". Large trees have too many to split them all.
_USUAL_START = "H 100"  # merged, without flags, and a plain file
_MODE = slice(2, 8)

_asked_ahead: dict[str, git.Running] = {}
_whole: dict[str, "Index"] = tree_memo.table()


class IndexEntry(NamedTuple):
    mode: str
    hash: str
    skip_worktree: bool = False
    assume_unchanged: bool = False

    @property
    def is_flagged(self) -> bool:
        return self.skip_worktree or self.assume_unchanged


def ask_ahead(root: str) -> None:
    """Lets git read its index on another core, while we load what will use it."""
    if git.can_ask(root) and root not in _asked_ahead:
        _asked_ahead[root] = git.Running(root, *_LIST)


def read_index(root: str, among: Collection[str] = ()) -> "Index":
    """With `among`, it may know of no other files."""
    if root not in _whole:
        if 0 < len(among) <= _MAX_PATHSPECS and root not in _asked_ahead:
            return Index(git.Running(root, *_LIST, *among).records(), is_whole=False)
        _whole[root] = Index((_asked_ahead.pop(root, None) or git.Running(root, *_LIST)).records())
    return _whole[root]


def read_other_index(root: str, file: str) -> "Index":
    return Index(git.Running(root, *_LIST, env={"GIT_INDEX_FILE": file}).records())


class Index:
    def __init__(self, records: list[str], is_whole: bool = True) -> None:
        self._records, self.is_whole = records, is_whole
        self._name_at = name_at = records[0].index("\t") + 1 if records else 0
        self.skips: dict[str, str] = {}
        """What is no plain file, or has several versions."""
        self.flagged: set[str] = set()
        """The files whose working copy git does not look at: skip-worktree and assume-unchanged."""
        for record in [each for each in records if not each.startswith(_USUAL_START)]:
            tag, name = record[0], record[name_at:]
            if tag in "Mm":
                self.skips[name] = UNMERGED
            elif record[_MODE] in _SKIPPED_MODES:
                self.skips[name] = _SKIPPED_MODES[record[_MODE]]
            if tag in "Ssh":
                self.flagged.add(name)
        if UNMERGED in self.skips.values():
            self._records = list(self._by_name.values())

    @property
    def file_count(self) -> int:
        return len(self._records)

    def names(self, prefix: str = "") -> list[str]:
        name_at = self._name_at
        return [prefix + record[name_at:] for record in self._records]

    def entry(self, name: str) -> IndexEntry:
        return _entry(self._by_name[name])

    def entries_in(self, prefix: str) -> dict[str, IndexEntry]:
        """The files and folders of one folder, by base name. It takes no longer in a large tree."""
        entries: dict[str, IndexEntry] = {}
        records, position = self._records, self._first_from(prefix)
        while position < len(records) and (record := records[position]).startswith(prefix, self._name_at):
            base, slash, _ = record[self._name_at + len(prefix) :].partition("/")
            if slash:
                entries[base] = IndexEntry(git.FOLDER_MODE, "")
                position = self._first_from(f"{prefix}{base}0")  # `0` is the character after `/`
            else:
                entries[base] = _entry(record)
                position += 1
        return entries

    def left_out(self) -> "Index":
        """The part that a sparse checkout does not put on the disk."""
        return Index([record for record in self._records if record[0] in "Ss"], is_whole=False)

    @lazy
    def executables(self) -> frozenset[str]:
        return frozenset(record[self._name_at :] for record in self._records if record[_MODE] == "100755")

    def __contains__(self, name: str) -> bool:
        return name in self._by_name

    @lazy
    def _by_name(self) -> dict[str, str]:
        name_at = self._name_at
        return {record[name_at:]: record for record in self._records}

    def _first_from(self, name: str) -> int:
        from bisect import bisect_left

        name_at = self._name_at
        return bisect_left(self._records, os.fsencode(name), key=lambda each: os.fsencode(each[name_at:]))


def _entry(record: str) -> IndexEntry:
    tag, mode, blob, _ = record.split(" ", 3)
    return IndexEntry(mode, blob, skip_worktree=tag in "Ss", assume_unchanged=tag.islower())
