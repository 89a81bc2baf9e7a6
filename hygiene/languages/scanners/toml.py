"""TOML: strings and comments."""

import re

from hygiene.languages.lines import ends_in_escape
from hygiene.languages.patterns import verbose
from hygiene.languages.regions import Kind, Regions

TOKEN = verbose(
    rb"""
    (?P<comment> \# [^\r\n]*+ )
    | (?P<string> (?&long_basic) | (?&long_literal) | (?&basic) | (?&literal) )
    | (?P<unterminated> ["'] )
    """,
    re.DOTALL,
    long_basic=rb""" "{3} [^"\\]*+ (?: (?: \\. | "(?!"") ) [^"\\]*+ )* "{3,5} """,
    long_literal=rb"'{3} .*? '{3,5}",
    basic=rb""" "(?!"") [^"\\\n]*+ (?: \\[^\n] [^"\\\n]*+ )* " """,
    literal=rb"'(?!'') [^'\n]*+ '",
)
_AFTER_BACKSLASH = re.compile(rb"(\\++)([ \t]*+)(\r?\n)?")


def scan(text: bytes) -> Regions:
    regions = Regions(len(text))
    for token in TOKEN.finditer(text):
        if token.lastgroup == "unterminated":
            regions.mark_rest(token.start())
            break
        regions.mark(*token.span(), Kind.COMMENT if token.lastgroup == "comment" else Kind.DATA)
        if token[0].startswith(b'"""'):
            for escape in _AFTER_BACKSLASH.finditer(text, *token.span()):
                # A backslash that ends a line swallows the blanks after it.
                if escape[3] and ends_in_escape(escape[1]):
                    regions.mark(*escape.span(2), Kind.CODE)
    return regions
