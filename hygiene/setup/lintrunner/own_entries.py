"""Our entries in a `.lintrunner.toml`.

One runs every rule, unless some must be selected apart: by `lintrunner format`, or by a `--take` or `--skip`
in the project. Those get an entry with `--only`, and the main one runs the rest.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple

from hygiene.rules.grep import GrepRule
from hygiene.rules.registry import WHITESPACE_RULES
from hygiene.rules.selection import rule_names, select_rules
from hygiene.settings.table import Table
from hygiene.setup import toml_items
from hygiene.setup.lintrunner.command import (
    DEFAULT_CODE,
    LAUNCHER,
    ON_PATH,
    Command,
    init_command,
    is_our_installer,
    is_ours,
    launcher,
)
from hygiene.setup.origin import Origin
from hygiene.setup.settings_file import SettingsFile


class Retired(NamedTuple):
    code: str
    rules: Sequence[str]
    is_formatter: bool


@dataclass
class _Entry:
    code: str
    command: Command
    is_formatter: bool
    installer: Sequence[str] = ()
    comment: str = ""


class OwnEntries:
    def __init__(self, entries: Sequence[Table], settings: SettingsFile) -> None:
        self.notes: list[str] = []
        self.renamed: dict[str, str] = {}
        """From a retired code that the project selects to the code that now stands for it."""
        self.needs_launcher = False
        self.new_installer: str | None = None
        """The code of the entry that gets an `init_command`."""
        self._settings = settings
        self._codes = {entry.required("code") for entry in entries}
        programs = [word for entry in entries for word in entry.strings("command")[:1]]
        self._python = max(("python3", "python"), key=programs.count)
        self._before = {each.required("code"): each for each in entries if is_ours(each.strings("command"))}
        self._entries = [
            _Entry(
                code,
                Command(each.strings("command")),
                each.flag("is_formatter"),
                each.strings("init_command"),
            )
            for code, each in self._before.items()
        ]
        self._mains = [entry for entry in self._entries if not entry.command.names["only"]]
        self.can_take_more = len(self._mains) == 1 or not self._entries
        self.running = (
            {rule for each in self._entries for rule in self._rules_of(each)} if self._before else None
        )

    @property
    def codes(self) -> list[str]:
        return [entry.code for entry in self._entries]

    def _rules_of(self, entry: _Entry) -> list[str]:
        settings, command = self._settings.before, entry.command
        only, left = rule_names(command.names["only"]), rule_names(command.names["leave"])
        rules = select_rules(settings.grep_rules, settings.selection, command.selection)
        return [rule.name for rule in rules if rule.name not in left and (rule.name in only or not only)]

    def written_into(
        self, text: str, retired: Sequence[Retired], usage: Mapping[str, Hashable], origin: Origin | None
    ) -> str:
        """`usage` has the codes that the project selects, with equal values for those never apart."""
        has_more_to_run = not self._entries or (bool(self._settings.carried) and self.can_take_more)
        if has_more_to_run:
            self._share_out(retired, usage)
        if origin:
            self._pin(origin, has_more_to_run)
        for entry in self._entries:
            text = self._updated(text, entry) if entry.code in self._before else self._added(text, entry)
        return text

    def _share_out(self, retired: Sequence[Retired], usage: Mapping[str, Hashable]) -> None:
        selected_alike: dict[Hashable, list[Retired]] = defaultdict(list)
        for each in retired:
            if each.code in usage:
                selected_alike[each.is_formatter, usage[each.code]].append(each)
        formatting = [
            rule for each in retired if each.is_formatter and each.code not in usage for rule in each.rules
        ]
        if not self._entries and not self._settings.carried:
            formatting = [rule.name for rule in self._settings.selected() if rule.name in WHITESPACE_RULES]
        main = self._mains[0] if self._mains else None
        if formatting and not selected_alike and self._can_all_format(formatting):
            if not main:
                self._add(DEFAULT_CODE, is_formatter=True)
        else:
            if main and main.is_formatter:
                main.command.share(self._rules_of(main))
                main = None
            for group in selected_alike.values():
                self._stand_in_for(group)
            self._add_to_formatter(formatting)
            main = main or self._add(DEFAULT_CODE, is_formatter=False)
            if self._entries[1:]:
                main.command.share(())
                main.comment = "The rules that no other entry has in --only."
        for entry in self._entries:
            entry.command.admit(self._settings.carried_rules)
        for code, old in self._before.items():
            if "**" not in old.strings("include_patterns") or old.strings("exclude_patterns"):
                self.notes.append(f"{code} has file patterns of its own, which now limit the new rules too.")

    def _can_all_format(self, formatting: Sequence[str]) -> bool:
        """Whether one entry, a formatter, may run all rules."""
        kept_out = set(self._settings.carried_rules)
        if not self._entries:
            own = (rule for rule in self._settings.selected() if isinstance(rule, GrepRule))
            kept_out |= {rule.name for rule in own if rule.under_lintrunner().fix == "safe"}
        is_alone = not self._entries[1:] and all(entry.is_formatter for entry in self._entries)
        return is_alone and kept_out <= set(formatting)

    def _stand_in_for(self, group: Sequence[Retired]) -> None:
        first, codes = group[0], [each.code for each in group]
        if group[1:]:
            kind = "FORMAT" if first.is_formatter else "CHECKS"
            entry = self._add(f"{DEFAULT_CODE}_{kind}", first.is_formatter)
            self.renamed |= dict.fromkeys(codes, entry.code)
        else:
            self._codes.discard(first.code)
            entry = self._add(first.code, first.is_formatter)
        entry.command.share([rule for each in group for rule in each.rules])

    def _add_to_formatter(self, rules: Sequence[str]) -> None:
        if not rules:
            return
        older = (each for each in self._entries if each.code in self._before and each.is_formatter)
        entry = next((each for each in older if each.code.startswith(DEFAULT_CODE)), None)
        entry = entry or self._add(f"{DEFAULT_CODE}_FORMAT", is_formatter=True)
        entry.command.share([*entry.command.names["only"], *rules])

    def _add(self, wanted: str, is_formatter: bool) -> _Entry:
        numbered = (f"{wanted}_{number}" if number > 1 else wanted for number in count(1))
        code = next(each for each in numbered if each not in self._codes)
        self._codes.add(code)
        words = self._before[self._mains[0].code].strings("command") if self._mains else ON_PATH
        self._entries.append(_Entry(code, Command(words), is_formatter))
        return self._entries[-1]

    def _pin(self, origin: Origin, has_more_to_run: bool) -> None:
        """One entry installs for all. An older one follows `--source`, and is pinned if it changes."""
        entry = max(reversed(self._entries), key=lambda each: bool(each.installer))
        if entry.installer and not (origin.is_named and is_our_installer(entry.installer)):
            return
        if not (origin.is_named or has_more_to_run):
            self.notes.append(f"{entry.code} has no `init_command`. `--source URL@COMMIT` adds one.")
            return
        self.needs_launcher = True
        if LAUNCHER in entry.installer:
            entry.installer = [*entry.installer[:-1], origin.requirement]
            return
        entry.installer, self.new_installer = init_command(self._python, origin), entry.code
        for each in self._entries:
            each.command.start_with(launcher(self._python))

    def _updated(self, text: str, entry: _Entry) -> str:
        before = self._before[entry.code]
        parsed = toml_items.parse(text)
        table = next(table for table in parsed["linter"] if table["code"] == entry.code)
        words = entry.command.words(entry.code)
        if words != Command(before.strings("command")).words(entry.code):
            _set_words(table, "command", words)
        if tuple(entry.installer) != before.strings("init_command"):
            _set_words(table, "init_command", entry.installer)
        return toml_items.rewritten(text, parsed)

    def _added(self, text: str, entry: _Entry) -> str:
        command = entry.command.words(entry.code)
        values: dict[str, Any] = {"code": entry.code, "include_patterns": ["**"], "command": command}
        if entry.installer:
            values["init_command"] = entry.installer
        if entry.is_formatter:
            values["is_formatter"] = True
        self.notes.append(
            f"lintrunner gets the entry {entry.code}{', a formatter' if entry.is_formatter else ''}."
        )
        table = toml_items.table(values, {(): [f"# {entry.comment}"]} if entry.comment else {})
        return toml_items.appended(text, "linter", value=toml_items.array_of(table))


def _set_words(table: Any, key: str, words: Sequence[str]) -> None:
    """One by one if there are comments among them, so that those stay."""
    array = table.get(key)
    if array is None or "#" not in array.as_string():
        table[key] = toml_items.item(words)
        return
    for word in list(array):
        if word not in words:
            array.remove(word)
    for index, word in enumerate(words):
        if word not in array:
            array.insert(index, word)
