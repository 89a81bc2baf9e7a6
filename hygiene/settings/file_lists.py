"""The keys that limit a rule to some files."""

from hygiene.core.errors import HygieneError
from hygiene.files.globs.path_regexes import PathRegexes
from hygiene.files.globs.patterns import FileSet, Globs, Patterns
from hygiene.settings.file_types import OtherTypes
from hygiene.settings.table import Table

_INCLUDE_KEYS = ("include", "include-globs", "include-regex")
_EXCLUDE_KEYS = ("exclude", "exclude-globs", "exclude-regex")


def parse_files(table: Table, folder: str) -> FileSet:
    is_limited = any(key in table for key in _INCLUDE_KEYS)
    include = _matchers(table, *_INCLUDE_KEYS) if is_limited else None
    return FileSet(include, (*_matchers(table, *_EXCLUDE_KEYS), OtherTypes(table, folder)))


def parse_regexes(table: Table, key: str) -> PathRegexes:
    patterns = table.strings(key)
    try:
        return PathRegexes(patterns)
    except HygieneError as error:
        raise table.error(key, f"is not valid: {error}") from None


def _matchers(table: Table, patterns: str, globs: str, regexes: str) -> tuple[Patterns, Globs, PathRegexes]:
    return Patterns(table.strings(patterns)), Globs(table.strings(globs)), parse_regexes(table, regexes)
