"""Works out every change that `hygiene init` makes, and what to tell the user."""

import os
from collections import defaultdict

from hygiene.files.discover import Request, discover
from hygiene.files.paths import locate, relative_name
from hygiene.files.target import Target
from hygiene.settings.model import Settings
from hygiene.settings.tree import SettingsTree
from hygiene.setup import layout
from hygiene.setup.mentions import LINTRUNNER, PRE_COMMIT, mentions
from hygiene.setup.migration import Migration
from hygiene.setup.origin import Origin

_NO_RUNNER = (
    "This repository has neither lintrunner nor pre-commit, so the change offers the hook: "
    "`pre-commit install` switches it on.\nFor lintrunner instead, create an empty .lintrunner.toml first."
)
_NO_ORIGIN = (
    "This copy of hygiene did not come from git, so everyone needs `hygiene` on PATH. "
    "To have it install itself, pass `--source URL@COMMIT`."
)


class Plan:
    def __init__(self, root: str, origin: Origin | None) -> None:
        self.notes: list[str] = []
        self._root = root
        self._listing = discover(Request(everything=True))
        self._tracked = list(self._listing)
        self._tree = SettingsTree(root)
        migrations = [
            Migration(self._settings_for(folder), root, paths, origin, self.notes)
            for folder, paths in self._runners().items()
        ]
        for migration in migrations:
            migration.edit()
            if any(document.is_changed for document in migration.documents):
                migration.check(self._listing, self._governed_by(migration))
        self.documents = [each for migration in migrations for each in migration.documents if each.is_changed]
        self._name_mentions(migrations)
        if any(migration.adds_runner for migration in migrations):
            self._note_origin(origin)

    def _settings_for(self, folder: str) -> Settings:
        settings = self._tree.nearest(folder)
        is_inside = not relative_name(settings.folder, self._root).startswith("..")
        return settings if settings.path and is_inside else Settings(self._root)

    def _runners(self) -> dict[str, list[str]]:
        """Their configuration files, by the folder of the settings that govern them."""
        present = list(discover(Request((self._root,))))  # also what is not yet tracked
        paths = [*layout.lintrunner_files(self._root, present), *layout.hook_configs(self._root)]
        if not paths:
            paths = [locate(self._root, ".pre-commit-config.yaml")]
            self.notes.append(_NO_RUNNER)
        for name in layout.nested_hook_configs(present):
            self.notes.append(f"{name} stays as it is: only the hooks at the root are carried over.")
        by_folder = defaultdict(list)
        for path in paths:
            by_folder[self._settings_for(os.path.dirname(path)).folder].append(path)
        return by_folder

    def _governed_by(self, migration: Migration) -> list[Target]:
        folder = migration.settings.folder
        nearest = {target: self._tree.scope(target.folder.location).settings for target in self._tracked}
        for path in sorted({settings.path for settings in nearest.values() if settings.path}):
            if os.path.dirname(path).startswith(folder + os.sep):
                self.notes.append(
                    f"Not compared: the files that {relative_name(path, self._root)} governs. "
                    "They get its rules, and none of the carried ones, so check that folder yourself."
                )
        return [target for target, settings in nearest.items() if settings.folder == folder]

    def _name_mentions(self, migrations: list[Migration]) -> None:
        edited = {document.path: document.new for document in self.documents}
        settings = {migration.settings.document.path for migration in migrations}
        targets = [target for target in self._tracked if target.location not in settings]
        codes = {code for migration in migrations for each in migration.lintrunners for code in each.retired}
        configs = [config for migration in migrations for config in migration.hook_configs]
        ids = {name for config in configs for name in config.retired if name not in config.remaining}
        for runner, retired in ((LINTRUNNER, codes), (PRE_COMMIT, ids)):
            if lines := list(mentions(runner, retired, targets, edited)):
                self.notes += [f"Update these lines: {runner.advice}.", *(f"  {line}" for line in lines)]

    def _note_origin(self, origin: Origin | None) -> None:
        if not origin:
            self.notes.append(_NO_ORIGIN)
        elif origin.is_local:
            self.notes.append(
                f"hygiene is pinned to {origin.url}, which only this machine has. "
                "For a team, pass `--source URL@COMMIT`."
            )
        else:
            self.notes.append(f"hygiene is pinned to {origin.revision} of {origin.url}.")
