"""Finds the lines that are aligned with the text after an open bracket, rather than indented."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hygiene.languages.lines import lines
from hygiene.languages.regions import Kind
from hygiene.languages.source import Source
from hygiene.rules.whitespace.safety import tab_width

_BRACKET = rb"""(?x) [])}]
    | (?P<opener> [\[({] ) (?P<ends_line> (?= [ \t]*+ (?: $ | \\$ | \# | /[/*] ) ) )?"""


class _Bracket(NamedTuple):
    has_text_after: bool
    columns: int
    """The indentation of its line."""


def aligned_lines(source: Source) -> Iterator[tuple[int, int]]:
    """The offset of each, and the number of tabs that it shares with the line of its bracket."""
    width = tab_width(source)
    unclosed: list[_Bracket] = []
    for start, line in lines(source.text):
        text = line.lstrip(b" \t")
        columns = len(line[: len(line) - len(text)].expandtabs(width))
        if text and not text.startswith(b"#"):
            # An aligned line lies to the right. This also forgets a bracket that was only part of a regex.
            while unclosed and unclosed[-1].has_text_after and columns <= unclosed[-1].columns:
                unclosed.pop()
        if unclosed and unclosed[-1].has_text_after:
            yield start, unclosed[-1].columns // width
            columns = unclosed[-1].columns
        for bracket in re.finditer(_BRACKET, line):
            if source.regions.at(start + bracket.start()) not in (Kind.CODE, Kind.UNKNOWN):
                continue
            if bracket["opener"]:
                unclosed.append(_Bracket(bracket["ends_line"] is None, columns))
            elif unclosed:
                unclosed.pop()
