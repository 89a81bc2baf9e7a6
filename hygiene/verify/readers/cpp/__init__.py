"""C and C++, as the preprocessor's tokens. No grammar reads code whose macros it cannot see."""

import re
from collections.abc import Iterator
from string import hexdigits

from hygiene.verify.readers.cpp.by_line import is_named_as_foreign, lines_that_count
from hygiene.verify.readers.cpp.lexer import Piece, pieces
from hygiene.verify.readers.cpp.macros import Macros, OtherFiles
from hygiene.verify.readers.cpp.style import sort_includes, sort_using_declarations, template_closers
from hygiene.verify.readers.text import as_text
from hygiene.verify.tokens import Token, Weight, comment, line_number, matches_by_line, unsure

_TRIGRAPH = re.compile(r"\?\?[=/'()!<>-]")
_TAKE_ONE_STRING = ("extern", "operator")
_LOOSE_SPLICE = re.compile(r"\\[ \t]+\n(?=(.*))")
_ESCAPE_AT_END = re.compile(r"\\(?:[0-7]{1,2}|x[0-9a-fA-F]*)\Z")


def read(data: bytes, name: str, others: OtherFiles) -> Iterator[Token]:
    text = as_text(data)
    code: list[Piece] = []
    comments: dict[int, list[Token]] = {}
    for piece in pieces(text):
        if piece.kind == "comment":
            comments.setdefault(len(code), []).append(comment(piece.text, piece.line))
        else:
            code.append(piece)
    by_line = list(lines_that_count(code, text, is_named_as_foreign(name), others.are_assembly))
    included = sort_includes(code)
    sort_using_declarations(code)
    yield from _join_strings(_tokens(code, comments, others))
    yield from included
    yield from by_line
    for line, trigraph in matches_by_line(_TRIGRAPH, text):
        yield unsure(trigraph[0], line, "a trigraph came or went, which some compilers replace")
    yield from _loose_splices(text)


def _tokens(code: list[Piece], comments: dict[int, list[Token]], others: OtherFiles) -> Iterator[Token]:
    macros = Macros(code)
    quoted, maybe_quoted = macros.shown_as_text(others)
    numbered = macros.line_numbers(others)
    closers = template_closers(code)
    directive, in_pragma = "", 0
    for index, piece in enumerate(code):
        text, line = piece.text, piece.line
        yield from comments.get(index, ())
        spaced = f" {text}" if piece.is_spaced else text
        if piece.kind in ("directive", "end"):
            directive = code[index + 1].text if piece.kind == "directive" else ""
        if text == "__pragma" or (in_pragma and text == "("):
            in_pragma += 1
        elif in_pragma and text == ")":
            in_pragma = in_pragma - 1 if in_pragma > 2 else 0
        if index in maybe_quoted:
            yield unsure(
                spaced, line, "the spacing differs in text that the preprocessor may keep as written"
            )
        if piece.kind == "string" and (
            in_pragma or directive not in ("", "define") or code[index - 1].text in _TAKE_ONE_STRING
        ):
            yield unsure(text, line, "a string was joined or split where the compiler may not join it")
        if index in numbered:
            yield line_number(numbered[index], line)
        if index in quoted:
            yield Token(spaced, line, "made a string or a header's name")
        elif text == "(" and directive == "define" and code[index - 2].text == "define":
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
    for line, splice in matches_by_line(_LOOSE_SPLICE, text):
        yield Token("\\ ", line)
        yield unsure(splice[1].strip(), line + 1, "a line differs that only some compilers join to the last")
