"""No-break, ideographic and zero-width spaces in code, and bidirectional controls anywhere.

Such a space looks like an ordinary one, or like nothing, and is a syntax error or part of a name. A
bidirectional control can make code read differently from how it runs. Only UTF-8 files are checked.

The fix puts an ordinary space for a visible one and removes the others. It is unsafe: tokens change.
"""

import re
import unicodedata
from collections.abc import Iterator

from hygiene.core.encoding import is_utf8
from hygiene.core.finding import Edit, Finding
from hygiene.languages.lines import text_start
from hygiene.languages.regions import Kind
from hygiene.languages.source import Source
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.py", "x =\u00a01\n", "x = 1\n"),
    LookAlike("a.py", 'unit = "10\u00a0km"\n'),
)

_SPACES = "\u00a0\u2007\u202f\u3000"
_ZERO_WIDTH = "\u200b\u2060\ufeff"
_BIDI_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_ANY = re.compile("|".join(_SPACES + _ZERO_WIDTH + _BIDI_CONTROLS).encode())
_PROSE = ("text", "markdown", "rst")


def check(source: Source) -> Iterator[Finding]:
    if source.data.isascii() or source.codec != "utf-8" or not is_utf8(source.data):
        return
    for match in _ANY.finditer(source.data, text_start(source.data)):
        character = match[0].decode()
        in_code = source.language.name not in _PROSE and source.regions.at(match.start()) is Kind.CODE
        if in_code or character in _BIDI_CONTROLS:
            edit = Edit(*match.span(), b" " if character in _SPACES else b"")
            message = f"Invisible character U+{ord(character):04X} ({unicodedata.name(character).lower()})"
            yield Finding(*match.span(), message, (edit,))
