"""What the rules about indentation share."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hygiene.core.finding import Edit, Finding
from hygiene.languages.lines import line_end, line_start
from hygiene.languages.regions import Kind
from hygiene.languages.source import Source
from hygiene.rules.whitespace.safety import kind_for_tabs, tab_width

_INDENT = re.compile(rb"[ \t]++(?=[^\r\n])")
_COUNTS_CHARACTERS = ("make", "yaml", "ini", "gitignore", "fortran-fixed")
"""In these, a tab is not just so many columns."""


class Indent(NamedTuple):
    start: int
    blanks: bytes
    kind: Kind

    @property
    def end(self) -> int:
        return self.start + len(self.blanks)

    def columns(self, source: Source) -> int:
        return len(self.blanks.expandtabs(tab_width(source)))

    def with_tabs(self, source: Source) -> bytes:
        tabs, spaces = divmod(self.columns(source), tab_width(source))
        return b"\t" * tabs + b" " * spaces

    def with_spaces(self, source: Source) -> bytes:
        return b" " * self.columns(source)

    def finding(self, source: Source, message: str, blanks: bytes | None) -> Finding:
        """`blanks` are as wide as the old ones; None if there is no fix."""
        edits = () if blanks is None else (Edit(self.start, self.end, blanks),)
        safe = self.kind <= Kind.COMMENT and source.language.name not in _COUNTS_CHARACTERS
        return Finding(self.start, self.end, message, edits, safe)


def indents(source: Source, holding: bytes) -> Iterator[Indent]:
    """The indentation of each line that has text, if it holds these blanks and is not data."""
    text, position = source.text, 0
    while (found := text.find(holding, position)) >= 0:
        position = line_end(text, found)
        match = _INDENT.match(text, line_start(text, found))
        if match and found < match.end():
            kind = kind_for_tabs(source, source.regions.firmest(*match.span()))
            if kind <= Kind.UNKNOWN:
                yield Indent(match.start(), match[0], kind)
