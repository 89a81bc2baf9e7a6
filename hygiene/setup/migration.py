"""Moves the old checks of some runners into the one settings file that governs them."""

import posixpath
from collections.abc import Iterable, Sequence

from hygiene.files.listing import Listing
from hygiene.files.paths import relative_name
from hygiene.files.target import Target
from hygiene.rules.registry import SUPPRESSION_RULES
from hygiene.settings.model import Settings
from hygiene.settings.policy import policy_for
from hygiene.setup import toml_items
from hygiene.setup.document import Document
from hygiene.setup.hooks.config import HookConfig
from hygiene.setup.layout import vendored_folder
from hygiene.setup.lintrunner.config import LintrunnerFile
from hygiene.setup.origin import Origin
from hygiene.setup.rehearsal import Rehearsal
from hygiene.setup.settings_file import SettingsFile

_MAX_LISTED = 5


class Migration:
    def __init__(
        self, settings: Settings, root: str, paths: Sequence[str], origin: Origin | None, notes: list[str]
    ) -> None:
        """`paths` are the runners' configuration files."""
        self._notes, self._origin = notes, origin
        self.settings = SettingsFile(settings, root, notes)
        self.lintrunners: list[LintrunnerFile] = []
        self.hook_configs: list[HookConfig] = []
        # The settings come first: no entry may go before its rule is in place.
        self.documents = [self.settings.document, *(Document(path, root) for path in paths)]
        for document in self.documents[1:]:
            if document.path.endswith(".lintrunner.toml"):
                self.lintrunners.append(LintrunnerFile(document, self.settings, notes))
            else:
                self.hook_configs.append(HookConfig(document, self.settings, origin, notes))
        self._running = self._already_running()

    def _already_running(self) -> set[str] | None:
        """The rules that every entry and hook of ours ran before. None if there were none."""
        by_runner = [each.running for each in self.lintrunners if each.running is not None]
        if any(each.had_ours for each in self.hook_configs):
            by_runner.append({rule.name for rule in self.settings.selected()})
        return set.intersection(*by_runner) if by_runner else None

    @property
    def adds_runner(self) -> bool:
        """Whether an entry or a hook of ours goes into a file that had none."""
        new_entry = any(each.running is None for each in self.lintrunners)
        return new_entry or any(each.document.is_changed and not each.had_ours for each in self.hook_configs)

    def edit(self) -> None:
        for lintrunner in self.lintrunners:
            lintrunner.migrate()
        for config in self.hook_configs:
            self._migrate_hooks(config)
        if self._running:
            self._running -= self.settings.reconfigured
        self.settings.finish(self._running)
        for lintrunner in self.lintrunners:
            lintrunner.add_ours(self._origin)
        for config in self.hook_configs:
            config.add_ours()

    def _migrate_hooks(self, config: HookConfig) -> None:
        """Its top-level `exclude` becomes ours, unless that would hide files from rules of another source."""
        inherited = dict(config.shared)
        is_sole_source = not (self.settings.carried or self.settings.before.path or self.hook_configs[1:])
        if is_sole_source and "exclude-regex" in inherited:
            self.settings.text.set("exclude-regex", inherited.pop("exclude-regex"))
        config.migrate(inherited)

    def check(self, listing: Listing, governed: Sequence[Target]) -> None:
        """`governed` are the tracked files that these settings are nearest to."""
        rules = {rule.name for rule in self.settings.selected()}
        if self._running is not None:
            rules = (rules if self.adds_runner else set(self.settings.carried_rules)) - self._running
        planned = self.settings.text.parsed()
        # What only the new settings exclude, the hooks' configuration excluded before.
        locations = [
            target.location
            for target in governed
            if not planned.excludes(target.location) or self.settings.before.excludes(target.location)
        ]
        rehearsal = Rehearsal(self.settings, listing, rules)
        if any(each.entries for each in self.lintrunners) or any(each.hooks for each in self.hook_configs):
            self._notes += rehearsal.keep_green(locations, self.documents)
        else:
            self._notes += rehearsal.only_tell(locations)
        read = [each for each in locations if each not in listing.skips and not planned.excludes(each)]
        self._offer_to_exclude(planned, map(listing.target, read))

    def _offer_to_exclude(self, planned: Settings, targets: Iterable[Target]) -> None:
        rules = {rule.name for rule in self.settings.selected()} - {rule.name for rule in SUPPRESSION_RULES}
        folders: dict[str, None] = {}
        for target in targets:
            folder = vendored_folder(relative_name(target.location, planned.folder))
            if folder and folder not in folders and not rules.issubset(policy_for(target, planned).off):
                folders[folder] = None
        if folders:
            anchored = [f"/{folder}/" for folder in folders]
            anywhere = sorted({f"{posixpath.basename(folder)}/" for folder in folders})
            patterns = toml_items.item(anywhere if len(folders) > _MAX_LISTED else anchored).as_string()
            self._notes.append(
                f"Some folders look like other projects' code, and are checked. To leave them alone, "
                f"write in {self.settings.document.name}:\nexclude = {patterns}"
            )
