"""Writes the carried rules into `hygiene.toml` or `pyproject.toml`."""

import os
import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from hygiene import __version__
from hygiene.rules.registry import GROUPS, RULES, SUPPRESSION_RULES
from hygiene.rules.rule import Rule
from hygiene.rules.selection import select_rules
from hygiene.settings.model import Settings
from hygiene.setup.carried import Carried, FileList, Stays
from hygiene.setup.document import Document
from hygiene.setup.settings_text import SettingsText

_NEW_SETTINGS = f"""\
# Settings for hygiene. `hygiene rule` lists the rules.
required-version = ">={__version__}"

# Files to leave alone, as gitignore patterns, such as "/third_party/".
exclude = []
"""


class SettingsFile:
    def __init__(self, before: Settings, root: str, notes: list[str]) -> None:
        self.before, self.folder, self._notes = before, before.folder, notes
        self.document = Document(before.path or os.path.join(before.folder, "hygiene.toml"), root)
        if not before.path:
            self.document.text = _NEW_SETTINGS
        self.text = SettingsText(self.document)
        self.carried: list[Carried] = []
        self.reconfigured: set[str] = set()
        """The rules that a new setting makes report other things than before."""

    @property
    def carried_rules(self) -> list[str]:
        return list(dict.fromkeys(rule for each in self.carried for rule in each.rules))

    def selected(self) -> list[Rule]:
        settings = self.text.parsed()
        return select_rules(settings.grep_rules, settings.selection)

    def require_room(self, carried: Carried) -> None:
        for key, value in carried.settings.items():
            present = self.text.values().get(key, value)
            if present != value:
                raise Stays(f"it needs `{key}` to be {value}, and the settings have {present}")

    def add(self, carried: Carried) -> tuple[str, ...]:
        """Returns the rules that stand for it."""
        for key, value in carried.settings.items():
            if key not in self.text.values():
                self.text.set(key, value)
                self.reconfigured.update(carried.rules)
        if carried.grep:
            carried = carried._replace(rules=(self._grep_rule_for(carried),))
        self.carried.append(carried)
        target = "a grep rule" if carried.grep else " and ".join(f"`{name}`" for name in carried.rules)
        self._notes.append(f"{carried.label} becomes {target}.")
        if "fix" in carried.grep:
            self._notes[-1] += ' Its replacement is marked "safe", so `hygiene fix` applies it too.'
        if carried.warning:
            self._notes.append(f"{carried.label} looks broken: {carried.warning}")
        return carried.rules

    def _grep_rule_for(self, carried: Carried) -> str:
        """Writes it, unless another runner has brought the same one. Returns its name."""
        name = re.sub(r"[^\w.-]|^\W|^(?=regex-)", "_", carried.label)
        values = {**carried.grep, **carried.files}
        present = {rule["name"]: rule for rule in self.text.values().get("grep", ())}
        while name in (*RULES, *GROUPS, *present):
            if present.get(name) == {"name": name, **values}:
                return name
            name += "_"
        self.text.add_table("grep", {"name": name, **values})
        return name

    def finish(self, running: Collection[str] | None) -> None:
        """Select the carried rules, each for its files. `running` are those that a runner already had."""
        if not self.carried:
            return
        if "required-version" not in self.text.values():
            self.text.set("required-version", f">={__version__}")
        if not self.before.path and running is None:
            self._drop_other_rules()
        self.text.drop_from("ignore", self.carried_rules)
        selected = {rule.name for rule in self.selected()}
        self.text.extend("extend-select", [name for name in self.carried_rules if name not in selected])
        for rule in self.carried_rules:
            if rule in RULES:
                lists = [each.files for each in self.carried if rule in each.rules]
                self._limit(rule, lists, rule in (running or ()))

    def _drop_other_rules(self) -> None:
        """By `ignore`, because `select` would also hold back every grep rule that is added later."""
        wanted = {*self.carried_rules, *(rule.name for rule in SUPPRESSION_RULES), *GROUPS["regex"]}
        others = [rule.name for rule in self.selected() if rule.name not in wanted]
        self.text.extend("ignore", [*others, "regex"])
        self._notes.append(
            f"Only those rules run. For more of the default rules, shorten `ignore` in {self.document.name}."
        )

    def _limit(self, rule: str, lists: Sequence[FileList], was_running: bool) -> None:
        """A rule gets every file that one of its old checks had."""
        present: Any = self.text.values().get("rule-files", {}).get(rule)
        if present is None and was_running:
            return
        known: list[Mapping[str, Any]] = [present] if isinstance(present, dict) else present or []
        new = [each for index, each in enumerate(lists) if each not in (*known, *lists[:index])]
        if {} in new:
            if not known:
                return
            new = [{"include": ["*"]}]
        if new:
            self.text.add_alternatives("rule-files", rule, tables=new)
