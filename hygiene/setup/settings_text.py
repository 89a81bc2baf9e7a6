"""Edits to the keys of a settings file."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from tomlkit.items import AoT, Array, InlineTable, Table

from hygiene.core.errors import HygieneError
from hygiene.settings.load import parse_toml
from hygiene.settings.model import Settings
from hygiene.settings.parse import parse_settings
from hygiene.setup import toml_items
from hygiene.setup.document import Document
from hygiene.setup.toml_items import Comments

Values = Mapping[str, Any]


class SettingsText:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._top = ("tool", "hygiene") if document.path.endswith("pyproject.toml") else ()

    def values(self) -> Any:
        return _below(parse_toml(self._document.text, self._document.path), self._top)

    def parsed(self) -> Settings:
        return parse_settings(self.values(), self._document.path)

    def set(self, key: str, value: object) -> None:
        with self._editing() as table:
            table[key] = toml_items.item(value)

    def extend(self, key: str, names: Sequence[str]) -> None:
        present = self.values().get(key)
        if names and not present:
            self.set(key, names)
        elif names:
            with self._editing() as table:
                table[key].extend(toml_items.item(name) for name in names if name not in present)

    def drop_from(self, key: str, names: Collection[str]) -> None:
        for name in self.values().get(key, ()):
            if name in names:
                with self._editing() as table:
                    table[key].remove(name)

    def ignore_in(self, name: str, rules: Sequence[str]) -> None:
        """Switch these rules off for one file."""
        key, pattern = "per-file-ignores", "/" + re.sub(r"[\\*?\[]| $", r"\\\g<0>", name)
        if key not in self.values():
            self._append(key, value=toml_items.table({pattern: rules}, {}))
            return
        with self._editing() as table:
            table[key][pattern] = toml_items.item([*table[key].get(pattern, ()), *rules])

    def add_table(self, key: str, values: Values, comments: Comments) -> None:
        """To an array of tables."""
        with self._editing() as table:
            if isinstance(table.get(key), Array):
                table[key].append(toml_items.inline(values))
                return
        self._append(key, value=toml_items.array_of(toml_items.table(values, comments)))

    def add_alternatives(self, key: str, name: str, tables: Sequence[Values], comments: Comments) -> None:
        """Under `key.name`, which holds one table or an array of them."""
        with self._editing() as table:
            parent = table.get(key, {})
            present = parent.get(name, [])
            known = list(present) if isinstance(present, list) else [present]
            if isinstance(parent, InlineTable) or isinstance(present, InlineTable | Array):
                parent[name] = toml_items.item([*known, *map(toml_items.inline, tables)])
                return
            if known and not isinstance(present, AoT):
                parent[name] = toml_items.array_of(*known)
        made = [
            toml_items.table(each, {**comments, (): ()} if index else comments)
            for index, each in enumerate(tables)
        ]
        self._append(key, name, value=toml_items.array_of(*made) if known or made[1:] else made[0])

    def has(self, comment: str) -> bool:
        return f"{comment.strip()}\n" in self._document.text

    def add_comment(self, lines: Sequence[str]) -> None:
        self._document.text = toml_items.with_paragraph(self._document.text, "\n".join(lines) + "\n")

    def _append(self, *keys: str, value: Table | Any) -> None:
        self._document.text = toml_items.appended(self._document.text, *self._top, *keys, value=value)
        self._require_valid()

    @contextmanager
    def _editing(self) -> Iterator[Any]:
        parsed = toml_items.parse(self._document.text)
        yield _below(parsed, self._top)
        self._document.text = toml_items.rewritten(self._document.text, parsed)
        self._require_valid()

    def _require_valid(self) -> None:
        try:
            self.values()
        except HygieneError:
            where = f"`[{'.'.join(self._top)}]` and its tables" if self._top else "its tables"
            problem = f"{self._document.name}: cannot be edited; write {where} under headers of their own"
            raise HygieneError(problem) from None


def _below(table: Any, keys: Sequence[str]) -> Any:
    for key in keys:
        table = table[key]
    return table
