"""The settings of one repository."""

from typing import NamedTuple

from hygiene.files.globs.path_regexes import PathRegexes
from hygiene.files.globs.patterns import FileSet, Patterns
from hygiene.files.paths import relative_name
from hygiene.rules.rule import Rule
from hygiene.rules.selection import Selection

BASELINE_NAME = "hygiene-baseline.txt"
"""It stands beside the settings."""
LINE_ENDINGS = {"lf": b"\n", "crlf": b"\r\n"}
MAX_FILE_SIZE = 500 * 1024


class Settings(NamedTuple):
    folder: str
    """What the patterns are relative to."""
    path: str | None = None
    selection: Selection = Selection()
    warn: frozenset[str] = frozenset()
    check_only: frozenset[str] = frozenset()
    strict: bool = False
    exclude: Patterns = Patterns(())
    exclude_regex: PathRegexes = PathRegexes(())
    per_file_ignores: tuple[tuple[Patterns, frozenset[str]], ...] = ()
    rule_files: tuple[tuple[str, list[FileSet]], ...] = ()
    """A rule reads a file if any of its lists holds it."""
    languages: tuple[tuple[Patterns, str], ...] = ()
    grep_rules: tuple[Rule, ...] = ()
    keep_docstrings: bool = False
    line_ending: bytes | None = None
    tab_width: int | None = None
    respect_gitattributes: bool = True
    respect_editorconfig: bool = True
    max_file_size: int = MAX_FILE_SIZE
    warnings: tuple[str, ...] = ()

    def excludes(self, location: str) -> bool:
        if self.path is None:
            return False
        name = relative_name(location, self.folder)
        return self.exclude.matches(name) or self.exclude_regex.matches(name)
