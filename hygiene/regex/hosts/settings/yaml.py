"""Reads the scalars of a YAML file with their offsets, and spells repairs for each of their five styles."""

import re
from contextlib import suppress
from functools import partial

import yaml

from hygiene.core.errors import MAX_NESTING
from hygiene.languages.lines import match_end, text_start
from hygiene.regex.escapes import CONTROLS
from hygiene.regex.hosts.settings.document import Document, Value
from hygiene.regex.text import Character, escaping, joined, plain, unescape, verbatim
from hygiene.regex.tree import HOLE

_NOT_PLAIN_ASCII = re.compile(rb"[^\t\n\r -~]")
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


def read(text: bytes) -> Document:
    """As far as the file is well formed. Each path starts with the number of its document."""
    document = Document()
    origin = text_start(text)
    # The parser counts characters, so each byte is made one.
    stand_in = _NOT_PLAIN_ASCII.sub(b"_", text[origin:]).decode()
    path: list[str | int | None] = [0]  # None stands in a mapping whose next key is still to come
    flow_depth = 0
    with suppress(yaml.YAMLError):
        for event in yaml.parse(stand_in, yaml.CSafeLoader):
            if isinstance(event, yaml.CollectionStartEvent):
                path.append(None if isinstance(event, yaml.MappingStartEvent) else 0)
                flow_depth += 1 if event.flow_style else 0
                if len(path) > MAX_NESTING:
                    break
                continue
            if isinstance(event, yaml.CollectionEndEvent):
                path.pop()
                flow_depth = max(flow_depth - 1, 0)
            elif isinstance(event, yaml.ScalarEvent) and path[-1] is not None:
                assert event.start_mark and event.end_mark
                span = origin + event.start_mark.index, origin + event.end_mark.index
                characters = partial(_scalar, text, span, event.style or "", event.value, flow_depth > 0)
                place = tuple("" if part is None else part for part in path)
                document[place] = Value(event.value.encode(errors="replace"), characters)
            elif not isinstance(event, yaml.NodeEvent):
                continue
            path[-1] = _next_place(path[-1], event)
    return document


def _next_place(place: str | int | None, event: yaml.Event) -> str | int | None:
    if isinstance(place, int):
        return place + 1
    if place is None:
        return event.value if isinstance(event, yaml.ScalarEvent) else ""
    return None


def _scalar(text: bytes, span: tuple[int, int], style: str, value: str, in_flow: bool) -> list[Character]:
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
