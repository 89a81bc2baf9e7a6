"""Remembers what became of each file, by its content. git says which content a file has."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from hygiene.core.errors import HygieneError
from hygiene.core.report import EXCLUDED, AgainstBaseline, Located, Report
from hygiene.files import git
from hygiene.files.entries import Entries
from hygiene.files.git.contents import Differences, Survey, blob_of, is_blob
from hygiene.files.git.index import read_index
from hygiene.files.listing import Listing
from hygiene.files.paths import locate, relative_name
from hygiene.files.target import Target
from hygiene.lint.cache import keys
from hygiene.lint.cache.file import CacheFile, Recap
from hygiene.lint.job import Job

_CLEAN = None
_UNKNOWN = (None,)
_MIN_CAPACITY = 2000
_MAX_FINDINGS = 200

Lint = Callable[[Target, None, Callable[[bytes], None]], Report | None]


class Known(NamedTuple):
    reports: list[Report]
    clean: int
    skipped: Counter[str]
    unknown: list[str]


class Learner(NamedTuple):
    """What a worker needs in order to make entries."""

    identities: Mapping[str, str]
    neighbours: int

    def reports(
        self, targets: Iterable[Target], lint: Lint, learnt: dict[str, Any]
    ) -> Iterator[Report | None]:
        for target in targets:
            read: list[bytes] = []
            yield (report := lint(target, None, read.append))
            identity = self.identities.get(target.location)
            if identity is None or (report and not _may_be_kept(report)):
                continue
            # A conversion, or an edit since git looked, makes the text another than its identity says.
            if is_blob(blob_of(identity), read[0]) if read else report and _needs_no_text(report):
                learnt[target.location] = self._entry(report)

    def _entry(self, report: Report | None) -> Any:
        if report is None:  # a screen does not ask for the role, so the neighbours do not matter
            return _CLEAN
        findings = [finding.flatten() for finding in report.findings]
        baseline = report.baseline and tuple(report.baseline)
        details = (findings, report.kept, baseline, report.is_unknown_format)
        return self.neighbours, report.skipped, list(report.notes), details if any(details[:3]) else None


class Cache:
    """A table holds an entry for each content.

    Beside it stands the recap of the last run over all files: the entries of those that are not clean. While
    git's index stays the same, that spares us asking about each file.
    """

    def __init__(self, root: str, survey: Survey) -> None:
        """Make it before the settings are read, so that it sees if they change meanwhile."""
        self._root, self._survey = root, survey
        self._file = file = CacheFile(os.environ.get("HYGIENE_CACHE_DIR") or git.git_folder(root) or root)
        known, file.installation = file.installation, keys.installation_key(file.installation)
        self._is_changed = file.installation != known
        self._index_key = keys.digest(survey.index_state())
        self._learnt: dict[str, Any] = {}
        self._identities: dict[str, str] = {}
        self._recap: Recap | None = None
        self._table: dict[str, Any] = {}

    @staticmethod
    def open(root: str, survey: Survey) -> "Cache | None":
        try:
            cache, tracked = Cache(root, survey), read_index(root).names()
            if differences := survey.differences():
                cache._note_surroundings(tracked, differences)
                return cache
        except HygieneError:  # the run itself names what cannot be read, if it needs that
            pass
        return None

    def _note_surroundings(self, tracked: list[str], differences: Differences) -> None:
        self._changed = [locate(self._root, name) for name in differences.changed]
        self._capacity = 2 * len(tracked) + _MIN_CAPACITY
        names = "\0".join(["", *tracked, *differences.untracked, ""])
        self._settings_files = keys.settings_files(names)
        self._settings_key = keys.settings_key(self._root, self._settings_files)
        gone = filter(None, (_missing_part(self._root, name) for name in differences.changed))
        self.learner = Learner({}, keys.digest("\0".join([names, *gone])))

    def known(self, job: Job, listing: Listing, entries: Entries | None) -> Known:
        asked = repr(job._replace(among=None if job.among is None else sorted(job.among), verbose=False))
        unsure = [*self._changed, *listing.errors]
        if entries:  # the rules about paths look at other names, and at what a link points to
            asked += repr(entries.collisions)
            unsure += listing.skips
        self._key = keys.digest(repr((self._file.installation[1], self._settings_key, asked, bool(entries))))
        state = keys.digest(repr((self._key, self._index_key, self.learner.neighbours, self._root)))
        shown = partial(relative_name, folder=listing.cwd)
        recap = self._file.recap(self._key, state) if listing.is_all_tracked else None
        if recap is None:
            others = self._look_up(listing, unsure, state)
        else:
            others = recap | dict.fromkeys(unsure, _UNKNOWN)
            others = {each: others[each] for each in sorted(others, key=shown)}
        known, clean = Known([], 0, Counter(), []), len(listing) - len(others)
        for location, entry in others.items():
            if entry[0] != self.learner.neighbours:
                known.unknown.append(location)
            elif entry[3] or job.verbose:
                known.reports.append(_rebuilt(entry, shown(location), location))
            elif entry[1]:
                known.skipped[entry[1]] += 1
            else:
                clean += 1
        self.learner = self.learner._replace(
            identities={each: self._identities[each] for each in known.unknown if each in self._identities}
        )
        return known._replace(clean=clean)

    def _look_up(self, listing: Listing, unsure: Iterable[str], state: int) -> dict[str, Any]:
        """The entries of the files that are not known to be clean."""
        identities, are_settled = self._survey.identities()
        for location in unsure:
            identities.pop(location, None)
        for location in listing.named & identities.keys():  # `exclude` does not apply to these
            identities[location] += "\0named"
        self._identities, self._table = identities, self._file.table(self._key)
        entry_of, identity_of = self._table.get, identities.get
        others = {
            each: entry
            for each in listing.locations
            if (entry := entry_of(identity_of(each, ""), _UNKNOWN)) is not _CLEAN
        }
        if listing.is_all_tracked and are_settled:
            self._recap = Recap(state, others)
        return others

    def remember(self, learnt: Mapping[str, Any]) -> None:
        self._learnt.update(learnt)

    def save(self) -> None:
        if not (self._learnt or self._is_changed or self._recap):
            return
        from hygiene.files.git.filters import filters_of

        if keys.settings_key(self._root, self._settings_files) != self._settings_key:
            return
        names = {relative_name(location, self._root): location for location in self._learnt}
        for name in filters_of(self._root, names):  # a filter can store one blob for two texts of one size
            del self._learnt[names[name]]
        if self._learnt:
            identities = self._identities
            table = self._table | {identities[location]: entry for location, entry in self._learnt.items()}
            if len(table) > self._capacity:  # today's files come last, and so stay
                current = {each: table.pop(each) for each in identities.values() if each in table}
                table |= current
            self._file.put_table(self._key, table, self._capacity)
        if self._recap:
            entries = (self._recap.entries | self._learnt).items()
            others = {location: entry for location, entry in entries if entry is not _CLEAN}
            self._file.put_recap(self._key, Recap(self._recap.state, others))
        self._file.save()


def _missing_part(root: str, name: str) -> str:
    """The highest part of a tracked path that is not there. A folder can stay when its files are deleted."""
    missing = ""
    while name and not os.path.lexists(os.path.join(root, name)):
        missing, name = name, name.rpartition("/")[0]
    return missing


def _rebuilt(entry: Any, path: str, location: str) -> Report:
    _, skipped, notes, details = entry
    findings, kept, baseline, is_unknown_format = details or ((), 0, None, False)
    return Report(
        path,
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


def _needs_no_text(report: Report) -> bool:
    return report.skipped in (EXCLUDED, "symlink", "submodule")
