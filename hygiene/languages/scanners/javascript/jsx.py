"""JSX elements, in whose text neither quotes nor slashes open anything."""

import re
from abc import ABC, abstractmethod

from hygiene.core.lazy import lazy
from hygiene.languages.lines import match_end
from hygiene.languages.patterns import verbose
from hygiene.languages.regions import Kind, Regions

_PARTS = {
    "name": rb"[A-Za-z_$\x80-\xff] [\w$.:\x80-\xff-]*+",
    "comment": rb"// [^\r\n]*+ | /\* .*? \*/",
    "type_arguments": rb"< (?: [^<>`]++ | < [^<>`]*+ > )* >",
}
_OPENING_TAG = verbose(rb"< \s*+ (?P<name> (?&name)? ) (?P<types> (?&type_arguments)? )", **_PARTS)
_CLOSING_TAG = verbose(rb"< \s*+ / \s*+ (?P<name> (?&name)? ) \s*+ >", **_PARTS)
# What follows the name in no type: `<T extends U>`, `<T = U>` and `<T,>` are TypeScript's.
_ONLY_IN_TAG = verbose(rb"\s*+ (?: [/{] | (?! extends \s++ [^\s=] ) (?&name) )", **_PARTS)
_TAG_END = verbose(rb"\s*+ >")
_IN_TAG = verbose(
    rb"""
    \s*+ (?: (?P<comment> (?&comment) ) | (?P<value> "[^"]*+" | '[^']*+' ) | (?P<code> \{ )
           | (?P<open> > ) | (?P<closed> / \s*+ > ) | = | (?&name) )
    """,
    re.DOTALL,
    **_PARTS,
)
_TEXT = verbose(rb"[^<{]*+")


class Lost(Exception):
    """A literal is unterminated, or the text can be read in two ways."""


class JsxReader(ABC):
    """Each method takes the offset where its construct starts, marks it, and returns its end."""

    def __init__(self, text: bytes) -> None:
        self.text = text
        self.regions = Regions(len(text))

    @abstractmethod
    def code(self, position: int, depth: int) -> int:
        """From just after a `{` to just after its `}`. At depth 0, the whole file."""

    @lazy
    def _closed_names(self) -> set[bytes]:
        return {tag["name"] for tag in _CLOSING_TAG.finditer(self.text)}

    def opens_element(self, start: int) -> bool:
        """Or else a type, as in `<T>value`: then no `</T>` is to be found."""
        if self.text.startswith((b"<!", b"<?"), start):
            raise Lost  # XML, as in Qt's `.ts` files
        tag = _OPENING_TAG.match(self.text, start)
        if not tag:
            return False
        if _TAG_END.match(self.text, tag.end()):
            return tag["name"] in self._closed_names
        return bool(tag["name"]) and (
            tag["name"] in self._closed_names or bool(_ONLY_IN_TAG.match(self.text, tag.end()))
        )

    def element(self, position: int, depth: int) -> int:
        text = self.text
        open_names: list[bytes] = []
        while True:
            if text.startswith(b"{", position):
                position = self.code(position + 1, depth + 1)
            elif tag := _CLOSING_TAG.match(text, position):
                if open_names[-1:] != [tag["name"]]:
                    raise Lost
                open_names.pop()
                position = tag.end()
            elif tag := _OPENING_TAG.match(text, position):
                self.regions.mark(*tag.span("types"), Kind.FOREIGN_LITERAL)
                position, has_children = self._attributes(tag.end(), depth)
                if has_children:
                    open_names.append(tag["name"])
            else:
                raise Lost
            if not open_names:
                return position
            position = self._text(position)

    def _attributes(self, position: int, depth: int) -> tuple[int, bool]:
        while token := _IN_TAG.match(self.text, position):
            position = token.end()
            if token["open"] or token["closed"]:
                return position, bool(token["open"])
            if token["code"]:
                position = self.code(position, depth + 1)
            elif token["value"]:
                self.regions.mark(*token.span("value"), Kind.FOREIGN_LITERAL)
            elif token["comment"]:
                self.regions.mark(*token.span("comment"), Kind.COMMENT)
        raise Lost

    def _text(self, start: int) -> int:
        """Compilers drop blank lines between tags, and differ on the blanks around words."""
        end = match_end(_TEXT, self.text, start)
        content = self.text[start:end]
        if content.strip() or b"\n" not in content:
            self.regions.mark(start, end, Kind.FOREIGN_LITERAL)
        return end
