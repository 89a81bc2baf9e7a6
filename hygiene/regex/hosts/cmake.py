"""CMake: `string(REGEX)`, `MATCHES`, and the commands that take a `REGEX`."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from hygiene.core.finding import Finding
from hygiene.languages.regions import Kind
from hygiene.languages.source import Source
from hygiene.languages.syntax import walk
from hygiene.regex.dialects import CMAKE
from hygiene.regex.escapes import CMAKE_CONTROLS
from hygiene.regex.hosts import Inspect
from hygiene.regex.hosts.parsed import parse_and_inspect, source_of
from hygiene.regex.site import Site
from hygiene.regex.text import Text, doubling_backslashes, plain, unescape
from hygiene.regex.tree import HOLE

_ESCAPE = re.compile(r"\\\r?\n|\\.|\$(?:ENV|CACHE)?\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}|@\w+@")
# The command, its first argument if that matters, and the keywords that a pattern follows.
_KEYWORDS: dict[tuple[bytes, bytes | None], tuple[bytes, ...]] = {
    **{(name, None): (b"MATCHES",) for name in (b"if", b"elseif", b"while")},
    **{(b"list", mode): (b"REGEX",) for mode in (b"FILTER", b"TRANSFORM")},
    **{(b"file", mode): (b"REGEX",) for mode in (b"STRINGS", b"COPY", b"INSTALL")},
    (b"install", b"DIRECTORY"): (b"REGEX",),
}


def findings(source: Source, inspect: Inspect) -> list[Finding]:
    # The grammar rejects `"\d"` and `"\1"`, which are just what we look for.
    text = re.sub(rb"\\.", lambda escape: b"__" if escape[0][1:].isalnum() else escape[0], source.text)
    return parse_and_inspect(source, inspect, _sites, text)


def _sites(source: Source, root: Node) -> Iterator[Site]:
    reads_groups = b"CMAKE_MATCH_" in source.text
    for node in walk(root):
        if node.type != "argument_list" or not (command := node.parent) or command.has_error:
            continue
        if source.regions.at(command.start_byte) is not Kind.CODE:
            continue
        arguments = _arguments(source, node)
        words = [source.text[start:end] for start, end in arguments]
        name = source_of(source, command.children[0]).lower()
        for index, replaced in _patterns(name, words):
            if index + replaced < len(words):
                replacement = _decode(source, *arguments[index + 1]) if replaced else None
                yield Site(
                    CMAKE, _decode(source, *arguments[index]), replacement, groups_are_read=reads_groups
                )


def _arguments(source: Source, node: Node) -> list[tuple[int, int]]:
    """The grammar splits a legacy argument such as `a"b"`, which is one to CMake."""
    spans: list[tuple[int, int]] = []
    for child in node.children:
        if child.type == "argument":
            touches = spans and spans[-1][1] == child.start_byte
            spans.append((spans.pop()[0] if touches else child.start_byte, child.end_byte))
    return spans


def _patterns(name: bytes, words: list[bytes]) -> Iterator[tuple[int, bool]]:
    """The index of each pattern, and whether a replacement follows it."""
    if name == b"string" and words[:1] == [b"REGEX"] and words[1:2] != [b"QUOTE"]:
        yield 2, words[1:2] == [b"REPLACE"]
    if name == b"list" and words[:1] == [b"TRANSFORM"] and words[2:3] == [b"REPLACE"]:
        yield 3, True
    keywords = _KEYWORDS.get((name, None)) or _KEYWORDS.get((name, words[0] if words else None), ())
    first = 1 if keywords == (b"MATCHES",) else 2
    yield from ((index + 1, False) for index, word in enumerate(words) if word in keywords and index >= first)


def _quoted(text: str) -> str:
    return doubling_backslashes(text).replace("\t", "\\t").replace("\n", "\\n").replace("\r", "\\r")


def _unquoted(text: str) -> str:
    return re.sub(r'[ ()#";]', r"\\\g<0>", _quoted(text))


def _bracketed(text: str) -> str | None:
    return text if text.isprintable() and not text.endswith("]") else None


def _value(escape: re.Match[str]) -> str | None:
    if not escape[0].startswith("\\"):
        return HOLE
    if escape[0].endswith("\n"):
        return ""
    return None if escape[0] == "\\;" else CMAKE_CONTROLS.get(escape[0][1], escape[0][1])


def _decode(source: Source, start: int, end: int) -> Text:
    text = source.text
    if opener := re.compile(rb"(\[=*\[)(?:\r?\n)?").match(text, start, end):
        quoting = _bracketed if len(opener[1]) == 2 else lambda text: text if text.isprintable() else None
        characters = plain(text, opener.end(), end - len(opener[1]), quoting)
        return Text(unescape(characters, re.compile(r"@\w+@"), _value), text)
    is_quoted = text.startswith(b'"', start) and text.endswith(b'"', start, end)
    characters = plain(text, start + is_quoted, end - is_quoted, _quoted if is_quoted else _unquoted)
    return Text(unescape(characters, _ESCAPE, _value), text)
