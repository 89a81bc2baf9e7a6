"""The value of a Python string expression, with holes for what is only known at run time."""

import re
import unicodedata
from functools import cache

from hygiene.languages.scanners.python import quote_at
from hygiene.languages.source import Source
from hygiene.regex.escapes import CONTROLS
from hygiene.regex.hosts.python.guesses import Names
from hygiene.regex.hosts.python.tokens import Expression, Token, Tokenizer, split
from hygiene.regex.text import (
    Character,
    Quoting,
    Text,
    escaping,
    hole,
    joined,
    occurrences,
    plain,
    unescape,
    with_fields,
)
from hygiene.regex.tree import HOLE

_COMMON_ESCAPES = r"""\r\n|\\(?:\r?\n|[\\'"abfnrtv]|[0-7]{1,3}|x[0-9A-Fa-f]{2}"""
_BYTES_ESCAPE = re.compile(_COMMON_ESCAPES + ")")
_TEXT_ESCAPE = re.compile(_COMMON_ESCAPES + r"|u[0-9A-Fa-f]{4}|U[0-9A-Fa-f]{8}|N\{[\w -]+\})")
_BRACE = re.compile(rb"\\\\|\\N\{[\w -]*\}|\{\{|\}\}|\{")
_RAW_BRACE = re.compile(rb"\{\{|\}\}|\{")
_DOUBLED_BRACE = re.compile(r"\{\{|\}\}")
_PERCENT_FIELD = re.compile(r"%(?:\([^()]*\))?[-#0 +]*[\d*]*(?:\.[\d*]+)?[a-zA-Z%]")
_FORMAT_FIELD = re.compile(r"\{\{|\}\}|\{(?:[^{}]|\{[^{}]*\})*\}")
_CHOICES = (b"if", b"or", b"and", b"lambda", b"for", b"in", b"not", b",")
_ASSIGNED = re.compile(rb"[ \t]*+=(?!=)")
_MAX_LOOKUPS = 200
_READING_COST = 20


