"""Checks a settings table and turns it into `Settings`."""

import os
import re

from hygiene.core.errors import HygieneError
from hygiene.files.patterns import FileSet, Globs, Patterns
from hygiene.languages.table import LANGUAGES
from hygiene.rules.registry import GROUPS, RULES
from hygiene.rules.rule import Rule
from hygiene.rules.selection import Selection, expand
from hygiene.settings.model import LINE_ENDINGS, Settings
from hygiene.settings.table import Table
from hygiene.settings.version import require_version

KEYS = (
    *("select", "extend-select", "ignore", "exclude", "per-file-ignores", "rule-files", "languages"),
    *("docstrings", "line-ending", "tab-width", "respect-gitattributes", "respect-editorconfig", "grep"),
    "required-version",
)
FILE_KEYS = ("include", "exclude", "include-globs", "exclude-globs")
GREP_KEYS = ("name", "pattern", "message", "replacement", "allowlist", "scope", "fix", "match-first-only")


def parse_settings(values: object, path: str) -> Settings:
    if not isinstance(values, dict):
        raise HygieneError("`tool.hygiene` must be a table")
    # First, as settings for a later version may well hold keys that this one does not know.
    if required := Table(values, "").get("required-version", str):
        require_version(required)
    table = Table(values, "", KEYS)
    entries = [Table(entry, "grep", GREP_KEYS + FILE_KEYS) for entry in table.get("grep", list) or ()]
    own = _grep_rules(entries)
    selection = Selection(
        table.strings("select") if "select" in table else None,
        table.strings("extend-select"),
        table.strings("ignore"),
    )
    expand((*(selection.select or ()), *selection.extend_select, *selection.ignore), own)
    ignores, languages, files = map(table.table, ("per-file-ignores", "languages", "rule-files"))
    tab_width = table.get("tab-width", int)
    if tab_width is not None and not 1 <= tab_width <= 16:
        raise table.error("tab-width", "must be from 1 to 16")
    return Settings(
        folder=os.path.dirname(path),
        path=path,
        selection=selection,
        exclude=Patterns(table.strings("exclude")),
        per_file_ignores=tuple(
            (Patterns((pattern,)), frozenset(expand(ignores.strings(pattern), own))) for pattern in ignores
        ),
        rule_files=(
            *(
                (rule, _files(files.table(name, FILE_KEYS)))
                for name in files
                for rule in expand((name,), own)
            ),
            *((entry.required("name"), _files(entry)) for entry in entries),
        ),
        languages=tuple((Patterns((key,)), languages.choice(key, LANGUAGES) or "") for key in languages),
        grep_rules=own,
        keep_docstrings=table.choice("docstrings", ("strip", "keep")) == "keep",
        line_ending=LINE_ENDINGS.get(table.choice("line-ending", LINE_ENDINGS) or ""),
        tab_width=tab_width,
        respect_gitattributes=table.get("respect-gitattributes", bool) is not False,
        respect_editorconfig=table.get("respect-editorconfig", bool) is not False,
    )


def _files(table: Table) -> FileSet:
    include = (Patterns(table.strings("include")), Globs(table.strings("include-globs")))
    exclude = (Patterns(table.strings("exclude")), Globs(table.strings("exclude-globs")))
    return FileSet(include if "include" in table or "include-globs" in table else None, exclude)


def _grep_rules(entries: list[Table]) -> tuple[Rule, ...]:
    rules: dict[str, Rule] = {}
    for entry in entries:
        from hygiene.grep.scope import SCOPES
        from hygiene.rules.grep import GrepRule

        name = entry.required("name")
        if name in RULES or name in GROUPS or name in rules or name.startswith("regex-"):
            raise HygieneError(f"the rule name `{name}` is taken")
        if not re.fullmatch(r"\w[\w.-]*", name):
            raise HygieneError(f"the rule name `{name}` may only hold letters, digits, `_`, `.` and `-`")
        try:
            rules[name] = GrepRule(
                name,
                pattern=entry.required("pattern"),
                message=entry.get("message", str),
                replacement=entry.get("replacement", str),
                allowlist=entry.get("allowlist", str),
                scope=entry.choice("scope", SCOPES) or "auto",
                safe=entry.choice("fix", ("safe", "unsafe")) == "safe",
                first_only=bool(entry.get("match-first-only", bool)),
            )
        except HygieneError as error:
            raise HygieneError(f"rule `{name}`: {error}") from None
    return tuple(rules.values())
