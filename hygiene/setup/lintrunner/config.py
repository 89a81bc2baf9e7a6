"""Edits one `.lintrunner.toml`: deletes the entries that our rules replace, and adds ours."""

import os
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import tomlkit
from tomlkit.items import AoT

from hygiene.core.errors import HygieneError
from hygiene.files.paths import relative_name
from hygiene.settings.table import Table
from hygiene.setup import toml_items
from hygiene.setup.carried import Stays
from hygiene.setup.document import Document
from hygiene.setup.lintrunner.command import LAUNCHER, is_ours, launcher_text
from hygiene.setup.lintrunner.entry_text import EntryText, entry_texts, without
from hygiene.setup.lintrunner.old_entries import ADAPTER, Place, carry_entry
from hygiene.setup.lintrunner.own_entries import OwnEntries, Retired
from hygiene.setup.origin import Origin
from hygiene.setup.project import Project
from hygiene.setup.settings_file import SettingsFile


class LintrunnerConfig:
    def __init__(self, document: Document, settings: SettingsFile, project: Project) -> None:
        self.document, self._settings, self._project = document, settings, project
        self.retired: list[Retired] = []
        self.scripts: list[str] = []
        """The locations of the adapters that the retired entries ran."""
        try:
            parsed = toml_items.parse(document.text)
            if not isinstance(parsed.get("linter", tomlkit.aot()), AoT):
                raise HygieneError("write each linter as a `[[linter]]` table")
            self._tables: Sequence[Any] = parsed.get("linter", ())
            folder = os.path.dirname(document.path)
            is_confined = parsed.unwrap().get("only_lint_under_config_dir") is True
            self._place = Place(
                folder, relative_name(folder, settings.folder), is_confined, settings.document.path
            )
            self.entries = [Table(table.unwrap(), "linter") for table in self._tables]
            self.own = OwnEntries(self.entries, settings)
        except HygieneError as error:
            raise HygieneError(f"{document.name}: {error}") from None

    def migrate(self) -> None:
        texts = entry_texts(self.document.text, self._tables)
        gone = [
            text for entry, text in zip(self.entries, texts, strict=True) if text and self._carry(entry, text)
        ]
        for text in reversed(gone):
            self.document.text = without(self.document.text, text)
        self._name_lost_installers()

    def _carry(self, entry: Table, text: EntryText) -> bool:
        code, command = entry.required("code"), entry.strings("command")
        try:
            carried = (
                None if is_ours(command) else carry_entry(entry, text.comments, self._place, self._project)
            )
            if not carried:
                return False
            if not self.own.can_take_more:
                raise Stays("it is not plain which of this file's entries of hygiene is meant to run it")
            self._settings.require_room(carried)
        except Stays as reason:
            self._project.notes.append(f"{code} stays where it is: {reason}.")
            return False
        except HygieneError as error:
            self._project.notes.append(f"{code} is broken, and stays where it is: {error}")
            return False
        self.retired.append(Retired(code, self._settings.add(carried), entry.flag("is_formatter")))
        self.scripts += [os.path.join(self._place.location, word) for word in command if ADAPTER.search(word)]
        return True

    def _name_lost_installers(self) -> None:
        retired = {each.code for each in self.retired}
        installers = {entry.required("code"): entry.strings("init_command") for entry in self.entries}
        remaining = {words for code, words in installers.items() if code not in retired}
        for code, words in installers.items():
            if words and words not in remaining:
                self._project.notes.append(
                    f"`lintrunner init` no longer runs that of {code}: {' '.join(words)}"
                )

    def add_ours(self, usage: Mapping[str, Hashable], origin: Origin | None) -> None:
        self.document.text = self.own.written_into(self.document.text, self.retired, usage, origin)
        self._project.notes += self.own.notes
        if self.own.needs_launcher:
            script = self._project.open(os.path.join(self._place.location, LAUNCHER))
            script.text = script.text or launcher_text()
