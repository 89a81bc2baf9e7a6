"""Reads an INI file as `configparser` does: a value goes on in the lines that are indented under its key."""

import re
from functools import partial

from hygiene.languages.lines import lines
from hygiene.regex.hosts.settings.document import Document, Value
from hygiene.regex.text import Character, plain, unspellable, verbatim

_SECTION = re.compile(rb"[ \t]*+\[([^\]]++)\]")
_KEY = re.compile(rb"[ \t]*+([^=:]++)[=:][ \t]*+")


def read(text: bytes) -> Document:
    document = Document()
    section, key_indent = "", None
    spans: list[tuple[int, int]] = []
    for start, line in lines(text):
        content = line.strip()
        indent, end = len(line) - len(line.lstrip()), start + len(line.rstrip())
        if not content or content.startswith((b"#", b";")):
            continue
        if key_indent is not None and indent > key_indent:
            spans.append((start + indent, end))
        elif header := _SECTION.match(line):
            section, key_indent = header[1].decode("latin-1"), None
        elif key := _KEY.match(line):
            key_indent, spans = indent, [(min(start + key.end(), end), end)]
            name = key[1].strip().lower().decode("latin-1")
            document[section, name] = Value(line[key.end() :], partial(_characters, text, spans))
    return document


def _characters(text: bytes, spans: list[tuple[int, int]]) -> list[Character]:
    characters: list[Character] = []
    for start, end in spans:
        if characters:
            characters.append(Character("\n", start, start, unspellable))
        characters += plain(text, start, end, verbatim)
    return characters
