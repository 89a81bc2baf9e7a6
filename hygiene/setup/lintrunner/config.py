"""Edits one `.lintrunner.toml`: retires the entries that our rules replace, and adds ours."""

import os
import re
from collections.abc import Sequence
from typing import Any

import tomlkit
from tomlkit.items import AoT

from hygiene.core.errors import HygieneError
from hygiene.files.paths import relative_name
from hygiene.settings.table import Table
from hygiene.setup import toml_items
from hygiene.setup.carried import Stays
from hygiene.setup.document import Document
from hygiene.setup.lintrunner.command import is_ours
from hygiene.setup.lintrunner.old_entries import Place, carry_entry
from hygiene.setup.lintrunner.own_entries import OwnEntries
from hygiene.setup.origin import Origin
from hygiene.setup.settings_file import SettingsFile


class LintrunnerFile:
    def __init__(self, document: Document, settings: SettingsFile, notes: list[str]) -> None:
        self.document, self._settings, self._notes = document, settings, notes
        self.retired: list[str] = []
        self._formatting: list[str] = []
        """The rules that stand for entries that were formatters."""
        try:
            parsed = toml_items.parse(document.text)
            if not isinstance(parsed.get("linter", tomlkit.aot()), AoT):
                raise HygieneError("write each linter as a `[[linter]]` table")
            self._tables: Sequence[Any] = parsed.get("linter", ())
            folder = os.path.dirname(document.path)
            is_confined = parsed.unwrap().get("only_lint_under_config_dir") is True
            self._place = Place(folder, relative_name(folder, settings.folder), is_confined)
            self.entries = [Table(table.unwrap(), "linter") for table in self._tables]
            self._own = OwnEntries(self.entries, settings)
        except HygieneError as error:
            raise HygieneError(f"{document.name}: {error}") from None

    @property
    def running(self) -> set[str] | None:
        """The rules that entries of ours ran before. None if there were no such entries."""
        return self._own.running

    def migrate(self) -> None:
        rest, pieces = self.document.text, []
        for entry, table in zip(self.entries, self._tables, strict=True):
            # tomlkit gives a table's text without its header, which is the line before.
            before, body, rest = rest.partition(table.as_string())
            if body and self._carry(entry):
                header = before.rfind("\n", 0, -1) + 1
                notice = f"# Carried over to {self._settings.document.name}:\n"
                pieces += [before[:header], notice, _commented_out(before[header:] + body)]
            else:
                pieces += [before, body]
        self.document.text = "".join(pieces) + rest

    def _carry(self, entry: Table) -> bool:
        code, command = entry.required("code"), entry.strings("command")
        try:
            carried = None if is_ours(command) else carry_entry(entry, self._place)
            if not carried:
                return False
            if not self._own.can_take_more:
                raise Stays(
                    "this file has several entries of hygiene, and any of them might be meant to run it"
                )
            self._settings.require_room(carried)
        except Stays as reason:
            self._notes.append(f"{code} stays where it is: {reason}.")
            return False
        except HygieneError as error:
            self._notes.append(f"{code} is broken, and stays where it is: {error}")
            return False
        rules = self._settings.add(carried)
        if entry.get("is_formatter", bool):
            self._formatting += rules
        self.retired.append(code)
        return True

    def add_ours(self, origin: Origin | None) -> None:
        self.document.text = self._own.written_into(self.document.text, self._formatting, origin)
        self._notes += self._own.notes


def _commented_out(text: str) -> str:
    return re.sub(r"(?m)^(?=[ \t]*[^#\s])", "# ", text)
