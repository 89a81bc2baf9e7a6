"""The first three phases of translating C or C++: line splices, comments and preprocessing tokens."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from hygiene.core.errors import Rejected


class Piece(NamedTuple):
    text: str
    line: int
    kind: str
    """A group of `_TOKEN`, or `directive` for the `#` that starts one and `end` for its end."""
    is_spaced: bool
    """Whether blanks or a comment come before it."""


_SPLICE = re.compile(r"\\[ \t]*\n")
_LETTER = r"(?: \$\{[^{}\n]{1,80}\} | @\w+@ | [\w$] | [^\x00-\x7f] )"  # with a template's placeholders
_SUFFIX = r"(?: (?!__)[a-z_]\w* )?"  # "a"s is one token, but in "%"PRIu64 compilers see a macro
_TOKEN = re.compile(
    rf"""
      (?P<blank> [ \t\f\v]+ )
    | (?P<newline> \n )
    | (?P<comment> //[^\n]* | /\*(?s:.*?)\*/ )
    | (?P<unclosed> /\* )
    | (?P<raw> (?:u8|[uUL])?R" )
    | (?P<string> (?:u8|[uUL])? "(?:[^"\\\n]|\\.)*+" {_SUFFIX} )
    | (?P<character> (?:u8|[uUL])? '(?:[^'\\\n]|\\.)*+' {_SUFFIX} )
    | (?P<prose> ["'][^\n]* )                       # a lone quote, as in `#error don't`, takes its line
    | (?P<number> \.?\d (?: [eEpP][-+] | '\w | \. | {_LETTER} )*+ )
    | (?P<word> {_LETTER}++ )
    | (?P<punctuation> \.\.\. | <=> | ->\*? | \.\* | <<=? | >>=? | \+\+ | -- | && | \|\| | :: | \#\#
        | [-+*/%&|^<>=!]= | <:(?!:[^:>]) | :> | <% | %> | %:(?:%:)? | . )
    """,
    re.VERBOSE,
)
_HEADER_NAME = re.compile(r"""(?P<header><[^>\n]*>|"[^"\n]*")""")
_RAW_REST = re.compile(rf"""([^\s()\\]{{0,16}}) \( (?s:.*?) \) \1 " {_SUFFIX}""", re.VERBOSE)
INCLUDES = ("include", "include_next", "import", "embed")


class _Spliced:
    """A text without its line splices, and the way back, since a raw string keeps them."""

    def __init__(self, original: str) -> None:
        self.original, self.text = original, _SPLICE.sub("", original) + "\n"
        splices = list(_SPLICE.finditer(original))
        self._removed = [0, *accumulate(len(splice[0]) for splice in splices)]
        self._original_ends = [splice.end() for splice in splices]
        self._places = [
            end - removed for end, removed in zip(self._original_ends, self._removed[1:], strict=True)
        ]

    def splices_before(self, position: int) -> int:
        return bisect_right(self._places, position)

    def raw_string(self, quote: int) -> tuple[str, int] | None:
        """What follows the opening quote, and where it ends."""
        rest = _RAW_REST.match(self.original, quote + self._removed[self.splices_before(quote)] + 1)
        if not rest:
            return None
        return rest[0], rest.end() - self._removed[bisect_right(self._original_ends, rest.end())]


def pieces(original: str) -> Iterator[Piece]:
    source = _Spliced(original)
    text, position, newlines = source.text, 0, 0
    directive: list[str] = []
    starts_line = is_spaced = True
    while position < len(text):
        wants_header = len(directive) == 2 and directive[1] in INCLUDES
        match = (wants_header and _HEADER_NAME.match(text, position)) or _TOKEN.match(text, position)
        assert match and match.lastgroup
        kind, value, start, position = match.lastgroup, match[0], position, match.end()
        if kind == "blank":
            is_spaced = True
            continue
        line = 1 + newlines + source.splices_before(start)
        if kind == "raw" and (rest := source.raw_string(position - 1)):
            value, position = value + rest[0], rest[1]
        elif kind in ("raw", "unclosed"):
            raise Rejected(f"the `{value}` on line {line} has no end")
        newlines += text.count("\n", start, position)
        if kind == "newline":
            if directive:
                yield Piece("(end of the directive)", line, "end", True)
            directive, starts_line = [], True
        elif kind == "comment":
            yield Piece(value, line, kind, is_spaced)
        else:
            if starts_line and value in ("#", "%:"):
                kind = "directive"
            if directive or kind == "directive":
                directive.append(value)
            yield Piece(value.rstrip(" \t") if kind == "prose" else value, line, kind, is_spaced)
            starts_line = False
        is_spaced = kind in ("newline", "comment")
