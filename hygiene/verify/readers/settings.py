"""TOML, JSON and INI, each by the standard library's reader."""

import configparser
import json
import re
import tomllib
from collections.abc import Iterator
from typing import NamedTuple

from hygiene.core.encoding import BOM, decode
from hygiene.core.errors import Rejected
from hygiene.verify.tokens import Token, comment, interleave, matches_by_line

_TOML_COMMENT = re.compile(
    r"""
      "{3}(?:[^\\]|\\.)*?"{3,5} | '{3}.*?'{3,5} | "(?:[^"\\]|\\.)*+" | '[^']*+'   # strings
    | (?P<comment>\#[^\n]*)
    """,
    re.VERBOSE | re.DOTALL,
)
_JSON_COMMENT = re.compile(r'"(?:[^"\\\n]|\\.)*+"?|(?P<comment>//[^\n]*|/\*(?s:.*?)(?:\*/|\Z))')
_JSON_LAST_COMMA = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|,(?=\s*+[]}])')
_INI_COMMENT = re.compile(r"(?m)^[ \t]*+(?P<comment>[#;].*)")
_SEARCHED_FOR_A_KEY = 10_000  # characters


class _Table(NamedTuple):
    """Unlike a dict, it keeps a key that is repeated."""

    entries: list[tuple[str, object]]


class _Number(NamedTuple):
    """As written: a float would lose digits that another reader keeps."""

    text: str


_JSON = json.JSONDecoder(object_pairs_hook=_Table, parse_float=_Number, parse_int=_Number)


def read_toml(data: bytes) -> Iterator[Token]:
    try:
        text = data.decode()
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Rejected("it starts with a byte-order mark" if data.startswith(BOM) else str(error)) from None
    return interleave(_values(document, text), _comments(_TOML_COMMENT, text))


def read_json(data: bytes) -> Iterator[Token]:
    text = decode(data.removeprefix(BOM))
    return _values(_json_value(text), text)


def read_loose_json(data: bytes) -> Iterator[Token]:
    """With comments and last commas, as in `tsconfig.json`."""
    text = decode(data.removeprefix(BOM))
    plain = _JSON_COMMENT.sub(
        lambda match: re.sub(".", " ", match[0]) if match["comment"] else match[0], text
    )
    document = _json_value(_JSON_LAST_COMMA.sub(r"\1", plain))
    return interleave(_values(document, text), _comments(_JSON_COMMENT, text))


def read_json_lines(data: bytes) -> Iterator[Token]:
    text = decode(data.removeprefix(BOM))
    return _values([_json_value(line) for line in text.rstrip(" \t\r\n").split("\n")], text)


def read_ini(data: bytes) -> Iterator[Token]:
    text = decode(data.removeprefix(BOM)).replace("\r\n", "\n")
    parser = configparser.RawConfigParser(allow_no_value=True, default_section="\n")
    parser.optionxform = str  # type: ignore[assignment,method-assign]
    try:
        parser.read_string(f"[\0]\n{text}")  # EditorConfig has keys before any section
    except (configparser.Error, AttributeError) as error:  # the latter for a continued key with no value
        raise Rejected(" ".join(str(error).split())[:200]) from None
    sections = {name: dict(parser[name]) for name in parser.sections()}
    return interleave(_values(sections, text), _comments(_INI_COMMENT, text))


def _json_value(text: str) -> object:
    try:
        return _JSON.decode(text)
    except (ValueError, RecursionError) as error:
        raise Rejected(str(error)) from None


def _comments(pattern: re.Pattern[str], text: str) -> list[Token]:
    return [
        comment(each["comment"], line) for line, each in matches_by_line(pattern, text) if each["comment"]
    ]


def _values(document: object, text: str) -> Iterator[Token]:
    """These readers keep no positions, so a value gets the line on which its key is next seen."""
    position, line = 0, 1
    pending: list[tuple[int, str | int, object]] = [(1, "", document)]
    while pending:
        parent, name, value = pending.pop()
        key = hash((parent, name))
        if name and isinstance(name, str):
            found = text.find(name, position, position + _SEARCHED_FOR_A_KEY)
            if found >= 0:
                line, position = line + text.count("\n", position, found), found
            yield Token(name, line, "key", key=key)
        if isinstance(value, dict | _Table):
            yield Token("(a table)", line, key=hash((key, None)))
            entries = list(value.items()) if isinstance(value, dict) else value.entries
            pending += [(key, *entry) for entry in reversed(entries)]
        elif isinstance(value, list):
            if not (
                value and isinstance(value[-1], dict)
            ):  # one more `[[table]]` is a new entry, not a new value
                pending.append((key, -1, _Number(f"(end of a list of {len(value)})")))
            pending += [(key, *entry) for entry in enumerate(value)][::-1]
        else:
            shown = value.text if isinstance(value, _Number) else str(value)
            yield Token(shown, line, type(value).__name__, key=hash((key, None)))
