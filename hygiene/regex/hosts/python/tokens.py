"""Splits a stretch of Python into tokens, on code that does not parse too."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from hygiene.core.errors import MAX_NESTING
from hygiene.core.lazy import lazy
from hygiene.languages.regions import Regions
from hygiene.languages.scanners.python import Strings, Unterminated

_TOKEN = re.compile(
    rb"""(?:[ \t\f\r]++|\\\r?\n|\#[^\n]*+)*
    (?:(?P<string>(?i:[bftu]r?|r[bft]?)?(?=["']))
      |(?P<name>[\w\x80-\xff]++(?:\.[\w\x80-\xff]++)*)
      |(?P<open>[(\[{])|(?P<close>[)\]}])|(?P<newline>\n)|(?P<operator>[-+*/%|&^=!<>:]++|[^ ]))?""",
    re.VERBOSE,
)
_BASE_BUDGET = 200_000


class Token(NamedTuple):
    kind: str
    """string, name (dotted, or a number), operator, or the opening bracket of a group."""
    start: int
    end: int
    text: bytes
    inside: "list[Token]"


Expression = list[Token]
Arguments = dict[str, Expression]


class Tokenizer:
    def __init__(self, text: bytes) -> None:
        self.text = text
        self._budget = 5 * len(text) + _BASE_BUDGET
        """Calls nest, so each token may be read several times; but not once for each of thousands."""
        self._known: dict[tuple[int, int], tuple[Expression, int] | None] = {}

    @lazy
    def strings(self) -> Strings:
        return Strings(self.text, Regions(len(self.text)))

    def spend(self, steps: int) -> bool:
        """False once the file has had its share of work. Following names draws on it too."""
        self._budget -= steps
        return self._budget > 0

    def arguments(self, opener: int) -> list[Expression] | None:
        """Of the call whose `(` is at this offset; None if it never closes."""
        tokens = self._once(opener + 1, 1)
        return [each for each in split(tokens[0], b",") if each] if tokens else None

    def bind(self, opener: int, parameters: Iterable[str]) -> Arguments:
        """The arguments by parameter name. The key `*` says that more may hide in `*args` or `**kwargs`."""
        bound: Arguments = {}
        positions = iter(parameters)
        for tokens in self.arguments(opener) or ():
            if tokens[0].kind == "operator" and tokens[0].text.startswith(b"*"):
                bound["*"], positions = tokens, iter(())
            elif len(tokens) > 2 and tokens[1].text == b"=":
                bound[tokens[0].text.decode("latin-1")] = tokens[2:]
            elif parameter := next(positions, None):
                bound[parameter] = tokens
        return bound

    def call_end(self, opener: int) -> int:
        tokens = self._once(opener + 1, 1)
        return tokens[1] if tokens else opener

    def rest(self, start: int) -> Expression:
        """Up to the bracket that closes around this offset."""
        tokens = self._once(start, 1)
        return tokens[0] if tokens else []

    def expression(self, start: int) -> Expression:
        """Up to the end of the statement."""
        tokens = self._once(start, 0)
        return split(tokens[0], b";")[0] if tokens else []

    def _once(self, position: int, depth: int) -> tuple[Expression, int] | None:
        if (position, depth) not in self._known:
            self._known[position, depth] = self._read(position, depth)
        tokens = self._known[position, depth]
        return tokens if tokens and self.spend(len(tokens[0])) else None

    def _read(self, position: int, depth: int) -> tuple[list[Token], int] | None:
        tokens: list[Token] = []
        while self._budget > 0 and depth < MAX_NESTING and (match := _TOKEN.match(self.text, position)):
            kind, position = match.lastgroup, match.end()
            self._budget -= 1
            if kind in ("close", None) or (kind == "newline" and not depth):
                return (tokens, position) if (kind == "close") == bool(depth) else None
            start = match.start(kind or 0)
            if kind == "open":
                if not (group := self._read(position, depth + 1)):
                    return None
                tokens.append(Token(match["open"].decode(), start, position := group[1], b"", group[0]))
            elif kind == "string":
                try:
                    position = self.strings.read(position)
                except Unterminated:
                    return None
                tokens.append(Token("string", start, position, match["string"].lower(), []))
            elif kind and kind != "newline":
                tokens.append(Token(kind, start, position, match[kind], []))
        return None


def split(tokens: list[Token], operator: bytes) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind == "operator" and token.text == operator:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts
