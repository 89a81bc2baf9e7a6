"""A string as its host language decodes it, with the way back to the bytes of the source."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import count, pairwise, repeat
from typing import NamedTuple

import stringzilla

from hygiene.core.encoding import decode, encode
from hygiene.core.finding import Edit
from hygiene.regex.tree import HOLE

Quoting = Callable[[str], str | None]
"""Spells text for one kind of literal; None if it cannot be spelled there."""


def verbatim(text: str) -> str:
    return text


def unspellable(text: str) -> None:
    return None


def without(characters: str) -> Quoting:
    """For a literal that has no way to spell these."""
    return lambda text: text if set(characters).isdisjoint(text) else None


def doubling_backslashes(text: str) -> str:
    return text.replace("\\", "\\\\")


@cache
def escaping(quote: str, has_octal: bool = True) -> Callable[[str], str]:
    """For a literal with C's escapes, which Python shares, and CMake in part."""
    spellings = {code: f"\\{code:03o}" for code in range(32) if has_octal}
    spellings |= str.maketrans({"\t": r"\t", "\n": r"\n", "\r": r"\r", "\\": r"\\", quote: "\\" + quote})
    return lambda text: text.translate(spellings)


class Character(NamedTuple):
    value: str
    start: int
    end: int
    quoting: Quoting


_character = partial(tuple.__new__, Character)  # twice as fast as the class, and every pattern comes this way


def hole(start: int, end: int) -> Character:
    return Character(HOLE, start, end, unspellable)


def plain(data: bytes, start: int, end: int, quoting: Quoting, codec: str = "utf-8") -> list[Character]:
    """Source text that stands for itself."""
    piece = data[start:end]
    if piece.isascii():
        return list(map(_character, zip(piece.decode(), count(start), count(start + 1), repeat(quoting))))
    characters = []
    for value in decode(piece, codec):
        end = start + len(encode(value, codec))
        characters.append(Character(value, start, end, quoting))
        start = end
    return characters


def unescape(
    characters: list[Character], escape: re.Pattern[str], value_of: Callable[[re.Match[str]], str | None]
) -> list[Character]:
    """One layer of decoding. Each match becomes its value, or stays if that is None."""
    decoded: list[Character] = []
    position = 0
    for match in escape.finditer(joined(characters)):
        if (values := value_of(match)) is not None:
            first, last = characters[match.start()], characters[match.end() - 1]
            decoded += characters[position : match.start()]
            decoded += [Character(value, first.start, last.end, first.quoting) for value in values]
            position = match.end()
    return decoded + characters[position:]


@cache
def _without_braces(quoting: Quoting) -> Quoting:
    return lambda text: None if "{" in text else quoting(text)


def with_fields(characters: list[Character], field: re.Pattern[str]) -> list[Character]:
    """A template, as it is once its fields have been filled in."""
    fields = unescape(characters, field, lambda found: found[0][0] if found[0] in ("{{", "}}") else HOLE)
    # Unlike in an f-string, `{0}` is a field that was meant, so its hole must not look like a count.
    return [
        hole(each.start, each.start + 1)
        if each.value == HOLE
        else each._replace(quoting=_without_braces(each.quoting))
        for each in fields
    ]


def joined(characters: Iterable[Character]) -> str:
    return "".join([character.value for character in characters])


def occurrences(data: bytes, word: bytes, start: int = 0, end: int | None = None) -> Iterator[int]:
    end = len(data) if end is None else end
    while (start := stringzilla.find(data, word, start, end)) >= 0:
        yield start
        start += 1


class Text:
    def __init__(self, characters: list[Character], data: bytes, reserved: str = "") -> None:
        self.characters = characters
        self.value = joined(characters)
        self.is_constant = HOLE not in self.value
        self.data = data
        self._reserved = reserved
        """Characters that would end the pattern early, such as sed's delimiter."""

    def span(self, start: int, end: int) -> tuple[int, int]:
        first = self.characters[start]
        return first.start, max(self.characters[end - 1].end, first.end)

    def spelling(self, index: int) -> str:
        """How the source writes this character."""
        return decode(self.data[slice(*self.span(index, index + 1))])

    def escapes(self) -> list[int]:
        """The characters that come of an escape of the host's, or of a field such as `{4}`."""
        return [
            index
            for index, (value, start, end, _) in enumerate(self.characters)
            if end - start > 1
            and value not in "\\\t\n\r\"'"
            and (value != HOLE or self.data[start + 1 : start + 2].isdigit())
        ]

    def placeholders(self) -> Iterator[str]:
        """How the source writes each."""
        return (self.spelling(index) for index, value in enumerate(self.value) if value == HOLE)

    def starts_a_string(self, index: int) -> bool:
        """Whether a quote stands between this character and the one before."""
        end, start = self.characters[index - 1].end, self.characters[index].start
        return end < start and self.is_before_a_quote(index - 1)

    def is_before_a_quote(self, index: int) -> bool:
        return self.data.startswith((b"'", b'"'), self.characters[index].end)

    def edit(self, start: int, end: int, text: str) -> Edit | None:
        """Put `text` for these characters, if they are in one piece and it can be spelled there."""
        run = self.characters[start:end]
        in_one_piece = all(a.end == b.start and a.quoting is b.quoting for a, b in pairwise(run))
        spelled = run[0].quoting(text) if in_one_piece and set(self._reserved).isdisjoint(text) else None
        return Edit(run[0].start, run[-1].end, spelled.encode()) if spelled and spelled.isascii() else None
