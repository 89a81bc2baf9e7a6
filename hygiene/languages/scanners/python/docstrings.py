"""Tells documentation strings from the strings whose value a program uses."""

import re

from hygiene.core.lazy import lazy
from hygiene.languages.lines import line_start
from hygiene.languages.regions import Kind, Regions

_STATEMENT_END = re.compile(rb"[ \t\f]*+(?:[\r\n#;]|\Z)")
_DEFINITION = re.compile(rb"[ \t\f]*+(?:async|def|class)[ \t]")
_BRACKET_OR_COLON = re.compile(rb"[][(){}:]")
_DOCTEST = re.compile(
    rb"""
    (?: ^ | ["'] | \\n ) [ \t]*+ >>> .*+
    (?: (?<=\\) \n .*+ | (?<=\\\r) \n .*+  # a backslash joins the next line, though it be blank
      | \n [ \t]*+ \S .*+
    )*
    """,
    re.VERBOSE | re.MULTILINE,
)
# Cython copies a string that opens this block into the C file.
_EXTERN_BLOCK = rb"\b extern [ \t]++ from \b [^\n]*+ (?: \s++ | \# [^\n]*+ )*"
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
        self._found: list[tuple[int, int]] = []

    def consider(self, start: int, end: int) -> None:
        text = self._text
        if (
            not may_lose_blanks(text, start, end)
            or not self._starts_statement(start)
            or self._brackets_before(start)
            or start in self._verbatim_c
        ):
            return
        self._regions.mark(start, end, Kind.DOCUMENTATION)
        self._found.append((start, end))
        for blank in _ESCAPED_BLANK.finditer(text, start, end):
            self._regions.mark(*blank.span())
        if text.find(b">>>", start, end) >= 0:
            for example in _DOCTEST.finditer(text, start, end):
                self._regions.mark(*example.span())

    def keep_those_that_are_read(self) -> None:
        """Call it last: a mention in a comment reads nothing, so all comments must be marked."""
        if self._found:
            from hygiene.languages.scanners.python.docstring_readers import Readers

            readers = Readers(self._text, self._regions)
            for start, end in self._found:
                if readers.may_read(start):
                    self._regions.mark(start, end)

    def _starts_statement(self, start: int) -> bool:
        text = self._text
        line = line_start(text, start)
        before = text[line:start].rstrip(b" \t\f")
        if before.endswith(b";"):
            return True
        if before and self._header_end(line, start) != line + len(before):
            return False
        backslash = line - (3 if text.endswith(b"\r\n", 0, line) else 2)
        return backslash < 0 or text[backslash] != ord("\\") or self._regions.at(backslash) != Kind.CODE

    def _header_end(self, line: int, end: int) -> int | None:
        """Just after the colon of the `def` or `class` that starts this line."""
        if not _DEFINITION.match(self._text, line):
            return None
        open_brackets = 0
        for mark in _BRACKET_OR_COLON.finditer(self._text, line, end):
            if self._regions.at(mark.start()) is not Kind.CODE:
                continue
            if mark[0] in b"([{":
                open_brackets += 1
            elif mark[0] != b":":
                open_brackets -= 1
            elif not open_brackets:
                return mark.end()
        return None

    @lazy
    def _verbatim_c(self) -> set[int]:
        if b"cdef" not in self._text:
            return set()
        return {block.end() for block in re.finditer(_EXTERN_BLOCK, self._text, re.VERBOSE)}

    def _brackets_before(self, offset: int) -> int:
        span = slice(self._counted_to, offset)
        # Big integers blank out strings and comments without a loop in Python.
        mask = int.from_bytes(self._regions.kinds[span].translate(_ONLY_CODE))
        code = (int.from_bytes(self._text[span]) & mask).to_bytes(offset - self._counted_to)
        self._open_brackets += len(code.translate(None, b")]}")) - len(code.translate(None, b"([{"))
        self._counted_to = offset
        return self._open_brackets
