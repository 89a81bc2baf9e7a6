"""XML, by expat."""

import re
from collections.abc import Iterator
from xml.parsers import expat

from hygiene.core.encoding import decode
from hygiene.core.errors import Rejected
from hygiene.verify.readers.markup import BLANKS, Document
from hygiene.verify.tokens import Token, comment, unsure

_ENTITY = re.compile(r"&[\w.:-]+;")


def read(data: bytes) -> Iterator[Token]:
    document, parser = Document(), expat.ParserCreate()

    def add(value: str, kind: str) -> None:
        document.end_text(blanks_count=document.has_words)
        document.tokens.append(Token(value, parser.CurrentLineNumber, kind))

    def start(name: str, attributes: dict[str, str]) -> None:
        add(name, "start tag")
        for attribute, value in sorted(attributes.items()):
            add(f"{attribute}={value}", "attribute")

    def other(text: str) -> None:
        if text.strip(BLANKS):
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
