"""Blanks between a backslash and the end of its line.

The line looks continued. In Python it is a syntax error, in the shell and in Make the backslash
escapes the blank and the line ends, and in C and C++ compilers disagree.

The fix is unsafe: removing the blanks joins the line to the next one.
"""

from collections.abc import Iterator

from hygiene.core.finding import Edit, Finding
from hygiene.languages.regions import Kind
from hygiene.languages.source import Source
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.sh", "make \\ \n  all\n", "make \\\n  all\n"),
    LookAlike("a.sh", "echo 'a \\ \nb'\n"),
)

_MESSAGE = "Whitespace after a backslash: this looks like a line continuation, and is none"
_CPP_MESSAGE = "Whitespace after a backslash: only some compilers continue this line"


def check(source: Source) -> Iterator[Finding]:
    for start, end, kind in source.trailing_blanks:
        if kind is Kind.FALSE_CONTINUATION and source.text.endswith(b"\\", 0, start):
            message = _CPP_MESSAGE if source.language.name == "cpp" else _MESSAGE
            if not _is_half_a_character(source, start - 1):
                yield Finding(start, end, message, (Edit(start, end),))


def _is_half_a_character(source: Source, backslash: int) -> bool:
    """In Shift-JIS and GBK, the second byte of a character can be that of a backslash."""
    before = source.text[source.text.rfind(b"\n", 0, backslash) + 1 : backslash]
    return before[-1:] >= b"\x80" and before.decode(errors="replace").endswith("\ufffd")
