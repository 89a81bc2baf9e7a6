"""HTML, by `html.parser`."""

import re
from html.parser import HTMLParser

from hygiene.verify.readers.markup import Document
from hygiene.verify.readers.text import as_text
from hygiene.verify.tokens import Misread, Token, comment, numbered_lines, unsure

_IN_A_TAG = re.compile(r"""(?:[^ \t\n\f"'>=]|"[^"]*+"?|'[^']*+'?)++|[=>]""")
_TEMPLATE_MARK = re.compile(r"\{[{%]|<[%?]")
_KEEP_BLANKS = ("pre", "textarea", "xmp", "listing", "plaintext")


class _Html(HTMLParser):
    def __init__(self) -> None:
        super().__init__(convert_charrefs=False)
        self.document = Document()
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


def read(data: bytes) -> list[Token]:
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
