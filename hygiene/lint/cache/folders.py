"""The part of a cache key that the files of one folder share."""

import os
import stat
from collections.abc import Mapping
from typing import Any, NamedTuple

from hygiene.files.listing import Listing
from hygiene.files.paths import folder_of
from hygiene.files.target import SETTINGS_NAMES
from hygiene.lint.cache.keys import digest, is_settled, stamp
from hygiene.settings.model import BASELINE_NAME


class FolderKey(NamedTuple):
    settings: int
    """Of the run, and of each settings, attributes and EditorConfig file from the root down to here."""
    neighbours: int
    """Of the names in each folder from the root down to here, which decide roles."""


class FolderKeys:
    def __init__(
        self,
        listing: Listing,
        run_key: int,
        now: int | None,
        stored: Mapping[int, Any],
        learnt: dict[int, Any],
    ) -> None:
        """Listing a folder is slow, so what that shows is kept in the cache too, under the folder's stamp."""
        self._listing, self._run_key, self._now = listing, run_key, now
        self._stored, self._learnt = stored, learnt
        self._known: dict[str, FolderKey | None] = {}

    def of(self, folder: str) -> FolderKey | None:
        """None for a folder whose results cannot be kept."""
        if folder in self._known or not self._listing.holds(folder):
            return self._known.get(folder)
        root, pending = self._listing.root, [folder]
        while pending[-1] != root and (parent := folder_of(pending[-1])) not in self._known:
            pending.append(parent)
        outer = FolderKey(self._run_key, 0) if pending[-1] == root else self._known[parent]
        for each in reversed(pending):
            outer = self._known[each] = outer and self._below(outer, each)
        return outer

    def _below(self, outer: FolderKey, folder: str) -> FolderKey | None:
        name = digest(folder)
        try:
            status = os.lstat(folder)
            key = hash((self._run_key, name, stamp(status)))
            survey = self._stored.get(key)
            if survey is None and stat.S_ISDIR(status.st_mode):
                survey = _survey(folder, self._listing.root)
                if survey and self._now and is_settled(status, self._now):
                    self._learnt[key] = survey
        except OSError:
            return None
        if survey is None:
            return None
        names, paths = survey
        stamps = _settings_stamps(paths, self._now) if paths else ()
        if stamps is None:
            return None
        return FolderKey(hash((outer.settings, name, stamps)), hash((outer.neighbours, names)))


def _survey(folder: str, root: str) -> tuple[int, tuple[str, ...]] | None:
    """A digest of the folder's names, and the files in it that hold settings. None for another repository."""
    from hygiene.settings.opt_outs import config_paths

    names = sorted(os.listdir(folder))
    present = {name.lower() for name in names}
    if ".git" in present and folder != root:
        return None
    paths = [
        *config_paths(folder, root),
        *(os.path.join(folder, name) for name in (*SETTINGS_NAMES, BASELINE_NAME)),
    ]
    if folder != root:  # the root's include some in git's folder, which come and go unseen
        paths = [path for path in paths if os.path.basename(path) in present]
    return digest("/".join(names)), tuple(paths)


def _settings_stamps(paths: tuple[str, ...], now: int | None) -> tuple[tuple[int, ...], ...] | None:
    """None while one of them is too new to be told from its next version."""
    stamps: list[tuple[int, ...]] = []
    for path in paths:
        try:
            status = os.stat(path)
        except OSError as error:
            stamps.append((error.errno or 0,))
            continue
        if now and stat.S_ISREG(status.st_mode) and not is_settled(status, now):
            return None
        stamps.append(stamp(status))
    return tuple(stamps)
