"""C, C++ and CUDA: raw strings, ordinary literals and comments, read across line splices."""

import re
from functools import cache

import stringzilla

from hygiene.languages.lines import match_end, text_start
from hygiene.languages.patterns import verbose
from hygiene.languages.regions import Kind, Regions

_STRICT_SPLICE = rb"\\(?:\r\n?|\n)"
_LOOSE_SPLICE = rb"\\[ \t]*+(?:\r\n?|\n)"  # GCC, Clang and C++23
_BACKSLASH_BLANK = re.compile(rb"\\([ \t]++)(?=[\r\n]|\Z)")
_TRIGRAPH_BLANK = re.compile(rb"\?\?/([ \t]++)(?=[\r\n]|\Z)")
_RAW_OPENER = re.compile(rb'"([^ ()\\\t\v\f\r\n]{0,16})\(')
_RAW_PREFIX = re.compile(rb"(?<![\w$\x80-\xff])(?:u8|[uUL])?R\Z")
_NUMBER_SO_FAR = re.compile(rb"(?<![\w.$\x80-\xff])\.?\d[\w.]*+\Z")
_NUMBER_REST = re.compile(rb"(?:'\w[\w.]*+)*")
# Code, and the comments and literals that hold no splice and are sure to be closed.
_CLOSED_TOKENS = re.compile(
    rb"""
    [^"'/]*+
    (?: (?: // [^\r\n\\]*+ (?!\\)
          | /\* [^*]*+ (?: \* (?![/\\]) [^*]*+ )* \*/
          | / (?![/*\\])
          | " [^"\\\r\n]*+ (?: \\[^\r\n] [^"\\\r\n]*+ )* "
          | (?<!\w) ' \\? [^\r\n] '
        ) [^"'/]*+
    ){0,500}
    """,
    re.VERBOSE,
)
_LOOK_BACK = 80


@cache
def _tokens(splice: bytes) -> re.Pattern[bytes]:
    return verbose(
        rb"""
        / (?&splice)* (?: / (?P<line> [^\\\r\n]*+ (?: (?: (?&splice) | \\ ) [^\\\r\n]*+ )* )
                        | \* (?P<block> .*? \* (?&splice)* / )? (?P<opened>) )
        | " [^"\\\r\n]*+ (?: (?&escape) [^"\\\r\n]*+ )* (?P<string> " )?
        | ' [^'\\\r\n]*+ (?: (?&escape) [^'\\\r\n]*+ )* (?P<character> ' )?
        | \# [ \t]*+ (?: (?: include | import ) (?: _next )? [ \t]*+ (?P<header> < [^<>\r\n]*+ > )
                       | (?P<opens> if ) | (?P<closes> endif ) | (?P<directive>) )
        """,
        re.DOTALL,
        splice=splice,
        escape=rb"(?&splice) | \\ (?&splice)* [^\r\n]",
    )


def scan_line_ends(text: bytes) -> Regions:
    """Without raw strings, blanks after a backslash or unclosed literals, no line ends in data."""
    if any(stringzilla.contains(text, mark) for mark in (b'R"', b"R\\", b"\\ ", b"\\\t", b"??/")):
        return scan(text)
    position = 0
    while (end := match_end(_CLOSED_TOKENS, text, position)) > position:
        position = end
    return Regions(len(text)) if position == len(text) else scan(text)


def scan(text: bytes) -> Regions:
    regions = _read(text, _LOOSE_SPLICE)
    blanks = [blank.span(1) for blank in _BACKSLASH_BLANK.finditer(text)]
    if blanks:
        regions.include(_read(text, _STRICT_SPLICE))
    for start, end in blanks:
        if regions.at(start) != Kind.DATA:
            regions.mark(start, end, Kind.FALSE_CONTINUATION)
    for blank in _TRIGRAPH_BLANK.finditer(text):
        regions.mark(*blank.span(1))
    return regions


def _read(text: bytes, splice: bytes) -> Regions:
    regions = Regions(len(text))
    search = _tokens(splice).search
    position = text_start(text)
    conditionals, directive = 0, -1
    while token := search(text, position):
        previous, (start, position), name = position, token.span(), token.lastgroup
        first = text[start : start + 1]
        if first == b"#":
            directive = start
            if name == "opens":
                conditionals += 1
            elif name == "closes":
                conditionals -= 1
            elif name == "header":
                regions.mark(*token.span(name))
        elif name == "line":
            regions.mark(start, position, Kind.COMMENT)
        elif name == "opened":
            if token.start("block") < 0:
                regions.mark_rest(start)
                break
            regions.mark(start, position, Kind.COMMENT)
            # No compiler minds a splice here, so the blank stays without a finding.
            for blank in _BACKSLASH_BLANK.finditer(text, start, position):
                regions.mark(*blank.span(1))
        elif first == b'"' and (closer := _raw_closer(text, previous, start, splice)):
            end = text.find(closer, start + len(closer))
            if end < 0:
                regions.mark_rest(start)
                break
            position = end + len(closer)
            regions.mark(start, position)
        elif first == b"'" and (end := _number_end(text, previous, start, splice)) > start:
            position = end
        elif name:
            regions.mark(start, position)
        elif conditionals <= 0 and (directive < 0 or text.find(b"\n", directive, start) >= 0):
            # Prose in `#if 0` and `#error` may have lone quotes. Anywhere else the code is broken.
            regions.mark_rest(start)
            break
    return regions


def _code_before(text: bytes, previous: int, offset: int, splice: bytes) -> bytes:
    return re.sub(splice, b"", text[max(previous, offset - _LOOK_BACK) : offset])


def _raw_closer(text: bytes, previous: int, quote: int, splice: bytes) -> bytes | None:
    if text[quote - 1] not in b"R\r\n" or not _RAW_PREFIX.search(_code_before(text, previous, quote, splice)):
        return None
    opener = _RAW_OPENER.match(text, quote)
    return b')%b"' % opener[1] if opener else None


def _number_end(text: bytes, previous: int, apostrophe: int, splice: bytes) -> int:
    """The end of a number such as 1'000, if the apostrophe is in one."""
    if _NUMBER_SO_FAR.search(_code_before(text, previous, apostrophe, splice)):
        return match_end(_NUMBER_REST, text, apostrophe)
    return apostrophe
