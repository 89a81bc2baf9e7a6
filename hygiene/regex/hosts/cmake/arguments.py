"""The value of a CMake argument, through the variables that the file sets to a literal."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from hygiene.regex.escapes import CMAKE_CONTROLS
from hygiene.regex.hosts.cmake.commands import Command, Commands, Span
from hygiene.regex.text import Character, escaping, joined, occurrences, plain, unescape
from hygiene.regex.tree import HOLE

_PLACEHOLDER = re.compile(r"@\w+@")
_ESCAPE = re.compile(r"\\\r?\n|\\.|\$(?:ENV|CACHE)?\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}|@\w+@")
_BRACKET_OPENER = re.compile(rb"(\[=*\[)(?:\r?\n)?")
_REFERENCE = re.compile(rb"\$\{(\w+)\}")
_NOT_A_NAME = re.compile(rb"[^\w{]")
_GENERATOR_EXPRESSION = re.compile(r"(?s)\$<.*")
_LIST_SYNTAX = re.compile(r"\\;|[][;]")
_ONLY_READ = (b"if", b"elseif", b"while", b"else", b"endif", b"message", b"mark_as_advanced", b"unset")
_MAX_DEPTH = 3
_MAX_BRANCHES = 8
_MAX_ITEMS = 256
_MAX_NAMES = 200
_MAX_LENGTH = 2000


class Arguments:
    def __init__(self, text: bytes, commands: Commands) -> None:
        self._text, self._commands = text, commands
        self._writers: dict[bytes, list[Command]] = {}
        self._listed: set[Span] = set()
        """The items of a variable are given once, however many tests use it."""

    def choices(self, span: Span) -> list[list[Character]]:
        """A lone variable that is set in several branches has each of their values."""
        characters = decode(self._text, *span)
        name = self._name(characters[0]) if len(characters) == 1 else b""
        if len(self._writers_of(name)) < 2:
            return [self._expanded(characters, span, 0)]
        values: list[list[Character]] = []
        writers, reader = self._writers_of(name), span[0]
        last = bisect_left(writers, reader, key=lambda command: command.end)
        for writer in reversed(writers[max(last - _MAX_BRANCHES, 0) : last]):
            # A value that is read before the next is set may be meant for something else.
            is_read = values and self._text.find(b"${%b}" % name, writer.end, reader) >= 0
            if is_read or not (value := self._set_by(writer, name, span, 0)):
                break
            values.append(value)
            reader = writer.end
        return values or [characters]

    def value(self, span: Span, depth: int = 0) -> list[Character]:
        return self._expanded(decode(self._text, *span), span, depth)

    def items(self, span: Span, depth: int = 0) -> Iterator[list[Character]]:
        """Those of a list, also through a variable that `set` and `list(APPEND)` fill."""
        # A generator expression may hold anything, the `;` that parts the items too.
        value = unescape(self.value(span), _GENERATOR_EXPRESSION, lambda _: HOLE)
        for item in _split(value):
            name = self._name(item[0]) if len(item) == 1 and depth < _MAX_DEPTH else b""
            added = self._added_to(name, span[0])
            for part in added:
                if part not in self._listed:
                    self._listed.add(part)
                    yield from self.items(part, depth + 1)
            if not added:
                yield item

    def _added_to(self, name: bytes, use: int) -> list[Span]:
        """What the list was given since it was last set, or changed in a way that is not followed."""
        writers = self._writers_of(name)
        last = bisect_left(writers, use, key=lambda command: command.end)
        spans: list[Span] = []
        for writer in reversed(writers[max(last - _MAX_ITEMS, 0) : last]):
            words = writer.words
            if writer.name == b"list" and words[:2] in ([b"APPEND", name], [b"PREPEND", name]):
                spans += writer.spans[2:]
            elif writer.name == b"set" and words[0] == name and b"PARENT_SCOPE" not in words:
                return spans + writer.spans[1 : words.index(b"CACHE") if b"CACHE" in words else None]
            else:
                break
        return spans

    def _expanded(self, characters: list[Character], span: Span, depth: int) -> list[Character]:
        """With the value of each variable that is set once."""
        if depth == _MAX_DEPTH or HOLE not in joined(characters):
            return characters
        expanded: list[Character] = []
        for character in characters:
            name = self._name(character) if len(expanded) < _MAX_LENGTH else b""
            writers = self._writers_of(name)
            is_constant = len(writers) == 1 and writers[0].end <= span[0]
            expanded += (is_constant and self._set_by(writers[0], name, span, depth)) or [character]
        return expanded

    def _name(self, character: Character) -> bytes:
        is_hole = character.value == HOLE
        reference = _REFERENCE.fullmatch(self._text, character.start, character.end) if is_hole else None
        return reference[1] if reference else b""

    def _set_by(self, command: Command, name: bytes, use: Span, depth: int) -> list[Character]:
        """Empty unless the command sets the name to one value, which stays one argument where it is used."""
        words = command.words
        has_one_value = len(words) == 2 or words[2:3] == [b"CACHE"]
        if command.name != b"set" or words[0] != name or not has_one_value or len(words[1]) > _MAX_LENGTH:
            return []
        value = self.value(command.spans[1], depth + 1)
        return value if self._text.startswith(b'"', use[0]) or ";" not in joined(value) else []

    def _writers_of(self, name: bytes) -> list[Command]:
        """The commands that are handed the variable's name, and so may set it."""
        if name and name not in self._writers and len(self._writers) < _MAX_NAMES:
            mentions = (at for at in occurrences(self._text, name) if _NOT_A_NAME.match(self._text, at - 1))
            self._writers[name] = [
                command
                for command in self._commands.holding(mentions)
                if command.name not in _ONLY_READ
                and (name in command.words or b'"%b"' % name in command.words)
            ]
        return self._writers.get(name, [])


def _split(characters: list[Character]) -> Iterator[list[Character]]:
    """A `;` parts items, except after a backslash or between square brackets."""
    start = depth = 0
    for mark in _LIST_SYNTAX.finditer(joined(characters)):
        if mark[0] == "[":
            depth += 1
        elif mark[0] == "]":
            depth -= 1
        elif mark[0] == ";" and not depth:
            yield characters[start : mark.start()]
            start = mark.end()
    yield characters[start:]


def decode(text: bytes, start: int, end: int) -> list[Character]:
    if opener := _BRACKET_OPENER.match(text, start, end):
        quoting = _bracketed if opener[1] == b"[[" else _long_bracketed
        return unescape(plain(text, opener.end(), end - len(opener[1]), quoting), _PLACEHOLDER, _value)
    if text.startswith(b'"', start):
        return unescape(plain(text, start + 1, end - 1, _quoted), _ESCAPE, _value)
    return unescape(plain(text, start, end, _unquoted), _ESCAPE, lambda escape: _value(escape, ";"))


def _quoted(text: str) -> str:
    return escaping('"', has_octal=False)(text).replace("${", "\\${")


def _unquoted(text: str) -> str:
    return re.sub(r"[ ()#;]", r"\\\g<0>", _quoted(text))


def _long_bracketed(text: str) -> str | None:
    return text if text.isprintable() else None


def _bracketed(text: str) -> str | None:
    return None if text.endswith("]") else _long_bracketed(text)


def _value(escape: re.Match[str], semicolon: str | None = None) -> str | None:
    """In quotes `\\;` keeps its backslash."""
    if not escape[0].startswith("\\"):
        return HOLE
    if escape[0].endswith("\n"):
        return ""
    return semicolon if escape[0] == "\\;" else CMAKE_CONTROLS.get(escape[0][1], escape[0][1])
