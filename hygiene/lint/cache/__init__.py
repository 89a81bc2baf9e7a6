"""Remembers what became of each file, under a key that holds all that the result depends on."""

import os
import stat
from collections.abc import Callable, Iterable, Iterator
from typing import Any
from zlib import crc32

from hygiene.core.report import AgainstBaseline, Located, Report
from hygiene.files.entries import Entries
from hygiene.files.git import can_ask
from hygiene.files.listing import Listing
from hygiene.files.paths import locate, working_root
from hygiene.files.repository import git_folder
from hygiene.files.target import Target
from hygiene.lint.cache import keys
from hygiene.lint.cache.file import CacheFile, Stored
from hygiene.lint.cache.folders import FolderKey, FolderKeys
from hygiene.lint.job import Job

_MISS: Any = object()
_MIN_CAPACITY = 2000
_RUNS_KEPT = 3  # over the whole tree, such as `check`, `fix` and lintrunner
_MAX_FINDINGS = 200


class Cache:
    def __init__(self, file: CacheFile) -> None:
        """Make it before the settings are read: it trusts nothing that was written after this moment."""
        self._file = file
        self._now = file.clock()
        self._stored = Stored(0, {})
        self._learnt: dict[int, Any] = {}
        self._is_changed = False

    @staticmethod
    def open() -> "Cache | None":
        root = working_root()
        folder = git_folder(root) if can_ask(root) else None  # what git distrusts, so do we
        if folder and (moved := os.environ.get("HYGIENE_CACHE_DIR")):
            os.makedirs(folder := moved, exist_ok=True)
        is_off = os.environ.get("HYGIENE_NO_CACHE", "") not in ("", "0")
        return Cache(CacheFile(folder)) if folder and not is_off else None

    def start(self, job: Job, listing: Listing, entries: Entries | None) -> None:
        self._listing = listing
        self.knows_entries = entries is not None
        self._stored = self._file.load()
        self._special = {*listing.errors, *listing.skips}
        asked = repr(job._replace(among=None if job.among is None else sorted(job.among), verbose=False))
        if entries:
            asked += repr((sorted(entries.executables), sorted(entries.untracked), entries.collisions))
        run_key = hash((keys.installation_key(), keys.sparse_key(listing.root), keys.digest(asked)))
        self._folders = FolderKeys(listing, run_key, self._now, self._stored.entries, self._learnt)

    def reports(
        self, locations: Iterable[str], lint: Callable[[Target], Report | None]
    ) -> Iterator[Report | None]:
        """`lint` is called for the files whose report is not known."""
        listing, entries, special = self._listing, self._stored.entries, self._special
        here, named = locate(listing.cwd, ""), listing.named
        current = folder = None
        for location in locations:
            parent, _, base = location.rpartition(os.sep)
            if parent != current:
                current, folder = parent, self._folders.of(parent)
            try:
                # Each folder on the way costs the system a look-up.
                status = os.lstat(location.removeprefix(here)) if folder and location not in special else None
            except OSError:
                status = None
            if not folder or not status:
                yield lint(listing.target(location))
                continue
            # The name tells the hard links of one file apart.
            name = crc32(base.encode("utf-8", "surrogatepass"))
            key = hash((folder.settings, name, location in named, keys.stamp(status)))
            entry = entries.get(key, _MISS)
            if entry is None or entry == folder.neighbours:
                yield None
            elif isinstance(entry, tuple) and entry[0] == folder.neighbours:
                yield self._rebuild(entry, location)
            else:
                yield (report := lint(listing.target(location)))
                if self._now and stat.S_ISREG(status.st_mode) and keys.is_settled(status, self._now):
                    self._learn(key, folder, report)

    def _learn(self, key: int, folder: FolderKey, report: Report | None) -> None:
        if report is None:  # a screen does not ask for the role, so the neighbours do not matter
            self._learnt[key] = None
        elif _may_be_kept(report):
            findings = [finding.flatten() for finding in report.findings]
            facts = (
                findings,
                report.kept,
                report.skipped,
                list(report.notes),
                report.baseline and tuple(report.baseline),
            )
            entry = folder.neighbours, *facts, report.is_unknown_format
            self._learnt[key] = entry if any(facts) else folder.neighbours

    def take_learnt(self) -> dict[int, Any]:
        learnt = self._learnt.copy()
        self._learnt.clear()
        return learnt

    def remember(self, learnt: dict[int, Any]) -> None:
        self._is_changed |= bool(learnt)
        self._stored.entries.update(learnt)

    def save(self) -> None:
        if self._is_changed:
            files = self._listing.tree_size()  # pre-commit hands a large tree over in many runs
            capacity = max(self._stored.capacity, _RUNS_KEPT * files + _MIN_CAPACITY)
            self._file.save(capacity, self._stored.entries)

    def _rebuild(self, entry: Any, location: str) -> Report:
        _, findings, kept, skipped, notes, baseline, is_unknown_format = entry
        return Report(
            self._listing.target(location).path,
            list(map(Located.rebuild, findings)),
            kept=kept,
            skipped=skipped,
            notes=notes,
            is_unknown_format=is_unknown_format,
            baseline=baseline and AgainstBaseline._make(baseline),
            location=location,
        )


def _may_be_kept(report: Report) -> bool:
    # A warning names its file as seen from this run's working directory.
    is_about_this_run = report.error or report.fixed or report.warnings
    return report.is_repeatable and not is_about_this_run and len(report.findings) <= _MAX_FINDINGS
