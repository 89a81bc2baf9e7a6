"""The text between tags. No parser can tell whether a blank there is layout."""

import re

from hygiene.verify.tokens import Token, unsure

BLANKS = " \t\n\r"
_IN_TEXT = "whitespace differs in the text between tags"


class Document:
    """Collects tokens. A parser hands text over in pieces of its own choice, so they are joined."""

    def __init__(self) -> None:
        self.tokens: list[Token] = []
        self._text: list[str] = []
        self._text_line = 1

    def add_text(self, text: str, line: int) -> None:
        if not self._text:
            self._text_line = line
        self._text.append(text)

    def end_text(self, blanks_count: bool = False) -> None:
        text, line = "".join(self._text), self._text_line
        self._text = []
        if blanks_count and text:
            self.tokens.append(Token(text, line, "text"))
        elif text:
            if words := re.sub(f"[{BLANKS}]+", " ", text).strip(" "):
                self.tokens.append(Token(words, line, "text"))
            self.tokens.append(unsure(text, line, _IN_TEXT))

    @property
    def has_words(self) -> bool:
        return any(text.strip(BLANKS) for text in self._text)

    def drop_blanks(self) -> None:
        if not self.has_words:
            self._text = []
