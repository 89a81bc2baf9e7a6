"""Lints the files of a listing, on one core or on all, and gives their reports in order."""

from collections import Counter
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any, NamedTuple

from hygiene.core.errors import HygieneError, describe_failure
from hygiene.core.report import Report
from hygiene.files.git.index import UNMERGED
from hygiene.files.listing import Listing
from hygiene.files.target import Target
from hygiene.lint.job import Job, Linters
from hygiene.lint.parallel import spread_batches
from hygiene.settings.tree import Scope

if TYPE_CHECKING:
    from hygiene.lint.cache import Cache
    from hygiene.lint.pipeline import Linter

_FILES_A_PROCESS = 150  # fewer do not pay for starting one
_EXCLUDED = "excluded in the settings"


class _Batch(NamedTuple):
    reports: list[Report]
    learnt: dict[int, Any]
    """For the cache."""


class Run:
    def __init__(self, job: Job, listing: Listing, cache: "Cache | None" = None) -> None:
        self.job, self.listing, self._cache = job, listing, cache
        self.linters = Linters(job, listing)
        self._by_config_folder: dict[str, tuple[Linter, Scope]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Run, (self.job, self.listing, self._cache)  # a spawned worker loads its own rules

    def reports(self, jobs: int | None) -> Generator[Report, None, None]:
        if not self._cache:
            self._enter(self.listing.cwd)  # what is loaded before a fork is loaded once
        batches = spread_batches(self._lint_batch, self.listing.locations, jobs, _FILES_A_PROCESS, self._lost)
        with closing(batches):
            for reports, learnt in batches:
                if self._cache:
                    self._cache.remember(learnt)
                yield from reports
        if self._cache:
            self._cache.save()

    def lint(self, target: Target, data: bytes | None = None) -> Report | None:
        """Never raises: whatever goes wrong is this file's error, and the run goes on.

        `data` stands in for the file on disk. None is the report on a clean file.
        """
        location, folder, listing = target.location, target.folder, self.listing
        if location in listing.errors:
            return Report(target.path, error=listing.errors[location], location=location)
        try:
            linter, scope = self._by_config_folder.get(folder.config_folder) or self._enter(
                folder.config_folder
            )
            if scope.excluding and location not in listing.named and scope.excludes(location):
                report: Report | None = Report(target.path, skipped=_EXCLUDED)
            elif scope.error:
                raise HygieneError(f"not checked: {scope.error}")
            elif data is not None:
                report = linter.lint_data(target, data)
            elif skip := folder.skip or listing.skips.get(location):
                report = (
                    linter.lint_unmerged(target) if skip == UNMERGED else linter.lint_data(target, b"", skip)
                )
            else:
                report = linter.lint_file(target)
            if warnings := scope.settings.warnings:
                report = report or Report(target.path)
                report = report._replace(warnings=[*warnings, *report.warnings])
        except Exception as error:
            report = Report(target.path, error=describe_failure(error))
        return report and report._replace(location=location)

    def _enter(self, config_folder: str) -> tuple["Linter", Scope]:
        scope = self.linters.tree.scope(config_folder)
        self._by_config_folder[config_folder] = self.linters.of(scope.settings), scope
        return self._by_config_folder[config_folder]

    def _lint_batch(self, locations: Sequence[str]) -> _Batch:
        if not self._cache:
            return _Batch(self._fold(map(self.lint, map(self.listing.target, locations))), {})
        reports = self._fold(self._cache.reports(locations, self.lint))
        learnt = self._cache.take_learnt()
        # A folder's own settings may have selected a rule about paths, of which the keys know nothing.
        return _Batch(reports, learnt if self._cache.knows_entries or not self.linters.entries else {})

    def _fold(self, reports: Iterable[Report | None]) -> list[Report]:
        """Only counts travel for the files of which there is nothing to show."""
        shown = []
        clean = 0
        skipped: Counter[str] = Counter()
        for report in reports:
            if report is None:
                clean += 1
            elif (
                report.findings
                or report.fixed
                or report.error
                or report.warnings
                or report.kept
                or report.baseline
                or (self.job.verbose and (report.notes or report.skipped))
            ):
                shown.append(report)
            elif report.skipped:
                skipped[report.skipped] += 1
            else:
                clean += 1
        counts = [Report("", skipped=reason, files=count) for reason, count in skipped.items()]
        return [*shown, *counts, Report("", files=clean)]

    def _lost(self, location: str, error: str) -> _Batch:
        return _Batch([Report(self.listing.target(location).path, error=error, location=location)], {})
