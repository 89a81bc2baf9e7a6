"""TOML: the `--pattern` flags of grep entries in `.lintrunner.toml`, and our own grep rules."""

import re
from collections.abc import Iterator

from hygiene.languages.scanners.toml import TOKEN
from hygiene.languages.source import Source
from hygiene.regex.dialects import GREP_EXTENDED
from hygiene.regex.escapes import CONTROLS
from hygiene.regex.hosts.sed import sed_sites
from hygiene.regex.site import Site
from hygiene.regex.text import Character, Text, doubling_backslashes, joined, plain, unescape, verbatim

_ESCAPE = re.compile(r"\\(?:[ \t]*\r?\n\s*|u[0-9A-Fa-f]{4}|U[0-9A-Fa-f]{8}|.)")
_HEADER = re.compile(rb"(?m)^(?:\xef\xbb\xbf)?[ \t]*\[\[?[ \t]*([\w. -]+?)[ \t]*\]")
_KEY = re.compile(rb"(?<![\w-])(pattern|allowlist|replacement)[ \t]*=[ \t]*\Z")
_FLAGS = {"--pattern": "pattern", "--allowlist-pattern": "allowlist", "--replace-pattern": "replacement"}
_OUR_TABLES = {"hygiene.toml": b"grep", "pyproject.toml": b"tool.hygiene.grep"}


def sites(source: Source) -> Iterator[Site]:
    base = source.name.rpartition("/")[2]
    is_lintrunner = base.startswith(".lintrunner")
    if not is_lintrunner and base not in _OUR_TABLES:
        return iter(())
    values = _flag_values(source) if is_lintrunner else _setting_values(source, _OUR_TABLES[base])
    return (site for role, characters in values for site in _sites(role, characters, source.text))


def _sites(role: str, characters: list[Character], data: bytes) -> Iterator[Site]:
    if role == "replacement":
        yield from sed_sites(characters, data, extended=True)
    elif "\n" not in joined(characters):
        yield Site(GREP_EXTENDED, Text(characters, data), extent_matters=False)


def _strings(source: Source) -> Iterator[tuple[bytes, int, list[Character]]]:
    """Each string, after the header of its table and the offset at which it starts."""
    text, table, position = source.text, b"", 0
    for token in TOKEN.finditer(text):
        table = (_HEADER.findall(text, position, token.start()) or [table])[-1]
        position = token.end()
        if token.lastgroup == "unterminated":
            return
        if token.lastgroup == "string":
            width = 3 if token[0][:3] in (b'"""', b"'''") else 1
            start = token.start() + width
            start += 2 if text.startswith(b"\r\n", start) else text.startswith(b"\n", start)
            escapes = token[0].startswith(b'"')
            characters = plain(text, start, position - width, doubling_backslashes if escapes else verbatim)
            yield (
                table,
                token.start(),
                unescape(characters, _ESCAPE, _escape_value) if escapes else characters,
            )


def _escape_value(escape: re.Match[str]) -> str:
    body = escape[0][1:]
    if "\n" in body:
        return ""
    return CONTROLS.get(body, body) if len(body) == 1 else chr(min(int(body[1:], 16), 0xD7FF))


def _flag_values(source: Source) -> Iterator[tuple[str, list[Character]]]:
    is_grep, previous = False, ""
    for _, _, characters in _strings(source):
        word = joined(characters)
        flag, equals, _ = word.partition("=")
        if (word.endswith(".py") and not word.startswith("-")) or word == "grep":
            is_grep = word.endswith("grep_linter.py") or (word == "grep" and previous.endswith("hygiene"))
        elif "{{PATHSFILE}}" in word:
            is_grep = False
        elif is_grep and previous in _FLAGS:
            yield _FLAGS[previous], characters
        elif is_grep and equals and flag in _FLAGS:
            yield _FLAGS[flag], characters[len(flag) + 1 :]
        previous = word


def _setting_values(source: Source, wanted: bytes) -> Iterator[tuple[str, list[Character]]]:
    for table, start, characters in _strings(source):
        if table == wanted and (key := _KEY.search(source.text, max(start - 40, 0), start)):
            yield key[1].decode(), characters
