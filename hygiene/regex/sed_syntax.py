"""Splits a sed script into commands. Both the `sed -r` engine and the regex rules read it this way."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hygiene.core.errors import HygieneError
from hygiene.languages.lines import match_end

_GAP = re.compile(r"(?:[\s;]++|#[^\n]*+)*")
_BLANKS = re.compile(r"[ \t]*")
_LINE_ADDRESS = re.compile(r"\$|[0-9]+(?:~[0-9]+)?|[+~][0-9]+")
_ADDRESS_FLAGS = re.compile(r"(?:[ \t]*[IM])*")
_S_FLAGS = re.compile(r"[^;\n}#w]*(?:w[^\n]*)?")
_BRACKETS = re.compile(r"\[\^?\]?(?:\[([:.=])[^\n]{0,32}?\1\]|[^\]\n])*\]")
_TO_LINE_END = re.compile(r"(?:[^\\\n]|\\.?)*", re.DOTALL)
_TO_COMMAND_END = re.compile(r"[^;\n}]*")


class NeverClosed(HygieneError):
    def __init__(self, opener: int, end: int) -> None:
        super().__init__(f"the part that starts at character {opener + 1} is never closed")
        self.opener, self.end = opener, end


class Delimited(NamedTuple):
    start: int
    end: int
    delimiter: str

    def kept_offsets(self, script: str) -> list[int]:
        """Its characters, less each backslash that only hides the delimiter."""
        escapes = re.compile(r"\\.", re.DOTALL).finditer(script, self.start, self.end)
        hiding = {each.start() for each in escapes if each[0][1] == self.delimiter}
        return [offset for offset in range(self.start, self.end) if offset not in hiding]


class Address(NamedTuple):
    text: str
    """A line address, or the flags of a regex."""
    regex: Delimited | None = None


class Command(NamedTuple):
    addresses: tuple[Address, ...]
    negated: bool
    name: str
    regex: Delimited | None = None
    replacement: Delimited | None = None
    flags: str = ""
    """Of a command other than `s`, all that follows its name."""
    end: int = 0


def commands(script: str) -> Iterator[Command]:
    position = 0
    while match_end(_GAP, script, position) < len(script):
        addresses, position = addresses_at(script, position)
        negated = script.startswith("!", position)
        position = match_end(_BLANKS, script, position + 1 if negated else position)
        name = script[position : position + 1]
        if not name.strip():
            raise HygieneError("an address has no command")
        if name == "s":
            regex = _delimited(script, position + 1, is_regex=True)
            replacement = _delimited(script, regex.end, is_regex=False)
            position = match_end(_S_FLAGS, script, replacement.end + 1)
            flags = script[replacement.end + 1 : position]
            yield Command(addresses, negated, name, regex, replacement, flags, position)
        else:
            operands, position = position + 1, _operands_end(script, name, position + 1)
            yield Command(addresses, negated, name, flags=script[operands:position], end=position)


def _operands_end(script: str, name: str, position: int) -> int:
    if name == "y":
        letters = _delimited(script, position, is_regex=False)
        return _delimited(script, letters.end, is_regex=False).end + 1
    if name in "{}":
        return position
    return match_end(_TO_LINE_END if name in "aicrRwWe" else _TO_COMMAND_END, script, position)


def addresses_at(script: str, position: int) -> tuple[tuple[Address, ...], int]:
    """Those of the next command, and where they end."""
    position = match_end(_GAP, script, position)
    found: list[Address] = []
    while True:
        if line := _LINE_ADDRESS.match(script, position):
            found.append(Address(line[0]))
            position = line.end()
        elif script.startswith(("/", "\\"), position):
            opener = position + 1 if script[position] == "\\" else position
            regex = _delimited(script, opener, is_regex=True)
            position = match_end(_ADDRESS_FLAGS, script, regex.end + 1)
            found.append(Address(script[regex.end + 1 : position], regex))
        elif found:
            raise HygieneError("a `,` has no address after it")
        position = match_end(_BLANKS, script, position)
        if len(found) != 1 or not script.startswith(",", position):
            return tuple(found), position
        position = match_end(_BLANKS, script, position + 1)


def _delimited(script: str, opener: int, is_regex: bool) -> Delimited:
    delimiter = script[opener : opener + 1]
    position = opener + 1
    while position < len(script) and script[position] != "\n" and delimiter not in "\n\\":
        if script[position] == delimiter:
            return Delimited(opener + 1, position, delimiter)
        if is_regex and script[position] == "[":
            brackets = _BRACKETS.match(script, position)
            if not brackets:
                break
            position = brackets.end()
        else:
            position += 2 if script[position] == "\\" else 1
    raise NeverClosed(opener, position)