def _in_braces(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


@cache
def _quoting(quote: str, is_raw: bool, is_formatted: bool) -> Quoting:
    def quoting(text: str) -> str | None:
        if is_raw and quote in re.sub(r"\\.", "_", text):
            return None
        spelled = text if is_raw else escaping(quote[0])(text)
        return _in_braces(spelled) if is_formatted else spelled

    return quoting


class StringReader:
    def __init__(self, source: Source, tokenizer: Tokenizer, names: Names) -> None:
        self._source, self._tokenizer, self._names = source, tokenizer, names
        self.literals: set[int] = set()
        """Where those start that have been read."""
        self._lookups = 0
        self._open: tuple[int, list[Expression]] | None = None
        """Where the first operand with several values stands, and those that are still to be read."""

    def values(self, expression: Expression) -> list[Expression]:
        """Of a name, or of what stands in brackets."""
        match expression:
            case [Token("name") as name]:
                return self._names.values(name)
            case [Token("(", inside=inside)]:
                return [inside]
        return []

    def is_read(self, name: bytes) -> bool:
        """Whether the name stands anywhere but before `=`."""
        text = self._tokenizer.text
        if not self._tokenizer.spend(len(text) // 1000):
            return True
        return any(not _ASSIGNED.match(text, at + len(name)) for at in occurrences(text, name))

    def readings(self, expression: Expression) -> list[Text]:
        """One for each value of the first operand that has several. Further such operands stay holes."""
        self._open = None
        found = [self._read(expression)]
        while self._open and len(self._open[1]) > 1 and self._tokenizer.spend(_READING_COST):
            self._open[1].pop()
            found.append(self._read(expression))
        return found

    def _read(self, expression: Expression) -> Text:
        self._lookups = 0  # constants may refer to each other in circles, or double at each step
        return Text(self._sum(expression, 0), self._source.text)

    def _sum(self, tokens: Expression, depth: int) -> list[Character]:
        is_choice = any(token.text in _CHOICES for token in tokens if token.kind != "string")
        if is_choice or depth > 20 or not self._tokenizer.spend((tokens[-1].end - tokens[0].start) // 2):
            return [hole(tokens[0].start, tokens[-1].end)]
        return [each for operand in split(tokens, b"+") if operand for each in self._operand(operand, depth)]

    def _operand(self, tokens: Expression, depth: int) -> list[Character]:
        template, *values = split(tokens, b"%")
        if values and template:
            characters = self._operand(template, depth)
            return unescape(characters, _PERCENT_FIELD, lambda field: "%" if field[0] == "%%" else HOLE)
        characters = []
        match tokens:
            case _ if all(token.kind == "string" for token in tokens):
                return [each for token in tokens for each in self.literal(token)]
            case [Token("(", inside=[_, *_] as inside)]:
                characters = self._sum(inside, depth + 1)
            case [*template, Token(text=b"."), Token(text=b"format"), Token("(")] if template and depth < 20:
                characters = with_fields(self._operand(template, depth + 1), _FORMAT_FIELD)
            case [Token("string") as bar, Token(text=b"."), Token(text=b"join"), Token("(", inside=items)]:
                characters = self._alternatives(self.literal(bar), items, depth)
            case [Token("name")] if value := self._value(tokens):
                characters = self._sum(value, depth + 1)
        # An empty constant mostly waits to be filled in.
        return characters or [hole(tokens[0].start, tokens[-1].end)]

    def _value(self, operand: Expression) -> Expression | None:
        if self._open and self._open[0] == operand[0].start:
            return self._open[1][-1]
        self._lookups += 1
        choices = self.values(operand) if self._lookups < _MAX_LOOKUPS else []
        if len(choices) > 1 and not self._open:
            self._open = operand[0].start, choices
            return choices[-1]
        return choices[0] if len(choices) == 1 else None

    def _alternatives(self, bar: list[Character], items: Expression, depth: int) -> list[Character]:
        """`"|".join(items)`. With another separator, an item that is added later could change it all."""
        characters: list[Character] = []
        if joined(bar) != "|" or not items or any(token.text == b"for" for token in items):
            return []
        for item in self._names.items(items):
            characters += bar + self._sum(item, depth + 1)
        return characters[1:]

    def literal(self, token: Token) -> list[Character]:
        self.literals.add(token.start)
        prefix, text = token.text, self._source.scannable
        quote = quote_at(text, token.start + len(prefix))
        start, end = token.start + len(prefix) + len(quote), token.end - len(quote)
        if b"f" not in prefix:
            return [hole(start, end)] if b"t" in prefix else self._text(start, end, prefix, quote)
        characters: list[Character] = []
        position = start
        while brace := (_RAW_BRACE if b"r" in prefix else _BRACE).search(text, position, end):
            position = brace.end()
            if brace[0] == b"{":
                characters += self._text(start, brace.start(), prefix, quote)
                start = position = self._tokenizer.strings.field(position, quote)
                characters.append(Character(HOLE, brace.start(), position, _in_braces))
        return characters + self._text(start, end, prefix, quote)

    def _text(self, start: int, end: int, prefix: bytes, quote: bytes) -> list[Character]:
        is_raw, is_formatted = b"r" in prefix, b"f" in prefix
        quoting = _quoting(quote.decode(), is_raw, is_formatted)
        characters = plain(self._source.text, start, end, quoting, self._source.codec or "")
        if is_formatted:
            characters = unescape(characters, _DOUBLED_BRACE, lambda braces: braces[0][0])
        return (
            characters
            if is_raw
            else unescape(characters, _BYTES_ESCAPE if b"b" in prefix else _TEXT_ESCAPE, _value)
        )


def _value(escape: re.Match[str]) -> str:
    body = escape[0][1:]
    if body.endswith("\n"):
        return "" if escape[0].startswith("\\") else "\n"
    if body.startswith("N"):
        try:
            return unicodedata.lookup(body[2:-1])[0]
        except KeyError:
            return HOLE
    if body[0].isdigit() or len(body) > 1:
        code = int(body, 8) if body[0].isdigit() else int(body[1:], 16)
        if code == ord(HOLE):
            return chr(code + 1)
        return chr(code) if code < 0x110000 else HOLE
    return CONTROLS.get(body, body)
