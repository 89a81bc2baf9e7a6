"""The value of a CMake argument, through the variables that the file sets to a literal."""

import re
from bisect import bisect_left

from hygiene.regex.escapes import CMAKE_CONTROLS
from hygiene.regex.hosts.cmake_commands import Command, Commands
from hygiene.regex.text import Character, doubling_backslashes, joined, occurrences, plain, unescape
from hygiene.regex.tree import HOLE

_PLACEHOLDER = re.compile(r"@\w+@")
_ESCAPE = re.compile(r"\\\r?\n|\\.|\$(?:ENV|CACHE)?\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}|@\w+@")
_BRACKET_OPENER = re.compile(rb"(\[=*\[)(?:\r?\n)?")
_REFERENCE = re.compile(rb"\$\{(\w+)\}")
_NOT_A_NAME = re.compile(rb"[^\w{]")
_ONLY_READ = (b"if", b"elseif", b"while", b"else", b"endif", b"message", b"mark_as_advanced", b"unset")
_MAX_DEPTH = 3
_MAX_NAMES = 200
_MAX_LENGTH = 2000


class Arguments:
    def __init__(self, text: bytes, commands: Commands) -> None:
        self._text, self._commands = text, commands
        self._writers: dict[bytes, list[Command]] = {}

    def value(self, span: tuple[int, int], depth: int = 0) -> list[Character]:
        characters = decode(self._text, *span)
        if depth == _MAX_DEPTH or HOLE not in joined(characters):
            return characters
        is_quoted = self._text.startswith(b'"', span[0])
        expanded: list[Character] = []
        for character in characters:
            value = None
            if character.value == HOLE and len(expanded) < _MAX_LENGTH:
                value = self._variable(character, is_alone=len(characters) == 1, depth=depth)
            if not value or (not is_quoted and ";" in joined(value)):
                value = [character]
            expanded += value
        return expanded

    def _variable(self, hole: Character, is_alone: bool, depth: int) -> list[Character] | None:
        """A variable that is set several times may differ by branch, so it only counts as a whole pattern."""
        reference = _REFERENCE.fullmatch(self._text, hole.start, hole.end)
        writers = self._writers_of(reference[1]) if reference else []
        if not reference or not writers or (len(writers) > 1 and not is_alone):
            return None
        earlier = bisect_left(writers, hole.start, key=lambda command: command.end)
        if not earlier:
            return None
        name, _, _, words, spans = writers[earlier - 1]
        has_one_value = len(words) == 2 or words[2:3] == [b"CACHE"]
        if name == b"set" and words[0] == reference[1] and has_one_value and len(words[1]) < _MAX_LENGTH:
            return self.value(spans[1], depth + 1)
        return None

    def _writers_of(self, name: bytes) -> list[Command]:
        """The commands that are handed the variable's name, and so may set it."""
        if name not in self._writers and len(self._writers) < _MAX_NAMES:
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
    return unescape(plain(text, start, end, _unquoted), _ESCAPE, _value)


def _quoted(text: str) -> str:
    escaped = doubling_backslashes(text).replace('"', '\\"').replace("${", "\\${")
    return escaped.replace("\t", "\\t").replace("\n", "\\n").replace("\r", "\\r")


def _unquoted(text: str) -> str:
    return re.sub(r"[ ()#;]", r"\\\g<0>", _quoted(text))


def _long_bracketed(text: str) -> str | None:
    return text if text.isprintable() else None


def _bracketed(text: str) -> str | None:
    return None if text.endswith("]") else _long_bracketed(text)


def _value(escape: re.Match[str]) -> str | None:
    if not escape[0].startswith("\\"):
        return HOLE
    if escape[0].endswith("\n"):
        return ""
    return None if escape[0] == "\\;" else CMAKE_CONTROLS.get(escape[0][1], escape[0][1])
