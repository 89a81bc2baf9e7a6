"""Writes the carried rules into `hygiene.toml` or `pyproject.toml`."""

import os
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from hygiene import __version__
from hygiene.rules.registry import GROUPS, RULES
from hygiene.rules.rule import Rule
from hygiene.rules.selection import select_rules, split_names
from hygiene.settings.model import Settings
from hygiene.setup.carried import Carried, FileList, Stays, shared_lists
from hygiene.setup.project import Project
from hygiene.setup.settings_text import SettingsText
from hygiene.setup.toml_items import Comments

_NEW_SETTINGS = f"""\
# Settings for hygiene. `hygiene rule` lists the rules.
required-version = ">={__version__}"
"""


class SettingsFile:
    def __init__(self, before: Settings, project: Project) -> None:
        self.before, self.folder, self._notes = before, before.folder, project.notes
        self.document = project.open(before.path or os.path.join(before.folder, "hygiene.toml"))
        if not before.path:
            self.document.text = _NEW_SETTINGS
        self.text = SettingsText(self.document)
        self.carried: list[Carried] = []
        self.reconfigured: set[str] = set()
        """The rules that a new setting makes report other things than before."""
        self._new_grep_rules: dict[str, Carried] = {}

    @property
    def carried_rules(self) -> list[str]:
        return list(dict.fromkeys(rule for each in self.carried for rule in each.rules))

    def selected(self) -> list[Rule]:
        settings = self.text.parsed()
        return select_rules(settings.grep_rules, settings.selection)

    def require_room(self, carried: Carried) -> None:
        values = self.text.values()
        for key, value in carried.settings.items():
            present = values.get(key, value)
            if present != value:
                raise Stays(f"it needs `{key}` to be {value}, and the settings have {present}")
        for key, files in values.get("rule-files", {}).items():
            if (
                "," in key
                and files != carried.files
                and not set(carried.rules).isdisjoint(split_names([key]))
            ):
                raise Stays(f"its files are not those that the settings give to `{key}`")

    def add(self, carried: Carried) -> tuple[str, ...]:
        """Returns the rules that stand for it."""
        for key, value in carried.settings.items():
            if key not in self.text.values():
                self.text.set(key, value)
                self.reconfigured.update(carried.rules)
        if carried.grep:
            carried = carried._replace(rules=(self._name_for_grep_rule(carried),))
        self.carried.append(carried)
        note = f"{carried.label} becomes {'a grep rule' if carried.grep else _listed(carried.rules)}."
        if carried.grep.get("fix") == "safe":
            note += " Its replacement changes only blanks, so `hygiene fix` applies it too."
        elif "fix" in carried.grep:
            note += " `lintrunner -a` goes on applying its replacement; `hygiene fix` needs `--unsafe-fixes`."
        self._notes.append(note)
        if carried.warning:
            self._notes.append(f"{carried.label} {carried.warning}")
        return carried.rules

    def _name_for_grep_rule(self, carried: Carried) -> str:
        """Another runner may have brought the same rule."""
        name = re.sub(r"[^\w.-]|^\W|^(?=regex-)", "_", carried.label)
        present = {rule["name"]: rule for rule in self.text.values().get("grep", ())}
        present |= {
            key: {"name": key, **each.grep, **each.files} for key, each in self._new_grep_rules.items()
        }
        while name in (*RULES, *GROUPS, *present):
            if present.get(name) == {"name": name, **carried.grep, **carried.files}:
                return name
            name += "_"
        self._new_grep_rules[name] = carried
        return name

    def finish(self, running: Collection[str] | None) -> None:
        """Select the carried rules, each for its files. `running` are those that a runner already had."""
        is_first_set_up = not self.before.path and running is None
        if not self.carried:
            if is_first_set_up:
                self._notes.append("No check is carried over, so the default rules run, and fix whitespace.")
            return
        if "required-version" not in self.text.values():
            self.text.set("required-version", f">={__version__}")
        self._write_tables(running or ())
        self.text.drop_from("ignore", self.carried_rules)
        selected = {rule.name for rule in self.selected()}
        self.text.extend("extend-select", [name for name in self.carried_rules if name not in selected])
        if is_first_set_up:
            # By `ignore`, because `select` would also hold back every grep rule that is added later.
            others = tuple(name for name in GROUPS["whitespace"] if name not in self.carried_rules)
            self.text.extend("ignore", ["whitespace"] if others == GROUPS["whitespace"] else others)
            self._notes.append("Only those rules run, and the `regex` group, which rewrites nothing unasked.")
        self._keep_to_old_fixes(running or ())
        self._write_other_comments()

    def _keep_to_old_fixes(self, running: Collection[str]) -> None:
        """A rule rewrites files only if one of its old checks did. Where that cannot hold, a note says so."""
        for rule in (RULES[name] for name in self.carried_rules if name in RULES):
            old = [each for each in self.carried if rule.name in each.rules]
            fixers = ", ".join(each.label for each in old if each.rewrites)
            checks = ", ".join(each.label for each in old if not each.rewrites)
            if rule.fix == "safe" and not fixers and rule.name not in running:
                self.text.extend("check-only", [rule.name])
            elif rule.fix == "safe" and checks and rule.name not in self.before.check_only:
                self._notes.append(
                    f"{checks} only checked, but `{rule.name}` also fixes, as {fixers or 'it'} did."
                )
            elif fixers and (rule.fix != "safe" or rule.name in self.before.check_only):
                self._notes.append(
                    f"{fixers} rewrote files, but `{rule.name}` only reports: its fix is unsafe. "
                    f"`hygiene fix --unsafe-fixes --select {rule.name}` applies it."
                )

    def _write_tables(self, running: Collection[str]) -> None:
        """The grep rules and the file lists. A rule gets every file that one of its old checks had."""
        present = self.text.values().get("rule-files", {})
        lists: dict[str, list[FileList]] = {}
        for rule in self.carried_rules:
            old = [each.files for each in self.carried if rule in each.rules]
            distinct = [files for index, files in enumerate(old) if files not in old[:index]]
            if rule in present:
                self._widen(rule, present[rule], distinct)
            elif rule in self._new_grep_rules or (
                rule in RULES and rule not in (*running, *split_names(present))
            ):
                lists[rule] = [] if {} in distinct else distinct
        shared = shared_lists(lists)
        for name, carried in self._new_grep_rules.items():
            (files,) = shared.pop((name,), [{}])
            self.text.add_table("grep", {"name": name, **carried.grep, **files}, carried.comments)
        for rules, tables in shared.items():
            self.text.add_alternatives("rule-files", ", ".join(rules), tables, self._comments_for(rules))

    def _widen(self, rule: str, present: Any, lists: Sequence[FileList]) -> None:
        known: list[Mapping[str, Any]] = [present] if isinstance(present, dict) else present
        if new := [{"include": ["*"]}] if {} in lists else [each for each in lists if each not in known]:
            self.text.add_alternatives("rule-files", rule, new, self._comments_for([rule]))

    def _comments_for(self, rules: Iterable[str]) -> Comments:
        """Of the old checks behind these rules. One about a whole check is written once."""
        merged: dict[tuple[str, ...], list[str]] = {}
        for carried in (each for each in self.carried if not set(each.rules).isdisjoint(rules)):
            for place, lines in carried.comments.items():
                known = merged.setdefault(place, [])
                known += [line for line in lines if line not in known and (place or not self.text.has(line))]
        return merged

    def _write_other_comments(self) -> None:
        """Those of a check that needs no table."""
        for carried in self.carried:
            lines = [line.strip() for lines in carried.comments.values() for line in lines]
            if not all(map(self.text.has, lines)):
                title = f"# On {carried.label}, now {_listed(carried.rules)}:"
                self.text.add_comment([title, *(line for line in lines if not self.text.has(line))])


def _listed(rules: Sequence[str]) -> str:
    *first, last = (f"`{name}`" for name in rules)
    return f"{', '.join(first)} and {last}" if first else last
