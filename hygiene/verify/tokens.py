"""The meaning of a file, as the tokens that a reader finds in it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from hygiene.core.encoding import BOM, decode
from hygiene.core.errors import Rejected
from hygiene.core.lazy import lazy


class Weight(Enum):
    """What a difference in a token amounts to."""

    PROGRAM = auto()  # changed
    UNSURE = auto()  # unproven
    DOCUMENTATION = auto()
    COMMENT = auto()  # nothing if it reads as prose, and else unproven


class Token(NamedTuple):
    value: str
    line: int
    kind: str = ""
    """Compared along with the value. For an unsure token it is the reason to give."""
    weight: Weight = Weight.PROGRAM
    key: int = 0
    """In a file of settings, a hash of the keys that lead to the value."""


class Misread(Rejected):
    """The reader failed, and that is no evidence against the text."""


def unsure(value: str, line: int, reason: str) -> Token:
    return Token(value, line, reason, Weight.UNSURE)


def documentation(value: str, line: int, kind: str = "") -> Token:
    return Token(value, line, kind, Weight.DOCUMENTATION)


def comment(text: str, line: int) -> Token:
    """`text` includes the comment's marks."""
    return Token(text, line, "", Weight.COMMENT)


def line_number(name: str, line: int) -> Token:
    """A name such as `__LINE__`, whose value is where it stands."""
    return unsure(str(line), line, f"a line's number is a value, and differs: {name}")


def shebang(data: bytes) -> Iterator[Token]:
    """The kernel drops blanks around the command, and keeps a CR."""
    if data.startswith(b"#!"):
        yield Token("#!" + data[2:].partition(b"\n")[0].strip(b" \t").decode("latin-1"), 1)


def numbered_lines(text: str, first: int = 1) -> list[tuple[int, str]]:
    """Without the blanks at their ends, and without the empty lines at the end of the text."""
    lines = text.replace("\r\n", "\n").rstrip(" \t\n").split("\n")
    return [(number, line.rstrip(" \t")) for number, line in enumerate(lines, first)]


def interleave(tokens: Iterable[Token], comments: list[Token]) -> Iterator[Token]:
    """For a parser that drops comments: puts each before the first token of a later line."""
    pending = comments[::-1]
    for token in tokens:
        while pending and pending[-1].line < token.line:
            yield pending.pop()
        yield token
    yield from reversed(pending)


def matches_by_line(pattern: re.Pattern[str], text: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Each with the line on which it starts."""
    line, position = 1, 0
    for match in pattern.finditer(text):
        line, position = line + text.count("\n", position, match.start()), match.start()
        yield line, match


class Version:
    """One side of a diff. A token outside the program is tied to its place in it, so that a move shows."""

    def __init__(self, data: bytes, tokens: Iterable[Token]) -> None:
        self.data = data
        self.program: list[Token] = []
        placed: dict[Weight, list[Token]] = defaultdict(list)
        for token in tokens:
            if token.weight is Weight.PROGRAM:
                self.program.append(token)
            else:
                placed[token.weight].append(token._replace(key=len(self.program)))
        self.documentation, self.comments = placed[Weight.DOCUMENTATION], placed[Weight.COMMENT]
        self.unsure: dict[str, list[Token]] = defaultdict(list)
        for token in placed[Weight.UNSURE]:
            self.unsure[token.kind].append(token)

    @lazy
    def lines(self) -> list[str]:
        return [decode(line) for line in self.data.removeprefix(BOM).splitlines(keepends=True)]

    def line(self, number: int) -> str:
        """With its end. Past the last, it is empty."""
        return "".join(self.lines[number - 1 : number])
