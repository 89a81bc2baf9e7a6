"""The value of a Python string expression, with holes for what is only known at run time."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

from hygiene.languages.scanners.python import quote_at
from hygiene.languages.source import Source
from hygiene.regex.escapes import CONTROLS
from hygiene.regex.hosts.python_tokens import Token, Tokenizer, split
from hygiene.regex.text import Character, Quoting, doubling_backslashes, hole, plain, unescape, verbatim
from hygiene.regex.tree import HOLE

_COMMON_ESCAPES = r"""\r\n|\\(?:\r?\n|[\\'"abfnrtv]|[0-7]{1,3}|x[0-9A-Fa-f]{2}"""
_BYTES_ESCAPE = re.compile(_COMMON_ESCAPES + ")")
_TEXT_ESCAPE = re.compile(_COMMON_ESCAPES + r"|u[0-9A-Fa-f]{4}|U[0-9A-Fa-f]{8}|N\{[\w -]+\})")
_BRACE = re.compile(rb"\\\\|\\N\{[\w -]*\}|\{\{|\}\}|\{")
_RAW_BRACE = re.compile(rb"\{\{|\}\}|\{")
_DOUBLED_BRACE = re.compile(r"\{\{|\}\}")
_PERCENT_FIELD = re.compile(r"%(?:\([^()]*\))?[-#0 +]*[\d*]*(?:\.[\d*]+)?[a-zA-Z%]")
_FORMAT_FIELD = re.compile(r"\{\{|\}\}|\{(?:[^{}]|\{[^{}]*\})*\}")
_CHOICES = (b"if", b"or", b"and", b"lambda", b"for", b"in", b"not")
_MAX_LOOKUPS = 200


def _in_braces(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


_QUOTINGS: dict[tuple[bool, bool], Quoting] = {
    (True, False): verbatim,
    (False, False): doubling_backslashes,
    (True, True): _in_braces,
    (False, True): lambda text: _in_braces(doubling_backslashes(text)),
}


class StringReader:
    def __init__(
        self, source: Source, tokenizer: Tokenizer, value_of: Callable[[Token], list[Token]]
    ) -> None:
        self._source, self._tokenizer, self._value_of = source, tokenizer, value_of
        self._lookups = 0

    def read(self, tokens: list[Token]) -> list[Character]:
        self._lookups = 0  # constants may refer to each other in circles, or double at each step
        return self._sum(tokens, 0)

    def _sum(self, tokens: list[Token], depth: int) -> list[Character]:
        if depth > 20 or any(
            token.text in _CHOICES or token.text == b"," for token in tokens if token.kind != "string"
        ):
            return [hole(tokens[0].start, tokens[-1].end)]
        return [each for operand in split(tokens, b"+") if operand for each in self._operand(operand, depth)]

    def _operand(self, tokens: list[Token], depth: int) -> list[Character]:
        first = tokens[0]
        unknown = [hole(first.start, tokens[-1].end)]
        count = next((index for index, token in enumerate(tokens) if token.kind != "string"), len(tokens))
        rest = tokens[max(count, 1) :]
        if count:
            characters = [each for token in tokens[:count] for each in self._literal(token)]
        elif first.kind == "(" and first.inside:
            characters = self._sum(first.inside, depth + 1)
        elif first.kind == "name" and self._lookups < _MAX_LOOKUPS and (value := self._value_of(first)):
            self._lookups += 1
            characters = self._sum(value, depth + 1)
        else:
            return unknown
        if not rest:
            return characters
        if rest[0].text == b"%" and len(rest) > 1:
            return unescape(characters, _PERCENT_FIELD, lambda field: "%" if field[0] == "%%" else HOLE)
        if [token.text for token in rest] == [b".", b"format", b""]:
            return _formatted(characters)
        return unknown

    def _literal(self, token: Token) -> list[Character]:
        prefix, text = token.text, self._source.scannable
        quote = quote_at(text, token.start + len(prefix))
        start, end = token.start + len(prefix) + len(quote), token.end - len(quote)
        if b"f" not in prefix:
            return [hole(start, end)] if b"t" in prefix else self._text(start, end, prefix)
        characters: list[Character] = []
        position = start
        while brace := (_RAW_BRACE if b"r" in prefix else _BRACE).search(text, position, end):
            position = brace.end()
            if brace[0] == b"{":
                characters += self._text(start, brace.start(), prefix)
                start = position = self._tokenizer.strings.field(position, quote)
                characters.append(Character(HOLE, brace.start(), position, _in_braces))
        return characters + self._text(start, end, prefix)

    def _text(self, start: int, end: int, prefix: bytes) -> list[Character]:
        is_raw, is_formatted = b"r" in prefix, b"f" in prefix
        characters = plain(
            self._source.text, start, end, _QUOTINGS[is_raw, is_formatted], self._source.codec or ""
        )
        if is_formatted:
            characters = unescape(characters, _DOUBLED_BRACE, lambda braces: braces[0][0])
        return (
            characters
            if is_raw
            else unescape(characters, _BYTES_ESCAPE if b"b" in prefix else _TEXT_ESCAPE, _value)
        )


@cache
def _without_braces(quoting: Quoting) -> Quoting:
    return lambda text: None if "{" in text else quoting(text)


def _formatted(characters: list[Character]) -> list[Character]:
    fields = unescape(
        characters, _FORMAT_FIELD, lambda field: field[0][0] if field[0] in ("{{", "}}") else HOLE
    )
    # Unlike in an f-string, `{0}` is a field that was meant, so its hole must not look like a count.
    return [
        hole(each.start, each.start + 1)
        if each.value == HOLE
        else each._replace(quoting=_without_braces(each.quoting))
        for each in fields
    ]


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
        return chr(code + (code == ord(HOLE))) if code < 0x110000 else HOLE
    return CONTROLS.get(body, body)
