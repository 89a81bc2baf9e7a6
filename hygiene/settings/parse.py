"""Checks a settings table and turns it into `Settings`."""

import os

from hygiene.core.errors import HygieneError
from hygiene.files.path_regexes import PathRegexes
from hygiene.files.patterns import FileSet, Globs, Patterns
from hygiene.languages.table import LANGUAGES
from hygiene.rules.rule import Rule
from hygiene.rules.selection import Selection, expand
from hygiene.settings.model import LINE_ENDINGS, MAX_FILE_SIZE, Settings
from hygiene.settings.table import Table
from hygiene.settings.version import require_version

KEYS = (
    *("select", "extend-select", "ignore", "exclude", "per-file-ignores", "rule-files", "languages"),
    *("docstrings", "line-ending", "tab-width", "respect-gitattributes", "respect-editorconfig", "grep"),
    *("required-version", "exclude-regex", "max-file-kb"),
)
FILE_KEYS = ("include", "exclude", "include-globs", "exclude-globs", "include-regex", "exclude-regex")
GREP_KEYS = (
    *("name", "pattern", "message", "replacement", "allowlist", "scope", "fix", "match-first-only"),
    *("syntax", "multiline", "ignore-case", "negate"),
)


def parse_settings(values: object, path: str) -> Settings:
    if not isinstance(values, dict):
        raise HygieneError("`tool.hygiene` must be a table")
    # First, as settings for a later version may well hold keys that this one does not know.
    if required := Table(values, "").get("required-version", str):
        require_version(required)
    table = Table(values, "", KEYS)
    entries = [Table(entry, "grep", GREP_KEYS + FILE_KEYS) for entry in table.get("grep", list) or ()]
    own, warnings = _own_rules(entries)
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
    max_file_kb = table.get("max-file-kb", int)
    if max_file_kb is not None and max_file_kb < 0:
        raise table.error("max-file-kb", "must not be negative")
    return Settings(
        folder=os.path.dirname(path),
        path=path,
        selection=selection,
        exclude=Patterns(table.strings("exclude")),
        exclude_regex=_regexes(table, "exclude-regex"),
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
        max_file_size=MAX_FILE_SIZE if max_file_kb is None else max_file_kb * 1024,
        warnings=warnings,
    )


def _files(table: Table) -> FileSet:
    def matchers(key: str) -> tuple[Patterns, Globs, PathRegexes]:
        return (
            Patterns(table.strings(key)),
            Globs(table.strings(f"{key}-globs")),
            _regexes(table, f"{key}-regex"),
        )

    is_limited = any(key.startswith("include") for key in table)
    return FileSet(matchers("include") if is_limited else None, matchers("exclude"))


def _regexes(table: Table, key: str) -> PathRegexes:
    patterns = table.strings(key)
    try:
        return PathRegexes(patterns)
    except HygieneError as error:
        raise table.error(key, f"holds a {error}") from None


def _own_rules(entries: list[Table]) -> tuple[tuple[Rule, ...], tuple[str, ...]]:
    """The grep rules, and the warnings about their patterns."""
    if not entries:
        return (), ()
    from hygiene.settings.grep_rules import grep_rules, warnings_of

    rules = grep_rules(entries)
    return rules, warnings_of(rules)
