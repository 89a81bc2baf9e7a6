"""Checks a settings table and turns it into `Settings`."""

import os
from collections.abc import Iterator

from hygiene.core.errors import HygieneError
from hygiene.files.globs.patterns import FileSet, Patterns
from hygiene.rules.rule import Rule
from hygiene.rules.selection import Selection, expand, split_names
from hygiene.settings.file_lists import parse_files, parse_regexes
from hygiene.settings.keys import SETTINGS
from hygiene.settings.model import LINE_ENDINGS, MAX_FILE_SIZE, Settings
from hygiene.settings.table import Table, validate
from hygiene.settings.version import require_version


def parse_settings(values: object, path: str) -> Settings:
    if not isinstance(values, dict):
        raise HygieneError("`tool.hygiene` must be a table")
    # First, as settings for a later version may well hold keys that this one does not know.
    if required := Table(values, "").get("required-version", str):
        require_version(required)
    validate(values, SETTINGS)
    table = Table(values, "")
    entries = [Table(entry, "grep") for entry in table.get("grep", list) or ()]
    own, warnings = _own_rules(entries)
    selection = Selection(
        table.strings("select") if "select" in table else None,
        table.strings("extend-select"),
        table.strings("ignore"),
    )
    expand((*(selection.select or ()), *selection.extend_select, *selection.ignore), own)
    ignores, languages, files = map(table.table, ("per-file-ignores", "languages", "rule-files"))
    max_file_kb = table.get("max-file-kb", int)
    return Settings(
        folder=os.path.dirname(path),
        path=path,
        selection=selection,
        warn=frozenset(expand(table.strings("warn"), own)),
        check_only=frozenset(expand(table.strings("check-only"), own)),
        strict=table.flag("strict"),
        exclude=Patterns(table.strings("exclude")),
        exclude_regex=parse_regexes(table, "exclude-regex"),
        per_file_ignores=tuple(
            (Patterns((pattern,)), frozenset(expand(ignores.strings(pattern), own))) for pattern in ignores
        ),
        rule_files=tuple(_rule_files(files, entries, own, os.path.dirname(path))),
        languages=tuple((Patterns((key,)), languages.required(key)) for key in languages),
        grep_rules=own,
        keep_docstrings=table.get("docstrings", str) == "keep",
        line_ending=LINE_ENDINGS.get(table.get("line-ending", str) or ""),
        tab_width=table.get("tab-width", int),
        respect_gitattributes=table.get("respect-gitattributes", bool) is not False,
        respect_editorconfig=table.get("respect-editorconfig", bool) is not False,
        max_file_size=MAX_FILE_SIZE if max_file_kb is None else max_file_kb * 1024,
        warnings=warnings,
    )


def _rule_files(
    files: Table, entries: list[Table], own: tuple[Rule, ...], folder: str
) -> Iterator[tuple[str, list[FileSet]]]:
    """A rule can come twice, by its own name and by its group's. A file must then be in both."""
    for name in files:
        lists = [parse_files(table, folder) for table in files.tables(name)]
        for rule in sorted(expand(split_names((name,)), own)):
            yield rule, lists
    for entry in entries:
        yield entry.required("name"), [parse_files(entry, folder)]


def _own_rules(entries: list[Table]) -> tuple[tuple[Rule, ...], tuple[str, ...]]:
    """The grep rules, and the warnings about their patterns."""
    if not entries:
        return (), ()
    from hygiene.settings.grep_rules import grep_rules, warnings_of

    rules = grep_rules(entries)
    return rules, warnings_of(rules)
