"""Works out every change that `hygiene init` makes, and what to tell the user."""

import os
from collections import defaultdict
from collections.abc import Sequence

from hygiene.files.discover import Request, discover
from hygiene.files.paths import locate, relative_name
from hygiene.files.target import Target
from hygiene.settings.model import Settings
from hygiene.settings.tree import SettingsTree
from hygiene.setup import follow_ups, layout, selections
from hygiene.setup.migration import Migration
from hygiene.setup.origin import Origin
from hygiene.setup.project import Project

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
        self._project = project = Project(root)
        self.notes = project.notes
        self._root = root
        self._tree = SettingsTree(root)
        migrations = [
            Migration(self._settings_for(folder), paths, origin, project)
            for folder, paths in self._runners().items()
        ]
        for migration in migrations:
            migration.move_checks()
        self._add_entries(migrations, origin)
        for package in {each.package for migration in migrations for each in migration.settings.carried}:
            if package:
                follow_ups.drop_requirement(project, package)
        for migration in migrations:
            if any(document.is_changed for document in (migration.settings.document, *migration.runners)):
                migration.rehearse(self._governed_by(migration))
        follow_ups.license_new_files(
            project, [each for migration in migrations for each in migration.runners]
        )
        follow_ups.name_ignored_files(project)
        if any(migration.adds_runner for migration in migrations):
            follow_ups.name_old_pythons(project)
            self._note_origin(origin)
        self.documents = project.changed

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

    def _add_entries(self, migrations: Sequence[Migration], origin: Origin | None) -> None:
        project = self._project
        configs = [config for migration in migrations for config in migration.lintrunners]
        for config in configs:
            codes = [each.code for each in config.retired]
            # Among several files, we cannot tell which one a line is about.
            usage = selections.usage_of_codes(project, codes, may_rename=len(configs) == 1)
            config.add_ours(usage, origin)
            selections.rename_codes(project, config.own.renamed)
            if config.own.new_installer:
                follow_ups.name_missing_installs(project, config.own.codes, config.own.new_installer)
            selections.name_stale_prose(project, [*(set(codes) - set(usage)), *config.own.renamed])
        follow_ups.delete_unused_scripts(project, [script for config in configs for script in config.scripts])

    def _governed_by(self, migration: Migration) -> list[Target]:
        """Also the new files."""
        folder, project = migration.settings.folder, self._project
        new = [project.listing.target(each.path) for each in project.changed]
        targets = {target.location: target for target in (*new, *project.tracked)}.values()
        nearest = {target: self._tree.scope(target.folder.location).settings for target in targets}
        for path in sorted({settings.path for settings in nearest.values() if settings.path}):
            if os.path.dirname(path).startswith(folder + os.sep):
                self.notes.append(
                    f"Not compared: the files that {relative_name(path, self._root)} governs. "
                    "They get its rules, and none of the carried ones, so check that folder yourself."
                )
        return [target for target, settings in nearest.items() if settings.folder == folder]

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
