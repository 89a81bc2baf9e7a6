"""Lints the files of a listing, on one core or on all, and gives their reports in order."""

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any, NamedTuple

from hygiene.core.errors import HygieneError, describe_failure
from hygiene.core.report import EXCLUDED, Report
from hygiene.files.git.index import UNMERGED
from hygiene.files.listing import Listing
from hygiene.files.target import Target
from hygiene.lint.job import Job, Linters
from hygiene.settings.tree import Scope

if TYPE_CHECKING:
    from hygiene.lint.cache import Cache, Learner
    from hygiene.lint.pipeline import Linter

_FILES_A_PROCESS = 150  # fewer do not pay for starting one


class _Batch(NamedTuple):
    reports: list[Report]
    learnt: dict[str, Any]
    """For the cache."""


class Run:
    def __init__(self, job: Job, listing: Listing, learner: "Learner | None" = None) -> None:
        self.job, self.listing, self._learner = job, listing, learner
        self.cache: Cache | None = None
        self.linters = Linters(job, listing)
        self._by_config_folder: dict[str, tuple[Linter, Scope]] = {}
        self._cache_knows_entries = False

    def __reduce__(self) -> tuple[Any, ...]:
        """A spawned worker loads its own rules."""
        return (
            Run,
            (self.job, self.listing, self._learner),
            {"_cache_knows_entries": self._cache_knows_entries},
        )

    def reports(self, jobs: int | None) -> Generator[Report, None, None]:
        cache = self.cache
        if cache is None:
            yield from self._fresh_reports(self.listing.locations, jobs)
            return
        known = cache.known(self.job, self.listing, self.linters.entries)
        self._learner, self._cache_knows_entries = cache.learner, self.linters.entries is not None
        waiting = self._fold(known.reports, known.clean, known.skipped)[::-1]
        with closing(self._fresh_reports(known.unknown, jobs)) as fresh:
            for report in fresh:
                while waiting and waiting[-1].path < report.path:
                    yield waiting.pop()
                yield report
        yield from reversed(waiting)
        cache.save()

    def _fresh_reports(self, locations: Sequence[str], jobs: int | None) -> Generator[Report, None, None]:
        if not locations:
            return
        from hygiene.lint.parallel import spread_batches

        self._enter(self.listing.cwd)  # what is loaded before a fork is loaded once
        with closing(
            spread_batches(self._lint_batch, locations, jobs, _FILES_A_PROCESS, self._lost)
        ) as batches:
            for reports, learnt in batches:
                if self.cache:
                    self.cache.remember(learnt)
                yield from reports

    def lint(
        self, target: Target, data: bytes | None = None, on_read: Callable[[bytes], None] | None = None
    ) -> Report | None:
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
                report: Report | None = Report(target.path, skipped=EXCLUDED)
            elif scope.error:
                raise HygieneError(f"not checked: {scope.error}")
            elif data is not None:
                report = linter.lint_data(target, data)
            elif skip := folder.skip or listing.skips.get(location):
                report = (
                    linter.lint_unmerged(target) if skip == UNMERGED else linter.lint_data(target, b"", skip)
                )
            elif location in listing.left_out:
                report = linter.lint_left_out(target)
            else:
                report = linter.lint_file(target, on_read)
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
        targets = map(self.listing.target, locations)
        if not self._learner:
            return _Batch(self._fold(map(self.lint, targets), 0, Counter()), {})
        learnt: dict[str, Any] = {}
        reports = self._fold(self._learner.reports(targets, self.lint, learnt), 0, Counter())
        # A folder's own settings may have selected a rule about paths, of which the key knows nothing.
        return _Batch(reports, learnt if self._cache_knows_entries or not self.linters.entries else {})

    def _fold(self, reports: Iterable[Report | None], clean: int, skipped: Counter[str]) -> list[Report]:
        """Only counts travel for the files of which there is nothing to show."""
        shown = []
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
