"""CMake: quoted, bracket and unquoted arguments, and comments."""

import re
from collections.abc import Iterator
from functools import cache

from hygiene.languages.lines import text_start
from hygiene.languages.patterns import verbose
from hygiene.languages.regions import Kind, Regions

_PARTS = {
    "bracket_opener": rb"\[ =*+ \[",
    "open_quote": rb""" " [^"\\]*+ (?: \\. [^"\\]*+ )*+ """,
    "element": rb"""\$ \( \w*+ \) | [^ \t\r\n()\#\\"] | \\ [^\n]""",
    "legacy_quotes": rb""" " (?: (?&element) | [ \t] )*? " """,  # as in -DA="b c"
}
_TOKEN = verbose(
    rb"""
    (?P<bracket> \#? \[ (?P<level> =*+ ) \[ .*? \] (?P=level) \] )
    | (?P<quoted> (?&open_quote) " )
    | (?P<unclosed> (?: \#? (?&bracket_opener) | " ) .*+ )
    | (?P<comment> \# [^\n]*+ )
    | (?P<unquoted> (?&element) (?: (?&element) | (?&legacy_quotes) )* )
    """,
    re.DOTALL,
    **_PARTS,
)


def tokens(text: bytes, position: int) -> Iterator[re.Match[bytes]]:
    """Arguments, names and comments, with their kind in `lastgroup`. Parentheses lie between them."""
    return _TOKEN.finditer(text, position)


def skip_commands(text: bytes, start: int, end: int) -> int:
    """Past the whole commands here, in one search. It stops at a bracket argument or deep parentheses."""
    skipped = _simple_commands().match(text, start, end)
    return skipped.end() if skipped else start


@cache
def _simple_commands() -> re.Pattern[bytes]:
    return verbose(
        rb"(?: \s*+ (?: (?&comment) | \w++ [ \t]*+ \( (?: (?&flat) | \( (?&flat)*+ \) )*+ \) ) )*+",
        re.DOTALL,
        comment=rb"\# (?! (?&bracket_opener) ) [^\n]*+ \n",
        flat=rb"""[^()"\#\[\\]++ | (?&open_quote) " | (?! (?&bracket_opener) ) \[ | \\. | (?&comment)""",
        **_PARTS,
    )


def scan(text: bytes) -> Regions:
    regions = Regions(len(text))
    for token in tokens(text, text_start(text)):
        if token.lastgroup == "unclosed":
            regions.mark_rest(token.start())
        elif token[0].startswith(b"#"):
            regions.mark(*token.span(), Kind.COMMENT)
        elif token.lastgroup != "unquoted" or b" " in token[0] or b"\t" in token[0]:
            regions.mark(*token.span())
    if text.endswith(b"\\") and regions.at(len(text) - 1) == Kind.CODE:
        regions.mark_rest(len(text))
    return regions
