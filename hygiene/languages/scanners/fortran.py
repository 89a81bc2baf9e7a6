"""Fortran in fixed and in free form: character literals, which a continuation line can carry on."""

import re
from collections.abc import Callable
from functools import partial

from hygiene.languages.language import Scanner
from hygiene.languages.lines import has_lone_cr, lines
from hygiene.languages.regions import Kind, Regions

_COMMENT_OR_QUOTE = re.compile(rb"""[!'"]""")
_DOUBT = re.compile(
    rb"""
    [-+*/=(,.:$'"] [xX\d]*? \d [hH]  # a Hollerith constant, which has a length in place of quotes
    | /\*                            # a comment, if the file is preprocessed
    """,
    re.VERBOSE,
)
_FIXED_MARGIN = re.compile(
    rb"""
    [ \d]{0,5} \t (?P<digit> [1-9] )?  # a tab stands for the rest of the margin
    | .{5} (?: [ 0] | (?P<mark> . ) )  # a label, then the column that marks a continuation
    | .*
    """,
    re.VERBOSE,
)
# What makes a line a comment to some compilers and code to others: OpenMP, OpenACC and debugging lines.
_FIXED_SENTINEL = re.compile(
    rb"(?: ^ | (?<=\xef\xbb\xbf) ) (?: [c*!] \$ (?:omp|acc)? | d )", re.VERBOSE | re.MULTILINE | re.IGNORECASE
)
_FREE_SENTINEL = re.compile(rb"! \$ (?:omp|acc)?", re.VERBOSE | re.IGNORECASE)
_CONTINUED = re.compile(rb"& [ \t]*+ (?: ! | \Z )", re.VERBOSE)
_INNER_TABS = re.compile(rb"\t[ \t]*+")
_BACKSLASH_BLANK = re.compile(rb"\\([ \t]++)(?=\r?\n|\Z)")
_MARGIN = 6
_LINE_LENGTHS = (72, 80, 132)  # what follows is ignored; which one holds is up to the compiler's options
_LOOK_BACK = 16


def scan_fixed(text: bytes) -> Regions:
    longest = max(map(len, text.splitlines()), default=0)
    lengths = [longest + _MARGIN, *(length for length in _LINE_LENGTHS if length < longest)]
    regions = _all_readings(text, _FIXED_SENTINEL, [partial(_read_fixed, length=each) for each in lengths])
    for tabs in _INNER_TABS.finditer(text):
        if text[tabs.end() : tabs.end() + 1] not in b"\r\n":
            regions.mark(*tabs.span())  # spaces would move what follows to another column
    return regions


def scan_free(text: bytes) -> Regions:
    return _all_readings(text, _FREE_SENTINEL, [_read_free])


def _all_readings(
    text: bytes, sentinel: re.Pattern[bytes], readers: list[Callable[[bytes], Regions]]
) -> Regions:
    if has_lone_cr(text):
        return Regions(len(text), Kind.UNKNOWN)
    activated = sentinel.sub(lambda found: b" " * len(found[0]), text)
    regions, *others = (read(each) for each in dict.fromkeys((text, activated)) for read in readers)
    for other in others:
        regions.include(other)
    for blank in _BACKSLASH_BLANK.finditer(text):
        regions.mark(*blank.span(1))  # without it, a preprocessor joins the lines
    return regions


def _read_fixed(text: bytes, length: int) -> Regions:
    regions = Regions(len(text))
    statement = _Statement(text, regions)
    for start, line in lines(text):
        end = start + len(line)
        content = line[:length].lstrip(b" \t")
        if line[:1] in b"cCdD*" or not content or (content[:1] == b"!" and not line.startswith(b"     !")):
            regions.mark(start, end, Kind.COMMENT)
        elif line.startswith(b"#"):
            _Statement(text, regions).read(start, end, end)
        elif margin := _FIXED_MARGIN.match(line):
            if not (margin["digit"] or margin["mark"] or line.startswith(b"&")):
                statement = _Statement(text, regions)
            code = start + margin.end()
            statement.read(code, min(code + length - _MARGIN, end), end + 1)
    return regions


def _read_free(text: bytes) -> Regions:
    regions = Regions(len(text))
    statement = _Statement(text, regions)
    for start, line in lines(text):
        end = start + len(line)
        content = line.strip(b" \t")
        if content[:1] in b"!":
            regions.mark(start, end, Kind.COMMENT)
        elif content.startswith(b"#"):
            _Statement(text, regions).read(start, end, end)
        else:
            code = start + line.index(b"&") + 1 if content.startswith(b"&") else start
            if content.endswith(b"&"):
                ampersand = start + line.rindex(b"&")
                statement.read(min(code, ampersand), ampersand, ampersand)
            else:
                statement.read(code, end, end + 1)
            if not _CONTINUED.search(content):
                statement = _Statement(text, regions)
    return regions


class _Statement:
    """Is shown the lines of one statement in order."""

    def __init__(self, text: bytes, regions: Regions) -> None:
        self._text = text
        self._regions = regions
        self._code = b""  # the last of it, without blanks, which mean nothing in fixed form
        self._quote: bytes | None = None
        self._has_doubt = False

    def read(self, start: int, end: int, open_to: int) -> None:
        """A literal that is still open at `end` reaches `open_to`."""
        text, position = self._text, start
        while not self._has_doubt:
            if self._quote:
                closer = text.find(self._quote, position, end)
                self._regions.mark(position, open_to if closer < 0 else closer)
                if closer < 0:
                    return
                self._has_doubt = text.endswith(b"\\", 0, closer)  # an escape, to some compilers
                self._code, self._quote, position = self._quote, None, closer + 1
                continue
            stop = _COMMENT_OR_QUOTE.search(text, position, end)
            code = text[position : stop.start() if stop else end].translate(None, b" \t&")
            self._code = self._code[-_LOOK_BACK:] + code
            if _DOUBT.search(self._code):
                self._has_doubt = True
            elif not stop:
                return
            elif stop[0] == b"!":
                self._regions.mark(stop.start(), end, Kind.COMMENT)
                return
            else:
                self._quote, position = stop[0], stop.end()
        self._regions.mark(position, open_to, Kind.UNKNOWN)


FIXED_FORM, FREE_FORM = Scanner(scan_fixed), Scanner(scan_free)
