"""Our entries in a `.lintrunner.toml`: one, or a pair if only some of the rules are formatters."""

from collections.abc import Sequence
from typing import Any

from hygiene.rules.grep import GrepRule
from hygiene.rules.registry import WHITESPACE_RULES
from hygiene.rules.selection import rule_names, select_rules
from hygiene.settings.table import Table
from hygiene.setup import toml_items
from hygiene.setup.lintrunner.command import (
    DEFAULT_CODE,
    Command,
    init_command,
    is_our_installer,
    is_ours,
    new_command,
)
from hygiene.setup.origin import Origin
from hygiene.setup.settings_file import SettingsFile

_COMMENTS = {
    "only": "The rules that `lintrunner format` applies.",
    "leave": "All other rules. Keep --leave the same as --only in the formatter's entry.",
}


class OwnEntries:
    def __init__(self, entries: Sequence[Table], settings: SettingsFile) -> None:
        self.notes: list[str] = []
        self._entries, self._settings = entries, settings
        self._codes = {entry.required("code") for entry in entries}
        ours = [entry for entry in entries if is_ours(entry.strings("command"))]
        self._by_kind = {bool(entry.get("is_formatter", bool)): entry for entry in ours}
        """By whether it is a formatter."""
        self.can_take_more = len(self._by_kind) == len(ours)
        self.running = {rule for entry in ours for rule in self._rules_of(entry)} if ours else None

    def _rules_of(self, entry: Table) -> list[str]:
        settings, command = self._settings.before, Command(entry.strings("command"))
        only, left = rule_names(command.names["only"]), rule_names(command.names["leave"])
        rules = select_rules(settings.grep_rules, settings.selection, command.selection)
        return [rule.name for rule in rules if rule.name not in left and (rule.name in only or not only)]

    def written_into(self, text: str, formatting: Sequence[str], origin: Origin | None) -> str:
        """`formatting` are the rules from entries that were formatters."""
        if not self._by_kind:
            return self._with_rules(text, formatting, origin)
        is_extended = bool(self._settings.carried) and self.can_take_more
        if is_extended:
            text = self._with_rules(text, formatting, origin)
        return self._pinned(text, origin, is_extended) if origin else text

    def _with_rules(self, text: str, formatting: Sequence[str], origin: Origin | None) -> str:
        formatters, others = self._split(formatting)
        is_pair = (formatters and others) or len(self._by_kind) == 2
        for is_formatter in (False, True) if is_pair else (bool(formatters),):
            flag = "only" if is_formatter else "leave"
            share = {flag: formatters} if is_pair else {}
            if entry := self._by_kind.get(is_formatter):
                text = self._updated(text, entry, share)
            else:
                text = self._added(text, is_formatter, share, origin)
        return text

    def _split(self, formatting: Sequence[str]) -> tuple[list[str], bool]:
        """The rules for `lintrunner format`, and whether any other rule has to stay out of it."""
        carried = self._settings.carried_rules
        if True in self._by_kind:
            formatting = [*self._rules_of(self._by_kind[True]), *formatting]
        if self._by_kind:
            others = False in self._by_kind or not set(carried) <= set(formatting)
            return list(dict.fromkeys(formatting)), others
        rules = self._settings.selected()
        if not carried:
            formatting = [rule.name for rule in rules if rule.name in WHITESPACE_RULES]
        rewriting = [rule.name for rule in rules if rule.fix == "safe" and isinstance(rule, GrepRule)]
        kept_out = {*carried, *rewriting} - set(formatting)
        return list(dict.fromkeys(formatting)), bool(kept_out)

    def _command(self, words: Sequence[str], code: str, share: dict[str, list[str]]) -> list[str]:
        command = Command(words)
        command.admit(self._settings.carried_rules)
        return command.words(code, **share)

    def _updated(self, text: str, entry: Table, share: dict[str, list[str]]) -> str:
        code, old = entry.required("code"), list(entry.strings("command"))
        new = self._command(old, code, share)
        if "**" not in entry.strings("include_patterns") or entry.strings("exclude_patterns"):
            self.notes.append(f"{code} has file patterns of its own, which now limit the new rules too.")
        if new == old:
            return text
        parsed = toml_items.parse(text)
        words = _table_of(parsed, code)["command"]
        # Word by word, so that the comments among them stay.
        for word in old:
            if word not in new:
                words.remove(word)
        for index, word in enumerate(new):
            if word not in old:
                words.insert(index, word)
        return toml_items.rewritten(text, parsed)

    def _added(
        self, text: str, is_formatter: bool, share: dict[str, list[str]], origin: Origin | None
    ) -> str:
        code = f"{DEFAULT_CODE}_FORMAT" if share and is_formatter else DEFAULT_CODE
        while code in self._codes:
            code += "_LINT"
        values: dict[str, Any] = {"code": code, "include_patterns": ["**"]}
        if twin := self._by_kind.get(not is_formatter):
            values["command"] = self._command(twin.strings("command"), code, share)
        else:
            python = self._python()
            values["command"] = self._command(new_command(python if origin else None), code, share)
            if origin and not (share and is_formatter):  # one of a pair installs for both
                values["init_command"] = init_command(python, origin)
        if is_formatter:
            values["is_formatter"] = True
        self.notes.append(f"lintrunner gets the entry {code}" + (", a formatter." if is_formatter else "."))
        comment = "".join(_COMMENTS[flag] for flag in share)
        return toml_items.appended(
            text, "linter", value=toml_items.array_of(toml_items.table(values, comment))
        )

    def _python(self) -> str:
        """The name by which the other entries call it."""
        programs = [word for entry in self._entries for word in entry.strings("command")[:1]]
        return max(("python3", "python"), key=programs.count)

    def _pinned(self, text: str, origin: Origin, is_extended: bool) -> str:
        """An entry that was already there follows `--source`, and gets a pin if we change it anyway."""
        entry = max(self._by_kind.values(), key=lambda each: "init_command" in each)
        code, installer = entry.required("code"), entry.strings("init_command")
        if installer and not (origin.is_named and is_our_installer(installer)):
            return text
        if not (origin.is_named or is_extended):
            self.notes.append(f"{code} has no `init_command`. `--source URL@COMMIT` adds one.")
            return text
        parsed = toml_items.parse(text)
        table = _table_of(parsed, code)
        if not installer:
            table["init_command"] = toml_items.item(init_command(self._python(), origin))
        elif installer[-1] != origin.requirement:
            table["init_command"][-1] = origin.requirement
        return toml_items.rewritten(text, parsed)


def _table_of(parsed: Any, code: str) -> Any:
    return next(table for table in parsed["linter"] if table["code"] == code)
