"""JSON, with comments too. Lenient readers let a string hold tabs and span lines."""

import re

from hygiene.languages.lines import match_end
from hygiene.languages.regions import Kind, Regions

_TOKEN = re.compile(
    rb"""
      (?P<comment> //[^\r\n]*+ | /\*.*?(?:\*/|\Z) )
    | " (?: [^"\\]++ | \\. )*+ (?P<closed>")?
    """,
    re.VERBOSE | re.DOTALL,
)
_ONE_LINE_STRINGS_AND_CODE = re.compile(rb'(?: [^"/]++ | " (?: [^"\\\n]++ | \\. )*+ " )*+', re.VERBOSE)


def scan(text: bytes) -> Regions:
    return _scan_from(text, 0)


def scan_line_ends(text: bytes) -> Regions:
    """No line of strict JSON ends in a string, so one match passes over all of it."""
    return _scan_from(text, match_end(_ONE_LINE_STRINGS_AND_CODE, text, 0))


def _scan_from(text: bytes, start: int) -> Regions:
    regions = Regions(len(text))
    for token in _TOKEN.finditer(text, start):
        if token["comment"]:
            regions.mark(*token.span(), Kind.COMMENT)
        elif token["closed"]:
            regions.mark(*token.span())
        else:
            regions.mark_rest(token.start())
    return regions
