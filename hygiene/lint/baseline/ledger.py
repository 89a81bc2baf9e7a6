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
            stale += baseline.count(self._wholly_stale(baseline), but_for=self._idle_rules(settings))
        return stale

    def updated(self, only_prune: bool) -> Iterator[tuple[Baseline, dict[str, Entries]]]:
        """Each baseline, and what it should hold now. What the run did not look at stays."""
        for settings, baseline in self._baselines:
            files = {name: baseline.entries(name) for name in baseline.names}
            idle = self._idle_rules(settings)
            for name in self._wholly_stale(baseline):
                files[name] = Counter(
                    {key: count for key, count in files[name].items() if rule_of(key) in idle}
                )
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

    def _wholly_stale(self, baseline: Baseline) -> Iterator[str]:
        """The files that are now clean, excluded or gone."""
        listing = self._run.listing
        unseen = set(baseline.names).difference(each.name for _, each in self._seen[baseline.folder])
        if not listing.is_all_tracked or self._failed:  # a file that failed may be one of them, renamed
            listed = (each for each in listing.locations if each not in self._failed)
            return iter(unseen.intersection(relative_name(each, baseline.folder) for each in listed))
        locations = set(listing.locations) if unseen else ()
        return (
            name for name in unseen if locate(baseline.folder, name) in locations or baseline.is_gone(name)
        )

    def _idle_rules(self, settings: Settings) -> set[str]:
        """The run says nothing about their entries."""
        running = {rule.name for rule in self._run.linters.rules_of(settings)}
        return {*RULES, *(rule.name for rule in settings.grep_rules)} - running
