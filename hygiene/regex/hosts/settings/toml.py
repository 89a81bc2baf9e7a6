"""Reads the values of a TOML file with their offsets, which `tomllib` does not give."""

import re
from collections import Counter
from contextlib import suppress
from functools import partial

from hygiene.core.errors import MAX_NESTING
from hygiene.languages.lines import match_end, text_start
from hygiene.languages.scanners.toml import TOKEN
from hygiene.regex.escapes import CONTROLS
from hygiene.regex.hosts.settings.document import Document, Path, Value
from hygiene.regex.text import Character, escaping, plain, unescape

_KEY_PART = rb"""[\w-]++|"[^"\n]*+"|'[^'\n]*+'"""
_DOTTED_KEY = rb"(?:[ \t.]*+(?:%b))++[ \t]*+" % _KEY_PART
_HEADER = re.compile(rb"\[(\[?)(%b)\]\]?" % _DOTTED_KEY)
_KEY = re.compile(rb"(%b)=" % _DOTTED_KEY)
_GAP = re.compile(rb"(?:[\s,]++|#[^\n]*+)*+")
_NEWLINE = re.compile(rb"\r?\n")
_BARE_VALUE = re.compile(rb"[\w.:+-][\w.:+ -]*+")
_ESCAPE = re.compile(r"\r(?=\n)|\\(?:[ \t]*\r?\n\s*|u[0-9A-Fa-f]{4}|U[0-9A-Fa-f]{8}|.)")
_CARRIAGE_RETURN = re.compile(r"\r(?=\n)")


class _Malformed(Exception):
    pass


def read(text: bytes) -> Document:
    """As far as the file is well formed."""
    reader = _Reader(text)
    with suppress(_Malformed):
        reader.tables()
    return reader.document


class _Reader:
    def __init__(self, text: bytes) -> None:
        self._text, self._position = text, text_start(text)
        self.document = Document()

    def tables(self) -> None:
        table: Path = ()
        seen: Counter[Path] = Counter()
        while self._next():
            if header := _HEADER.match(self._text, self._position):
                table, self._position = _path(header[2]), header.end()
                if header[1]:
                    seen[table] += 1
                    table = (*table, seen[table] - 1)
            else:
                self._entry(table)

    def _next(self) -> bytes:
        self._position = match_end(_GAP, self._text, self._position)
        return self._text[self._position : self._position + 1]

    def _entry(self, table: Path) -> None:
        key = _KEY.match(self._text, self._position)
        if not key:
            raise _Malformed
        self._position = key.end()
        self._value((*table, *_path(key[1])))

    def _value(self, path: Path) -> None:
        opener = self._next()
        if len(path) > MAX_NESTING:
            raise _Malformed
        if opener not in (b"[", b"{"):
            self._scalar(path)
            return
        self._position += 1
        index = 0
        while self._next() not in (b"]", b"}"):
            if opener == b"{":
                self._entry(path)
            else:
                self._value((*path, index))
            index += 1
        self._position += 1

    def _scalar(self, path: Path) -> None:
        text = self._text
        if bare := _BARE_VALUE.match(text, self._position):
            self.document[path], self._position = Value(bare[0].rstrip(), list), bare.end()
            return
        string = TOKEN.match(text, self._position)
        if not string or string.lastgroup != "string":
            raise _Malformed
        width = 3 if string[0].startswith((b'"""', b"'''")) else 1
        start, end = string.start() + width, string.end() - width
        start = match_end(_NEWLINE, text, start)
        self.document[path] = Value(text[start:end], partial(_characters, text, start, end, string[0][:1]))
        self._position = string.end()


def _path(key: bytes) -> Path:
    return tuple(part.strip(b"\"'").decode("latin-1") for part in re.findall(_KEY_PART, key))


def _characters(text: bytes, start: int, end: int, quote: bytes) -> list[Character]:
    if quote == b"'":
        return unescape(plain(text, start, end, _literal), _CARRIAGE_RETURN, _escape_value)
    return unescape(plain(text, start, end, _basic), _ESCAPE, _escape_value)


def _literal(text: str) -> str | None:
    return text if text.isprintable() and "'" not in text else None


def _basic(text: str) -> str | None:
    return escaping('"')(text) if text.isprintable() else None


def _escape_value(escape: re.Match[str]) -> str:
    body = escape[0][1:]
    if not body or "\n" in body:
        return ""
    return CONTROLS.get(body, body) if len(body) == 1 else chr(min(int(body[1:], 16), 0xD7FF))
