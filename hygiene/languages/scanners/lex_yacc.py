"""Lex and yacc files whose code is C or C++. Lisp, manual pages and Go's yacc have the same extensions."""

import re

from hygiene.languages.language import Scanner
from hygiene.languages.regions import Kind, Regions
from hygiene.languages.scanners import cpp

_SECTION_MARK = re.compile(rb"(?m)^%%.*\n?")
_C_DIRECTIVE = re.compile(rb"(?m)^[ \t]*+\#[ \t]*+(?:include|define)\b")
# Many languages end a statement so. That will do in a file with nothing that opens their long literals.
_STATEMENT = re.compile(rb"(?m)[\w)];[ \t\r]*+$")
_FOREIGN_LITERAL = re.compile(
    rb"""` | "{3} | '{3} | [@\#]" | \br" | <<[-~<]?+["']?+[A-Za-z_]++(?!>)""", re.VERBOSE
)
_OTHER_LANGUAGE = re.compile(rb"(?m)^(?:package[ ]|module[ ]|import[ ]|using[ ]System|use[ ]|\(def)")
_CODE_BLOCK = re.compile(
    rb"""(?: ^ | \A\xef\xbb\xbf ) % (?P<top> top[ ]?+ )? \{ [^\n]*+ \n
    (?P<code> .*? ) (?: ^ (?(top)|%) \} | (?P<unclosed> \Z ) )""",
    re.MULTILINE | re.DOTALL | re.VERBOSE,
)
# A pattern can end in a blank that counts, but not after one of these.
_END_OF_STATEMENT = re.compile(rb"(?m)(?:[;{}]|\*/)(?P<blanks>[ \t]++)\r?$")


def _is_for_c(text: bytes) -> bool:
    if not _SECTION_MARK.search(text) or _OTHER_LANGUAGE.search(text):
        return False
    return bool(_C_DIRECTIVE.search(text) or (_STATEMENT.search(text) and not _FOREIGN_LITERAL.search(text)))


def _scan_yacc(text: bytes) -> Regions:
    """A grammar has the comments and the literals of C."""
    return cpp.scan(text) if _is_for_c(text) else Regions(len(text), Kind.UNKNOWN)


def _scan_lex(text: bytes) -> Regions:
    """Quotes and `/*` in a pattern open nothing, so C is read only where a section holds no patterns."""
    regions = Regions(len(text), Kind.UNKNOWN)
    marks = list(_SECTION_MARK.finditer(text))
    if not _is_for_c(text) or len(marks) > 2 or any(_is_in_comment(text, mark.start()) for mark in marks):
        return regions
    for block in _CODE_BLOCK.finditer(text, 0, marks[0].start()):
        start, end = block.span("code")
        if block["unclosed"] is not None:
            return regions
        regions.kinds[start:end] = cpp.scan(text[start:end]).kinds[:-1]
    rules_start, rules_end = marks[0].end(), marks[1].start() if marks[1:] else len(text)
    if text.find(b'R"', rules_start, rules_end) >= 0:
        return regions  # a raw string may hold the next `%%` too
    for line in _END_OF_STATEMENT.finditer(text, rules_start, rules_end):
        regions.mark(*line.span("blanks"), Kind.CODE)
    if marks[1:]:
        start = marks[1].end()
        regions.kinds[start:] = cpp.scan(text[start:]).kinds
    return regions


def _is_in_comment(text: bytes, offset: int) -> bool:
    """Only a `/*` that stands as a word counts: `"/*"` is a pattern."""
    after_last_comment = text[text.rfind(b"*/", 0, offset) + 1 : offset]
    return bool(re.search(rb"(?<!\S)/\*", after_last_comment))


LEX = Scanner(_scan_lex)
YACC = Scanner(_scan_yacc)
