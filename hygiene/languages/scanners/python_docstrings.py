"""Tells documentation strings from the strings whose value a program uses."""

import re

from hygiene.languages.lines import line_start
from hygiene.languages.regions import Kind, Regions

_STATEMENT_END = re.compile(rb"[ \t\f]*+(?:[\r\n#;]|\Z)")
_DEFINITION = re.compile(rb"[ \t\f]*+(?:(?:async +)?def +\w+ *\(.*\)[^:]*|class +\w+ *(?:\(.*\))? *):")
_DOCTEST = re.compile(
    rb"""(?:^|["']|\\n)[ \t]*+>>>.*+(?:(?<=\\)\n.*+|(?<=\\\r)\n.*+|\n[ \t]*+[^\s].*+)*""", re.MULTILINE
)
_TRAILING_BLANK = re.compile(rb"\n(?:(?<=[ \t]\n)|(?<=[ \t]\r\n))")
_ESCAPED_BLANK = re.compile(rb"\\[ \t]")
_ONLY_CODE = bytes([0xFF] + [0] * 255)


def may_lose_blanks(text: bytes, start: int, end: int) -> bool:
    """Whether a string has trailing blanks and ends a statement. No other needs to be told apart."""
    return bool(_TRAILING_BLANK.search(text, start, end) and _STATEMENT_END.match(text, end))


class DocstringFinder:
    """Is shown the strings of a file in order, once everything before each has been marked."""

    def __init__(self, text: bytes, regions: Regions) -> None:
        self._text = text
        self._regions = regions
        self._counted_to = 0
        self._open_brackets = 0

    def consider(self, start: int, end: int) -> None:
        text = self._text
        if (
            not may_lose_blanks(text, start, end)
            or not self._starts_statement(start)
            or self._brackets_before(start)
        ):
            return
        self._regions.mark(start, end, Kind.DOCUMENTATION)
        for blank in _ESCAPED_BLANK.finditer(text, start, end):
            self._regions.mark(*blank.span())
        if text.find(b">>>", start, end) >= 0:
            for example in _DOCTEST.finditer(text, start, end):
                self._regions.mark(*example.span())

    def _starts_statement(self, start: int) -> bool:
        text = self._text
        line = line_start(text, start)
        before = text[line:start].rstrip(b" \t\f")
        if before.endswith(b";"):
            return True
        if before and not (len(before) < 1000 and _DEFINITION.fullmatch(before)):
            return False
        backslash = line - (3 if text.endswith(b"\r\n", 0, line) else 2)
        return backslash < 0 or text[backslash] != ord("\\") or self._regions.at(backslash) != Kind.CODE

    def _brackets_before(self, offset: int) -> int:
        span = slice(self._counted_to, offset)
        # Big integers blank out strings and comments without a loop in Python.
        mask = int.from_bytes(self._regions.kinds[span].translate(_ONLY_CODE))
        code = (int.from_bytes(self._text[span]) & mask).to_bytes(offset - self._counted_to)
        self._open_brackets += len(code.translate(None, b")]}")) - len(code.translate(None, b"([{"))
        self._counted_to = offset
        return self._open_brackets
