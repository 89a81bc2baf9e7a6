"""TOML: strings and comments."""

import re

from hygiene.languages.lines import ends_in_escape
from hygiene.languages.regions import Kind, Regions

TOKEN = re.compile(
    rb"""(?P<comment>\#[^\r\n]*+)
    |(?P<string>\"\"\"[^"\\]*+(?:(?:\\.|"(?!""))[^"\\]*+)*"{3,5}
        |'''.*?'{3,5}
        |"(?!"")[^"\\\n]*+(?:\\[^\n][^"\\\n]*+)*"
        |'(?!'')[^'\n]*+')
    |(?P<unterminated>["'])""",
    re.VERBOSE | re.DOTALL,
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
