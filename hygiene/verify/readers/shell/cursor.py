"""A place in a shell script, and the tokens up to it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from hygiene.core.errors import MAX_NESTING, Rejected
from hygiene.verify.tokens import Misread, Token, comment

_BLANKS = re.compile(r"(?:[ \t]|\\\n)*+(#[^\n]*)?")


class Cursor:
    def __init__(self, source: str, line: int = 1, depth: int = 0) -> None:
        self.source, self.position, self.line, self.depth = source, 0, line, depth
        self.tokens: list[Token] = []
        self._word: list[str] = []
        self._word_line = line

    def peek(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self.source, self.position)
        return match[0] if match else ""

    def at(self, *texts: str) -> bool:
        return self.source.startswith(texts, self.position)

    @property
    def at_end(self) -> bool:
        return self.position >= len(self.source)

    def skip(self, text: str) -> str:
        self.position += len(text)
        self.line += text.count("\n")
        return text

    def take(self, pattern: re.Pattern[str]) -> str:
        return self.skip(self.peek(pattern))

    def skip_blanks(self) -> None:
        """Up to the next token or newline, past any comment."""
        match = _BLANKS.match(self.source, self.position)
        assert match
        self.skip(match[0])
        if match[1]:
            self.tokens.append(comment(match[1], self.line))

    def extend_word(self, text: str) -> None:
        if not self._word:
            self._word_line = self.line - text.count("\n")
        self._word.append(text)

    def end_word(self) -> None:
        if text := "".join(self._word):
            self.tokens.append(Token(text, self._word_line, "word"))
        self._word = []

    def mark(self, syntax: str) -> None:
        """An operator or a reserved word."""
        self.end_word()
        self.tokens.append(Token(syntax, self.line))

    def unexpected(self) -> Rejected:
        found = self.source[self.position : self.position + 30].partition("\n")[0]
        return Rejected(
            f"line {self.line} " + (f"has an unexpected `{found}`" if found else "ends too early")
        )

    @contextmanager
    def nested(self) -> Iterator[None]:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise Misread(f"it nests deeper than the limit of {MAX_NESTING} levels")
        yield
        self.depth -= 1
