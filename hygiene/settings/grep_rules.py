"""Turns the `[[grep]]` tables of the settings into rules."""

import re

from hygiene.core.errors import HygieneError
from hygiene.grep.search import Options
from hygiene.rules.grep import GrepRule
from hygiene.rules.registry import RESERVED_NAMES
from hygiene.settings.grep_examples import check_examples
from hygiene.settings.table import Table


def grep_rules(entries: list[Table]) -> tuple[GrepRule, ...]:
    rules: dict[str, GrepRule] = {}
    for entry in entries:
        name = entry.required("name")
        if name in RESERVED_NAMES or name in rules or name.startswith("regex-"):
            raise HygieneError(f"the rule name `{name}` is taken")
        if not re.fullmatch(r"\w[\w.-]*", name):
            raise HygieneError(f"the rule name `{name}` may only hold letters, digits, `_`, `.` and `-`")
        try:
            rules[name] = _rule(name, entry)
            check_examples(rules[name], entry)
        except HygieneError as error:
            raise HygieneError(f"rule `{name}`: {error}") from None
    return tuple(rules.values())


def _rule(name: str, entry: Table) -> GrepRule:
    syntax = entry.get("syntax", str) or "extended"
    replacement = entry.get("replacement", str)
    # What pygrep can express gives pygrep's result, which takes no whitespace for data.
    default_scope = "all" if syntax == "python" and not replacement else "auto"
    return GrepRule(
        name,
        pattern=entry.required("pattern"),
        message=entry.get("message", str),
        replacement=replacement,
        allowlist=entry.get("allowlist", str),
        line_allowlist=entry.get("line-allowlist", str),
        scope=entry.get("scope", str) or default_scope,
        fix=entry.get("fix", str) or "unsafe",
        first_only=entry.flag("match-first-only"),
        negate=entry.flag("negate"),
        options=Options(syntax, entry.flag("ignore-case"), entry.flag("multiline")),
    )


def warnings_of(rules: tuple[GrepRule, ...]) -> tuple[str, ...]:
    advice = 'set `syntax = "python"` for that'
    return tuple(f"rule `{rule.name}`: {warning}; {advice}" for rule in rules for warning in rule.warnings)
