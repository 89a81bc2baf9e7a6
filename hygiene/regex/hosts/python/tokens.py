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
        self._groups: dict[int, Token] = {}

    @lazy
    def strings(self) -> Strings:
        return Strings(self.text, Regions(len(self.text)))

    def spend(self, steps: int) -> bool:
        """False once the file has had its share of work. Following names draws on it too."""
        self._budget -= steps
        return self._budget > 0

    def group(self, opener: int, depth: int = 0) -> Token | None:
        """The bracket at this offset with all that it holds; None if it never closes."""
        if opener not in self._groups:
            inside, end = self._read(opener + 1, len(self.text), depth + 1)
            if end is None:
                return None
            self._groups[opener] = Token(chr(self.text[opener]), opener, end, b"", inside)
        return self._groups[opener] if self.spend(len(self._groups[opener].inside)) else None

    def between(self, start: int, end: int) -> Expression:
        return self._read(start, end, 1)[0]

    def expression(self, start: int) -> Expression:
        """Up to the end of the statement, or of the brackets around it."""
        return split(self._read(start, len(self.text), 0)[0], b";")[0]

    def _read(self, position: int, limit: int, depth: int) -> tuple[list[Token], int | None]:
        """The tokens, and the end of the bracket that closes them. Within brackets, they span lines."""
        tokens: list[Token] = []
        while depth < MAX_NESTING and self.spend(1) and (match := _TOKEN.match(self.text, position, limit)):
            kind, position = match.lastgroup, match.end()
            if kind == "close":
                return tokens, position
            if not kind or (kind == "newline" and not depth):
                return tokens, None
            if kind == "open":
                if not (group := self.group(match.start(kind), depth)):
                    break
                tokens.append(group)
                position = group.end
            elif kind == "string":
                try:
                    position = self.strings.read(position)
                except Unterminated:
                    break
                tokens.append(Token(kind, match.start(kind), position, match[kind].lower(), []))
            elif kind != "newline":
                tokens.append(Token(kind, match.start(kind), position, match[kind], []))
        return [], None


def split(tokens: list[Token], operator: bytes) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind == "operator" and token.text == operator:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def listed(group: Token) -> list[Expression]:
    return [each for each in split(group.inside, b",") if each]


def bind(group: Token, parameters: Iterable[str]) -> Arguments:
    """A call's arguments by parameter name. The key `*` says that more may hide in `*args` or `**kwargs`."""
    bound: Arguments = {}
    positions = iter(parameters)
    for tokens in listed(group):
        if tokens[0].kind == "operator" and tokens[0].text.startswith(b"*"):
            bound["*"], positions = tokens, iter(())
        elif len(tokens) > 2 and tokens[1].text == b"=":
            bound[tokens[0].text.decode("latin-1")] = tokens[2:]
        elif parameter := next(positions, None):
            bound[parameter] = tokens
    return bound
