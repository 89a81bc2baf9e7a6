"""What a run is to do, and the linter that follows from that for each folder."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from hygiene.core.errors import HygieneError
from hygiene.files.entries import Entries
from hygiene.files.listing import Listing
from hygiene.files.paths import folder_of, locate
from hygiene.files.tree import judged
from hygiene.lint.mode import Mode
from hygiene.rules.rule import Reach, Rule
from hygiene.rules.selection import Selection, expand, select_rules
from hygiene.settings.model import BASELINE_NAME, Settings
from hygiene.settings.tree import SettingsTree

if TYPE_CHECKING:
    from hygiene.lint.baseline.file import Baseline
    from hygiene.lint.pipeline import Linter


class Job(NamedTuple):
    mode: Mode
    selection: Selection = Selection()
    """From the command line, over that of each settings file."""
    unsafe: bool = False
    excerpts: bool = False
    verbose: bool = False
    among: Collection[str] | None = None
    """Of the selected rules, run only these."""
    only: Sequence[Rule] = ()
    """Rules to run in place of any that are selected."""
    uses_baseline: bool = True
    strict: bool = False
    hides_warnings: bool = False
    """Neither report nor fix what does not fail the run."""
    keeps_edits: bool = False


class Linters:
    def __init__(self, job: Job, listing: Listing) -> None:
        self.tree = SettingsTree(listing.root)
        self._job, self._listing = job, listing
        self._by_path: dict[str | None, Linter] = {}
        self._baselines: dict[str, Baseline | str | None] = {}
        """By folder. A text says why the file there cannot be read."""
        self.entries: Entries | None = None

    def of(self, settings: Settings) -> "Linter":
        if settings.path not in self._by_path:
            from hygiene.lint.pipeline import Linter  # a run that the cache answers has no need of it

            rules, baseline = self._select(settings), self.baseline_of(settings)
            self._by_path[settings.path] = Linter(settings, rules, self._job, self.entries, baseline)
        return self._by_path[settings.path]

    def rules(self) -> list[Rule]:
        """Those of all settings that govern a file of the run."""
        return list(
            {rule.name: rule for each in self._all_settings() for rule in self.rules_of(each)}.values()
        )

    def settings_of(self, location: str) -> Settings:
        return self.tree.scope(folder_of(location)).settings

    def check_before_starting(self) -> Settings:
        """The working directory's settings. Raises if they are broken, or if none know a rule's name."""
        settings = self.tree.nearest(self._listing.cwd)
        try:
            expand(self._job.selection.names, settings.grep_rules)
        except HygieneError:
            everywhere = [rule for each in (settings, *self._all_settings()) for rule in each.grep_rules]
            expand(self._job.selection.names, everywhere)
        self._select(settings)
        self.baseline_of(settings)
        return settings

    def baseline_of(self, settings: Settings) -> "Baseline | None":
        folder = settings.folder
        if folder not in self._baselines:
            self._baselines[folder] = self._read_baseline(folder)
        baseline = self._baselines[folder]
        if isinstance(baseline, str):
            raise HygieneError(baseline)
        return baseline

    def _read_baseline(self, folder: str) -> "Baseline | str | None":
        job = self._job
        if job.only or not job.uses_baseline:
            return None
        if job.mode is not Mode.RECORD and not judged().has(locate(folder, BASELINE_NAME)):
            return None
        from hygiene.lint.baseline.file import Baseline

        try:
            return Baseline.load(folder)
        except HygieneError as error:
            return str(error)

    def baselines(self, locations: Iterable[str]) -> list[tuple[Settings, "Baseline"]]:
        """Those that govern these files."""
        found = []
        for settings in {each.folder: each for each in map(self.settings_of, locations)}.values():
            with suppress(HygieneError):  # each of its files has reported this
                if baseline := self.baseline_of(settings):
                    found.append((settings, baseline))
        return found

    def rules_of(self, settings: Settings) -> Sequence[Rule]:
        job = self._job
        rules = job.only or select_rules(settings.grep_rules, settings.selection, job.selection)
        return rules if job.among is None else [rule for rule in rules if rule.name in job.among]

    def _select(self, settings: Settings) -> Sequence[Rule]:
        """Also makes `entries`, if one of the rules needs them."""
        rules = self.rules_of(settings)
        if not self.entries and any(rule.reach is Reach.EVERY_PATH for rule in rules):
            self.entries = Entries(self._listing)
        return rules

    def _all_settings(self) -> list[Settings]:
        config_folders = sorted({target.folder.config_folder for target in self._listing})
        return [self.tree.scope(folder).settings for folder in config_folders]
