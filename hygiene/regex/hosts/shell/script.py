"""The text that a shell reads: a whole file, or a part of one that another language has decoded first."""

from functools import cache

from hygiene.core.encoding import encode
from hygiene.regex.text import Character, Quoting, hole
from hygiene.regex.tree import HOLE

Word = list[Character]


class Script:
    """A shell file. Offsets into `text` are those of the file."""

    def __init__(self, data: bytes, is_gnu: bool = True) -> None:
        self.data = self.text = data
        self.is_gnu = is_gnu
        """False on macOS and Alpine, whose tools know `\\d`."""

    def located(self, word: Word) -> Word:
        """Turns offsets into `text` into offsets into the file."""
        return word

    def spelling(self, start: int, end: int) -> bytes:
        """How the file writes this part of `text`."""
        return self.text[start:end]

    def offset_after(self, end: int) -> int:
        """Where in the file the part of `text` ends that ends here."""
        return end


class EmbeddedScript(Script):
    def __init__(self, data: bytes, characters: list[Character], is_gnu: bool = True) -> None:
        super().__init__(data, is_gnu)
        pieces = [b"_" if each.value == HOLE else encode(each.value) for each in characters]
        self.text = b"".join(pieces)
        self._outer = [each for each, piece in zip(characters, pieces, strict=True) for _ in piece]

    def located(self, word: Word) -> Word:
        return [self._locate(each) for each in word]

    def spelling(self, start: int, end: int) -> bytes:
        return self.data[self._outer[start].start : self._outer[end - 1].end] if start < end else b""

    def offset_after(self, end: int) -> int:
        return self._outer[end - 1].end

    def _locate(self, inner: Character) -> Character:
        first, last = self._outer[inner.start], self._outer[inner.end - 1]
        if last.value == HOLE:
            return hole(first.start, last.end)
        return Character(inner.value, first.start, last.end, _both(inner.quoting, first.quoting))


@cache
def _both(inner: Quoting, outer: Quoting) -> Quoting:
    """Cached, because an edit only spans characters whose quoting is the same object."""

    def quoting(text: str) -> str | None:
        spelled = inner(text)
        return spelled and outer(spelled)

    return quoting
