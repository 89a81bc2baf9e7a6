"""Moves the old checks of some runners into the one settings file that governs them."""

import posixpath
from collections.abc import Iterable, Sequence

from hygiene.files.paths import relative_name
from hygiene.files.target import Target
from hygiene.rules.registry import SUPPRESSION_RULES
from hygiene.settings.model import Settings
from hygiene.settings.policy import policy_for
from hygiene.setup import toml_items
from hygiene.setup.carried import HOOKS, LINTRUNNER
from hygiene.setup.hooks.config import HookConfig
from hygiene.setup.layout import LINTRUNNER_CONFIG, vendored_folder
from hygiene.setup.lintrunner.config import LintrunnerConfig
from hygiene.setup.origin import Origin
from hygiene.setup.project import Project
from hygiene.setup.rehearsal import rehearse
from hygiene.setup.settings_file import SettingsFile

_MAX_LISTED = 5


class Migration:
    def __init__(
        self, settings: Settings, paths: Sequence[str], origin: Origin | None, project: Project
    ) -> None:
        """`paths` are the runners' configuration files."""
        self._project = project
        # The settings are opened first: no entry may go before its rule is in place.
        self.settings = SettingsFile(settings, project)
        self.runners = [project.open(path) for path in paths]
        self.lintrunners: list[LintrunnerConfig] = []
        self._hook_configs: list[HookConfig] = []
        for document in self.runners:
            if document.path.endswith(LINTRUNNER_CONFIG):
                self.lintrunners.append(LintrunnerConfig(document, self.settings, project))
            else:
                self._hook_configs.append(HookConfig(document, self.settings, origin, project))
        self._running = self._already_running()

    def _already_running(self) -> set[str] | None:
        """The rules that every entry and hook of ours ran before. None if there were none."""
        by_runner = [each.own.running for each in self.lintrunners if each.own.running is not None]
        if any(each.had_ours for each in self._hook_configs):
            by_runner.append({rule.name for rule in self.settings.selected()})
        return set.intersection(*by_runner) if by_runner else None

    @property
    def adds_runner(self) -> bool:
        """Whether an entry or a hook of ours goes into a file that had none."""
        new_entry = any(each.own.running is None for each in self.lintrunners)
        return new_entry or any(each.adds_ours for each in self._hook_configs)

    def move_checks(self) -> None:
        for lintrunner in self.lintrunners:
            lintrunner.migrate()
        for config in self._hook_configs:
            self._migrate_hooks(config)
        if self._running:
            self._running -= self.settings.reconfigured
        self.settings.finish(self._running)
        for config in self._hook_configs:
            config.add_ours()
        if self.lintrunners and any(each.adds_ours for each in self._hook_configs):
            self._project.notes.append("The hook and lintrunner both run all of the rules, with their fixes.")

    def _migrate_hooks(self, config: HookConfig) -> None:
        """Its top-level `exclude` becomes ours, unless that would hide files from rules of another source."""
        inherited = dict(config.shared)
        is_sole_source = not (self.settings.carried or self.settings.before.path or self._hook_configs[1:])
        if is_sole_source and "exclude-regex" in inherited:
            self.settings.text.set("exclude-regex", inherited.pop("exclude-regex"))
        config.migrate(inherited)

    def rehearse(self, governed: Sequence[Target]) -> None:
        """`governed` are the files that these settings are nearest to."""
        project, before, planned = self._project, self.settings.before, self.settings.text.parsed()
        rules = {rule.name for rule in self.settings.selected()}
        if self._running is not None:
            rules = (rules if self.adds_runner else set(self.settings.carried_rules)) - self._running
        # What only the new settings exclude, the hooks' configuration excluded before.
        targets = [
            each for each in governed if not planned.excludes(each.location) or before.excludes(each.location)
        ]
        was_checked = any(each.entries for each in self.lintrunners) or any(
            each.hooks for each in self._hook_configs
        )
        has_ours = {LINTRUNNER: self.lintrunners, HOOKS: any(each.has_ours for each in self._hook_configs)}
        runners = [runner for runner, has in has_ours.items() if has]
        project.notes.extend(rehearse(project, self.settings, rules, targets, runners, was_checked))
        read = [each for each in targets if each.location not in project.listing.skips]
        self._offer_to_exclude(planned, (each for each in read if not planned.excludes(each.location)))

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
            self._project.notes.append(
                f"Some folders look like other projects' code, and are checked. To leave them alone, "
                f"write in {self.settings.document.name}:\nexclude = {patterns}"
            )
