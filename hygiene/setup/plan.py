"""Works out the edits to the settings and to `.lintrunner.toml`."""

import os
import re

from hygiene.core.errors import HygieneError
from hygiene.rules.registry import GROUPS, RULES
from hygiene.settings.load import parse_toml
from hygiene.settings.model import Settings
from hygiene.settings.parse import parse_settings
from hygiene.settings.table import Table
from hygiene.setup import toml_text
from hygiene.setup.document import Document
from hygiene.setup.entries import Carried, carry, is_ours
from hygiene.setup.precommit import add_hook

_NEW_SETTINGS = """\
# Settings for hygiene. `hygiene rule` lists the rules.

# Files to leave alone, as gitignore patterns, such as "/third_party/".
exclude = []
"""
# Files that an entry kept from one rule are kept from its close kin too.
_KIN = {"trailing-whitespace": "space-after-backslash", "extra-final-newlines": "missing-final-newline"}


class Plan:
    def __init__(self, root: str, settings: Settings) -> None:
        self.notes: list[str] = []
        self._settings = settings if settings.folder == root else Settings(root)
        self._ours = Document(self._settings.path or os.path.join(root, "hygiene.toml"))
        self._lintrunner = Document(os.path.join(root, ".lintrunner.toml"))
        self._prefix = "tool.hygiene." if self._ours.name == "pyproject.toml" else ""
        self._rules: list[str] = []
        """Those that stand for the entries that were carried over."""
        if not self._settings.path:
            self._ours.text = _NEW_SETTINGS
        self._migrate()
        pre_commit = Document(os.path.join(root, ".pre-commit-config.yaml"))
        self.notes += filter(None, [add_hook(pre_commit)])
        self._validate()
        # The settings come first: no entry may go before its rule is in place.
        self.documents = [each for each in (self._ours, self._lintrunner, pre_commit) if each.new != each.old]

    def _migrate(self) -> None:
        document = self._lintrunner
        try:
            listed = Table(parse_toml(document.text, document.path), "").get("linter", list) or ()
            entries = [Table(entry, "linter") for entry in listed]
            has_ours = any(is_ours(entry.strings("command")) for entry in entries)
            codes = [entry.required("code") for entry in entries]
        except HygieneError as error:
            raise HygieneError(
                f"{document.name}: {str(error).partition(document.name + ': ')[2] or error}"
            ) from None
        spans = [lines for name, lines in toml_text.tables(document.text) if name == "[[linter"]
        if len(spans) != len(entries):
            raise HygieneError(f"{document.name}: write each linter as a `[[linter]]` table")
        lines = document.text.split("\n")
        for code, entry, span in zip(codes, entries, spans, strict=True):
            # An entry of ours that is already there may leave our own rules out.
            taken = {*self._rules, *(name for name, _ in self._settings.rule_files)}
            try:
                carried = carry(entry, () if has_ours else RULES.keys() - taken)
            except HygieneError as error:
                self.notes.append(f"{code} is broken, and stays where it is: {error}")
                continue
            if carried:
                self._add_rules(code, carried)
                _comment_out(lines, span, self._ours.name)
        document.text = "\n".join(lines)
        if not has_ours:
            document.append(self._entry("HYGIENE" if "HYGIENE" not in codes else "HYGIENE_LINT"))

    def _add_rules(self, code: str, carried: Carried) -> None:
        names = carried.built_in
        if carried.grep:
            name = re.sub(r"[^\w.-]|^\W", "_", code)
            while name in (*RULES, *GROUPS, *self._rules, *(rule.name for rule in self._settings.grep_rules)):
                name += "_"
            names = (name,)
            self._ours.append(
                toml_text.table(f"[[{self._prefix}grep]]", {"name": name, **carried.grep, **carried.files})
            )
        limited = {name for name, _ in self._settings.rule_files}
        for rule in (*carried.built_in, *filter(None, map(_KIN.get, carried.built_in))):
            if carried.files and rule not in limited:
                self._ours.append(toml_text.table(f"[{self._prefix}rule-files.{rule}]", carried.files))
        if "line-ending" in names and not self._settings.line_ending:
            self._add_key('line-ending = "lf"\n')
        self._rules += names
        target = "a grep rule" if carried.grep else " and ".join(f"`{name}`" for name in names)
        has_fix = carried.grep and "fix" in carried.grep
        caution = ' Its replacement is marked "safe", so `hygiene fix` applies it too.' if has_fix else ""
        self.notes.append(f"{code} becomes {target}.{caution}")
        if carried.warning:
            self.notes.append(f"{code} looks broken: {carried.warning}")

    def _add_key(self, line: str) -> None:
        lines = self._ours.text.splitlines(keepends=True)
        tables = toml_text.tables(self._ours.text)
        if not self._prefix:
            end = tables[0][1].start if tables else len(lines)
            head = "".join(lines[:end]).rstrip("\n")
            self._ours.text = f"{head}\n{line}".lstrip("\n") + "\n" * bool(tables) + "".join(lines[end:])
        elif own := [span for name, span in tables if name == "[tool.hygiene"]:
            lines[own[0].start] = lines[own[0].start].rstrip("\n") + "\n" + line
            self._ours.text = "".join(lines)
        else:
            self._ours.append(f"[tool.hygiene]\n{line}")

    def _entry(self, code: str) -> str:
        command = ["hygiene", "lintrunner", *([f"--linter-name={code}"] if code != "HYGIENE" else [])]
        comment = ""
        if self._rules:
            others = [name for name in (*GROUPS["whitespace"], "regex") if name not in self._rules]
            command.append(f"--ignore={','.join(others)}")
            comment = "# Without --ignore, this entry also runs hygiene's other default rules.\n"
            self.notes.append(
                f"{code} reports what those entries did. Remove its --ignore to add the other rules."
            )
            if self._settings.selection.select is not None or self._settings.selection.ignore:
                command.append(f"--extend-select={','.join(self._rules)}")
        values: dict[str, toml_text.Value] = {
            "code": code,
            "include_patterns": ["**"],
            "command": [*command, "--", "@{{PATHSFILE}}"],
        }
        return comment + toml_text.table("[[linter]]", {**values, "is_formatter": True})

    def _validate(self) -> None:
        try:
            table = parse_toml(self._ours.text, self._ours.path)
            parse_settings(table["tool"]["hygiene"] if self._prefix else table, self._ours.path)
            parse_toml(self._lintrunner.text, self._lintrunner.path)
        except HygieneError as error:
            raise HygieneError(f"nothing was written, because the result would not load: {error}") from None


def _comment_out(lines: list[str], span: range, settings_name: str) -> None:
    last = max(index for index in span if lines[index].strip() and not lines[index].lstrip().startswith("#"))
    for index in range(span.start, last + 1):
        lines[index] = f"# {lines[index]}".rstrip()
    lines[span.start] = f"# Carried over to {settings_name}:\n{lines[span.start]}"
