"""Which settings govern a folder: those nearest above it, and the `exclude` of every outer file too."""

import os
from typing import NamedTuple

from hygiene.core.errors import HygieneError
from hygiene.files.paths import folder_of, locate, repository_of, working_root
from hygiene.settings.load import settings_in
from hygiene.settings.model import Settings


class Scope(NamedTuple):
    settings: Settings
    excluding: tuple[Settings, ...] = ()
    """All settings files from the top down to here."""
    error: str | None = None
    """Why one of those cannot be read."""

    def excludes(self, location: str) -> bool:
        return any(settings.excludes(location) for settings in self.excluding)


class SettingsTree:
    def __init__(self, root: str) -> None:
        """`root` is that of the run. A repository inside it, such as a submodule, is under its settings."""
        self._root = root
        self._inside = locate(root, "") if repository_of(root) else None
        self._scopes: dict[str, Scope] = {}

    def nearest(self, folder: str) -> Settings:
        scope = self.scope(folder)
        if scope.error:
            raise HygieneError(scope.error)
        return scope.settings

    def assume(self, settings: Settings) -> None:
        """Take these in place of what their folder holds. Call it before asking about any folder below."""
        outer = [each for each in self.scope(settings.folder).excluding if each.folder != settings.folder]
        self._scopes[settings.folder] = Scope(settings, (*outer, settings))

    def scope(self, folder: str) -> Scope:
        pending: list[str] = []
        outer = self._scopes.get(folder)
        while outer is None:
            pending.append(folder)
            if self._is_top(folder):
                outer = self._above(folder)
            else:
                folder = folder_of(folder)
                outer = self._scopes.get(folder)
        for each in reversed(pending):
            outer = self._scopes[each] = _extended(outer, each)
        return outer

    def _is_top(self, folder: str) -> bool:
        if self._inside and folder.startswith(self._inside):
            return False
        if repository_of(folder):
            return repository_of(folder) == folder
        # There is no file for all of a user's projects.
        return folder_of(folder) in (folder, os.path.expanduser("~"))

    def _above(self, top: str) -> Scope:
        if self._inside and not repository_of(top):
            # A file outside every project, such as an editor's copy, follows the project that we run in.
            return Scope(self.scope(self._root).settings)
        return Scope(Settings(top if repository_of(top) else self._root))


def _extended(outer: Scope, folder: str) -> Scope:
    try:
        settings = settings_in(folder)
    except HygieneError as error:
        return outer._replace(error=str(error))
    return Scope(settings, (*outer.excluding, settings), outer.error) if settings else outer


def load_settings() -> Settings:
    """Those of the working directory."""
    return SettingsTree(working_root()).nearest(os.getcwd())
