"""XML by expat, and HTML by `html.parser`. No parser can tell whether a blank between tags is layout."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser
from xml.parsers import expat

from hygiene.core.encoding import decode
from hygiene.core.errors import Rejected
from hygiene.verify.readers.text import as_text
from hygiene.verify.tokens import Misread, Token, comment, numbered_lines, unsure

_ENTITY = re.compile(r"&[\w.:-]+;")
_IN_A_TAG = re.compile(r"""(?:[^ \t\n\f"'>=]|"[^"]*+"?|'[^']*+'?)++|[=>]""")
_TEMPLATE_MARK = re.compile(r"\{[{%]|<[%?]")
_KEEP_BLANKS = ("pre", "textarea", "xmp", "listing", "plaintext")
_BLANKS = " \t\n\r"
_IN_TEXT = "whitespace differs in the text between tags"


class _Document:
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
            if words := re.sub(f"[{_BLANKS}]+", " ", text).strip(" "):
                self.tokens.append(Token(words, line, "text"))
            self.tokens.append(unsure(text, line, _IN_TEXT))

    @property
    def has_words(self) -> bool:
        return any(text.strip(_BLANKS) for text in self._text)

    def drop_blanks(self) -> None:
        if not self.has_words:
            self._text = []


def read_xml(data: bytes) -> Iterator[Token]:
    document, parser = _Document(), expat.ParserCreate()

    def add(value: str, kind: str) -> None:
        document.end_text(blanks_count=document.has_words)
        document.tokens.append(Token(value, parser.CurrentLineNumber, kind))

    def start(name: str, attributes: dict[str, str]) -> None:
        add(name, "start tag")
        for attribute, value in sorted(attributes.items()):
            add(f"{attribute}={value}", "attribute")

    def other(text: str) -> None:
        if text.strip(_BLANKS):
            add(text.replace("\r\n", "\n"), "declaration")

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda name: add(name, "end tag")
    parser.CharacterDataHandler = lambda text: document.add_text(text, parser.CurrentLineNumber)
    parser.CommentHandler = lambda text: document.tokens.append(
        comment(f"<!--{text}-->", parser.CurrentLineNumber)
    )
    parser.XmlDeclHandler = lambda *facts: add(str(facts), "declaration")
    parser.DefaultHandler = other  # with this handler, expat expands no entity in text
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise Rejected(str(error)) from None
    yield from document.tokens
    for entity in _ENTITY.findall(decode(data)) if b"<!DOCTYPE" in data else ():
        yield unsure(entity, 1, "a reference to an entity differs")  # expat drops an unknown one from a value


class _Html(HTMLParser):
    def __init__(self) -> None:
        super().__init__(convert_charrefs=False)
        self.document = _Document()
        self._open_verbatim = 0
        self.is_past_the_root = False

    def _add(self, value: str, kind: str) -> None:
        self.document.end_text(blanks_count=self._open_verbatim > 0)
        self.document.tokens.append(Token(value, self.getpos()[0], kind))
        self.is_past_the_root = (value, kind) == ("html", "end tag")

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("html", "head"):
            self.document.drop_blanks()
        # As written, since frameworks read case and syntax that HTML does not.
        source = self.get_starttag_text() or ""
        self._add(" ".join(_IN_A_TAG.findall(source.removesuffix("/>"))).replace(" = ", "="), "start tag")
        self.document.tokens.append(Token(str(attrs), self.getpos()[0], "attributes"))
        if _TEMPLATE_MARK.search(source):
            for number, line in numbered_lines(source, self.getpos()[0]):
                self.document.tokens.append(unsure(line, number, "the layout of a template differs"))
        self._open_verbatim += 1 if tag in _KEEP_BLANKS else 0

    def handle_endtag(self, tag: str) -> None:
        self._add(tag, "end tag")
        self._open_verbatim -= 1 if tag in _KEEP_BLANKS and self._open_verbatim else 0

    def handle_data(self, data: str) -> None:
        self.document.add_text(data, self.getpos()[0])

    def handle_entityref(self, name: str) -> None:
        self.handle_data(f"&{name};")

    def handle_charref(self, name: str) -> None:
        self.handle_data(f"&#{name};")

    def handle_comment(self, data: str) -> None:
        line = self.getpos()[0]
        if _TEMPLATE_MARK.search(data) or data.startswith("[if"):
            reason = "a comment differs that holds a condition or a template"
            self.document.tokens += [
                unsure(text, number, reason) for number, text in numbered_lines(data, line)
            ]
        self.document.tokens.append(comment(f"<!--{data}-->", line))

    def handle_decl(self, decl: str) -> None:
        self.document.drop_blanks()
        self._add(" ".join(decl.split()), "declaration")

    def handle_pi(self, data: str) -> None:
        self._add(data, "instruction")

    def unknown_decl(self, data: str) -> None:
        self._add(data, "section")


def read_html(data: bytes) -> list[Token]:
    parser = _Html()
    try:
        parser.feed(as_text(data))
    except AssertionError as error:  # its way to refuse a marked section
        raise Misread(f"html.parser cannot read it: {error}") from None
    parser.handle_data(parser.rawdata)  # whatever is still open
    if parser.is_past_the_root:
        parser.document.drop_blanks()
    parser.document.end_text()
    return parser.document.tokens
