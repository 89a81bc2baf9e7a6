"""Adds up what a run shows about its baselines: for the summary, and for writing them anew."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from hygiene.core.report import AgainstBaseline, Report
from hygiene.files.paths import locate, relative_name
from hygiene.lint.baseline.file import Baseline, Entries, rule_of
from hygiene.lint.run import Run
from hygiene.rules.registry import RULES
from hygiene.settings.model import Settings


class Ledger:
    def __init__(self, run: Run, baselines: Sequence[tuple[Settings, Baseline]]) -> None:
        self._run, self._baselines = run, baselines
        self._seen: dict[str, list[tuple[str, AgainstBaseline]]] = defaultdict(list)
        """By the folder of a baseline: each file's location, and what became of its entries."""
        self._failed: set[str] = set()

    def add(self, report: Report) -> None:
        if report.error:
            self._failed.add(report.location)
        elif report.baseline:
            folder = self._run.linters.settings_of(report.location).folder
            self._seen[folder].append((report.location, report.baseline))

    @property
    def recorded(self) -> int:
        return sum(each.recorded for files in self._seen.values() for _, each in files)

    def count_stale(self) -> int:
        stale = sum(sum(each.stale.values()) for files in self._seen.values() for _, each in files)
        for settings, baseline in self._baselines:
            stale += sum(entries.total() for _, entries in self._wholly_stale(settings, baseline))
        return stale

    def updated(self, only_prune: bool) -> Iterator[tuple[Baseline, dict[str, Entries]]]:
        """Each baseline, and what it should hold now. What the run did not look at stays."""
        for settings, baseline in self._baselines:
            files = {name: baseline.entries(name) for name in baseline.names}
            for name, entries in self._wholly_stale(settings, baseline):
                files[name] -= entries
            kept: dict[str, Entries] = {}
            for location, outcome in self._seen[baseline.folder]:
                entries = baseline.entries(outcome.name) - Counter(outcome.stale) + Counter(outcome.new)
                name = relative_name(location, baseline.folder)
                if not only_prune:
                    files.pop(outcome.name, None)
                    files[name] = entries
                else:  # without git's word, two files can take after one that is gone
                    files[outcome.name] = kept[outcome.name] = entries | kept.get(outcome.name, Counter())
            yield baseline, files

    def _wholly_stale(self, settings: Settings, baseline: Baseline) -> Iterator[tuple[str, Entries]]:
        """The files that are now clean, excluded or gone, with the entries that the run can speak for."""
        listing, linters = self._run.listing, self._run.linters
        unseen = set(baseline.names).difference(each.name for _, each in self._seen[baseline.folder])
        listed = set(listing.locations) if unseen else ()
        running = {rule.name for rule in linters.rules_of(settings)}
        idle = {*RULES, *(rule.name for rule in settings.grep_rules)} - running
        for name in unseen:
            location = locate(baseline.folder, name)
            if location in listed:
                is_stale = location not in self._failed
            else:  # a file that failed may be this one, renamed
                is_stale = listing.is_all_tracked and not self._failed and name in baseline.orphans
            if is_stale:
                entries = baseline.entries(name).items()
                yield name, Counter({key: count for key, count in entries if rule_of(key) not in idle})
