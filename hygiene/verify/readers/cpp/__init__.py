"""C and C++, as the preprocessor's tokens. No grammar reads code whose macros it cannot see."""

import re
from collections.abc import Collection, Iterator
from string import hexdigits

from hygiene.core.encoding import BOM, decode
from hygiene.verify.readers.cpp.lexer import Piece, pieces
from hygiene.verify.readers.cpp.macros import Arguments, Macros
from hygiene.verify.readers.cpp.order import sort_includes, sort_using_declarations
from hygiene.verify.readers.cpp.templates import template_closers
from hygiene.verify.tokens import Token, Weight, comment, line_number, unsure

_LOOSE_SPLICE = re.compile(r"\\[ \t]+\n(?=(.*))")
_ESCAPE_AT_END = re.compile(r"\\(?:[0-7]{1,2}|x[0-9a-fA-F]*)\Z")


def read(data: bytes, in_headers: Collection[Arguments] = ()) -> Iterator[Token]:
    text = decode(data.removeprefix(BOM)).replace("\r\n", "\n").replace("\r", "\n")
    code: list[Piece] = []
    comments: dict[int, list[Token]] = {}
    for piece in pieces(text):
        if piece.kind == "comment":
            comments.setdefault(len(code), []).append(comment(piece.text, piece.line))
        else:
            code.append(piece)
    included = sort_includes(code)
    sort_using_declarations(code)
    yield from _join_strings(_tokens(code, comments, in_headers))
    yield from included
    yield from _loose_splices(text)


def _tokens(
    code: list[Piece], comments: dict[int, list[Token]], in_headers: Collection[Arguments]
) -> Iterator[Token]:
    as_text, maybe_as_text = Macros(code).shown_as_text(in_headers)
    closers = template_closers(code)
    in_directive = False
    for index, piece in enumerate(code):
        text, line = piece.text, piece.line
        yield from comments.get(index, ())
        spaced = f" {text}" if piece.is_spaced else text
        if piece.kind in ("directive", "end"):
            in_directive = piece.kind == "directive"
        if index in maybe_as_text:
            yield unsure(
                spaced, line, "the spacing differs in text that the preprocessor may keep as written"
            )
        if text == "__LINE__" and not in_directive:
            yield line_number(text, line)
        if index in as_text:
            yield Token(spaced, line, "made a string or a header's name")
        elif text == "(" and in_directive and code[index - 2].text == "define":
            yield Token(spaced, line)  # `#define F(x)` takes an argument, and `#define F (x)` does not
        elif index in closers:
            if not closers[index]:
                yield unsure(text, line, "`>>` and `> >` may be a shift or the end of a template")
            yield from [Token(">", line, piece.kind)] * len(text)
        else:
            yield Token(text, line, piece.kind)
    yield from comments.get(len(code), ())


def _join_strings(tokens: Iterator[Token]) -> Iterator[Token]:
    """A formatter splits a long literal, and the compiler joins the parts."""
    parts: list[Token] = []
    for token in tokens:
        if token.weight is not Weight.PROGRAM:
            yield token
            continue
        is_part = token.kind == "string" and token.value.endswith('"')
        if parts and not (is_part and _prefix(token) == _prefix(parts[0])):
            yield _joined(parts)
            parts = []
        if is_part:
            parts.append(token)
        else:
            yield token
    if parts:
        yield _joined(parts)


def _prefix(string: Token) -> str:
    return string.value[: string.value.index('"') + 1]


def _joined(parts: list[Token]) -> Token:
    contents, previous = [], ""
    for part in parts:
        if content := part.value[len(_prefix(part)) : -1]:
            if content[0] in hexdigits and _ESCAPE_AT_END.search(previous[-80:]):
                contents.append('" "')  # "\x1" "2" is not "\x12"
            contents.append(previous := content)
    return parts[0]._replace(value=f'{_prefix(parts[0])}{"".join(contents)}"')


def _loose_splices(text: str) -> Iterator[Token]:
    """With blanks after the backslash, GCC and Clang join the next line, and MSVC does not."""
    line, position = 1, 0
    for splice in _LOOSE_SPLICE.finditer(text):
        line, position = line + text.count("\n", position, splice.start()), splice.start()
        yield Token("\\ ", line)
        yield unsure(splice[1].strip(), line + 1, "a line differs that only some compilers join to the last")
