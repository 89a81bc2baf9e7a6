"""CMake: quoted, bracket and unquoted arguments, and comments."""

import re

from hygiene.languages.lines import text_start
from hygiene.languages.patterns import verbose
from hygiene.languages.regions import Kind, Regions

_TOKEN = verbose(
    rb"""
    (?P<bracket> \#? \[ =*+ \[ )
    | (?P<comment> \# [^\n]*+ )
    | (?P<quoted> " [^"\\]*+ (?: \\. [^"\\]*+ )* ) (?P<closed> " )?
    | (?P<unquoted> (?&element) (?: (?&element) | (?&legacy_quotes) )* )
    """,
    re.DOTALL,
    element=rb"""\$ \( \w*+ \) | [^ \t\r\n()\#\\"] | \\ [^\n]""",
    legacy_quotes=rb""" " (?: (?&element) | [ \t] )*? " """,  # as in -DA="b c"
)


def scan(text: bytes) -> Regions:
    regions = Regions(len(text))
    position = text_start(text)
    while token := _TOKEN.search(text, position):
        (start, position), name = token.span(), token.lastgroup
        if name == "bracket":
            closer = token[0].lstrip(b"#").replace(b"[", b"]")
            end = text.find(closer, position)
            if end < 0:
                regions.mark_rest(start)
                break
            position = end + len(closer)
            regions.mark(start, position, Kind.COMMENT if token[0].startswith(b"#") else Kind.DATA)
        elif name == "comment":
            regions.mark(start, position, Kind.COMMENT)
        elif name == "quoted":
            regions.mark_rest(start)
            break
        elif name == "closed" or b" " in token[0] or b"\t" in token[0]:
            regions.mark(start, position)
    if text.endswith(b"\\") and regions.at(len(text) - 1) == Kind.CODE:
        regions.mark_rest(len(text))
    return regions
