"""The value of a CMake argument, through the variables that the file sets to a literal."""

import re
from bisect import bisect_left

from hygiene.regex.escapes import CMAKE_CONTROLS
from hygiene.regex.hosts.cmake.commands import Command, Commands, Span
from hygiene.regex.text import Character, doubling_backslashes, joined, occurrences, plain, unescape
from hygiene.regex.tree import HOLE

_PLACEHOLDER = re.compile(r"@\w+@")
_ESCAPE = re.compile(r"\\\r?\n|\\.|\$(?:ENV|CACHE)?\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}|@\w+@")
_BRACKET_OPENER = re.compile(rb"(\[=*\[)(?:\r?\n)?")
_REFERENCE = re.compile(rb"\$\{(\w+)\}")
_NOT_A_NAME = re.compile(rb"[^\w{]")
_ONLY_READ = (b"if", b"elseif", b"while", b"else", b"endif", b"message", b"mark_as_advanced", b"unset")
_MAX_DEPTH = 3
_MAX_BRANCHES = 8
_MAX_NAMES = 200
_MAX_LENGTH = 2000


class Arguments:
    def __init__(self, text: bytes, commands: Commands) -> None:
        self._text, self._commands = text, commands
        self._writers: dict[bytes, list[Command]] = {}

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


def decode(text: bytes, start: int, end: int) -> list[Character]:
    if opener := _BRACKET_OPENER.match(text, start, end):
        quoting = _bracketed if opener[1] == b"[[" else _long_bracketed
        return unescape(plain(text, opener.end(), end - len(opener[1]), quoting), _PLACEHOLDER, _value)
    if text.startswith(b'"', start):
        return unescape(plain(text, start + 1, end - 1, _quoted), _ESCAPE, _value)
    return unescape(plain(text, start, end, _unquoted), _ESCAPE, lambda escape: _value(escape, ";"))


def _quoted(text: str) -> str:
    escaped = doubling_backslashes(text).replace('"', '\\"').replace("${", "\\${")
    return escaped.replace("\t", "\\t").replace("\n", "\\n").replace("\r", "\\r")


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
