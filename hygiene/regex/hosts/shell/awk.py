"""The regex literals in an awk program."""

import re
from collections.abc import Iterator

from hygiene.regex.dialects import Dialect
from hygiene.regex.site import Site
from hygiene.regex.text import Character, Text, joined

_TOKEN = re.compile(r'#[^\n]*|"(?:[^"\\]|\\.)*"?|\w+|\+\+|--|\\\n|[^ \t]', re.DOTALL)
_REGEX = re.compile(r"/((?:\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\\n]){0,200}\]|\\.|[^/\\\n\[])+)/")
_BEFORE_REGEX = frozenset(("", "\n", *"({};,!~&|?:=", "print", "return", "case"))


def awk_sites(characters: list[Character], data: bytes, dialect: Dialect) -> Iterator[Site]:
    program = joined(characters)
    position, previous = 0, ""
    while token := _TOKEN.search(program, position):
        position = token.end()
        if token[0] == "/" and previous in _BEFORE_REGEX:
            regex = _REGEX.match(program, token.start())
            if not regex:
                return
            position = regex.end()
            pattern = Text(characters[slice(*regex.span(1))], data, reserved="/")
            yield Site(dialect, pattern, extent_matters=previous in ("(", ","), whole=False)
        previous = previous if token[0].startswith(("#", "\\")) else token[0]
