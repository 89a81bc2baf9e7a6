"""Decodes a YAML scalar in each of its five styles, and spells repairs for it."""

import re

from hygiene.languages.lines import match_end
from hygiene.regex.escapes import CONTROLS
from hygiene.regex.text import Character, escaping, joined, plain, unescape, verbatim
from hygiene.regex.tree import HOLE

_ANCHOR_AND_TAG = re.compile(rb"(?:[&!]\S*+\s++){0,2}")
_BLOCK_HEADER = re.compile(rb"[^\n]*+\n?")
_BREAK = r"(?<![ \t])[ \t]*+\r?\n\s*+"
_IN_PLAIN = re.compile(_BREAK)
_IN_SINGLE = re.compile(_BREAK + "|''")
_IN_DOUBLE = re.compile(_BREAK + r"|\\(?:\r?\n[ \t]*+|x\w{2}|u\w{4}|U\w{8}|.)")
# Lines that are indented further keep their breaks.
_FOLDED_BREAK = re.compile(r"(?m)^[ \t].*+\n++|(?<=.)\n++(?=\S)")
_ENDS_PLAIN = re.compile(r":(?:\s|\Z)|(?:\s|\A)#")
_INDICATORS = tuple("-?:,[]{}#&*!|>'\"%@` ")


def scalar(text: bytes, span: tuple[int, int], style: str, value: str, in_flow: bool) -> list[Character]:
    """`value` is the parser's reading. It settles a block's indentation and its last newlines."""
    start, end = match_end(_ANCHOR_AND_TAG, text, span[0]), span[1]
    if style == "'":
        return unescape(plain(text, start + 1, end - 1, _single), _IN_SINGLE, _value)
    if style == '"':
        return unescape(plain(text, start + 1, end - 1, _double), _IN_DOUBLE, _value)
    if style:
        return _block(plain(text, match_end(_BLOCK_HEADER, text, start), end, verbatim), style, value)
    characters = unescape(plain(text, start, end, _flow_plain if in_flow else _plain), _IN_PLAIN, _value)
    return [
        each._replace(quoting=_flow_first if in_flow else _first) for each in characters[:1]
    ] + characters[1:]


def _block(characters: list[Character], style: str, value: str) -> list[Character]:
    indent = _first_indent(joined(characters)) - _first_indent(value)
    characters = unescape(characters, re.compile(rf"(?m)^ {{1,{max(indent, 1)}}}|\r"), lambda _: "")
    if style == ">":
        characters = unescape(
            characters, _FOLDED_BREAK, lambda gap: _folded(gap[0]) if gap[0][0] == "\n" else None
        )
    last_newlines = len(value) - len(value.rstrip("\n"))
    return characters[: len(joined(characters).rstrip("\n")) + last_newlines]


def _first_indent(text: str) -> int:
    blanks = text[: len(text) - len(text.lstrip(" \r\n"))]
    return len(blanks.rpartition("\n")[2])


def _folded(gap: str) -> str:
    return "\n" * (gap.count("\n") - 1) or " "


def _value(match: re.Match[str]) -> str:
    if match[0] == "''":
        return "'"
    if not match[0].startswith("\\"):
        return _folded(match[0])
    body = match[0][1:]
    if "\n" in body:
        return ""
    return body if body in '\\"/ ' else CONTROLS.get(body, HOLE)


def _single(text: str) -> str:
    return text.replace("'", "''")


def _double(text: str) -> str | None:
    """YAML has no octal escapes, which the other control characters would get."""
    return escaping('"')(text) if re.sub(r"[\t\n\r]", "", text).isprintable() else None


def _plain(text: str) -> str | None:
    return None if _ENDS_PLAIN.search(text) else text


def _flow_plain(text: str) -> str | None:
    return _plain(text) if set(",[]{}?").isdisjoint(text) else None


def _first(text: str) -> str | None:
    return None if text.startswith(_INDICATORS) else _plain(text)


def _flow_first(text: str) -> str | None:
    return _flow_plain(text) and _first(text)
