"""The settings of one repository."""

from typing import NamedTuple

from hygiene.files.paths import relative_name
from hygiene.files.patterns import FileSet, Patterns
from hygiene.rules.rule import Rule
from hygiene.rules.selection import Selection

LINE_ENDINGS = {"lf": b"\n", "crlf": b"\r\n"}


class Settings(NamedTuple):
    folder: str
    """What the patterns are relative to."""
    path: str | None = None
    selection: Selection = Selection()
    exclude: Patterns = Patterns(())
    per_file_ignores: tuple[tuple[Patterns, frozenset[str]], ...] = ()
    rule_files: tuple[tuple[str, FileSet], ...] = ()
    languages: tuple[tuple[Patterns, str], ...] = ()
    grep_rules: tuple[Rule, ...] = ()
    keep_docstrings: bool = False
    line_ending: bytes | None = None
    tab_width: int | None = None
    respect_gitattributes: bool = True
    respect_editorconfig: bool = True
    max_file_size: int = 500 * 1024
    warnings: tuple[str, ...] = ()

    def excludes(self, location: str) -> bool:
        return self.path is not None and self.exclude.matches(relative_name(location, self.folder))
