"""Python that the running interpreter cannot parse, by libcst."""

import dataclasses
import io
import tokenize
import warnings
from collections.abc import Collection, Iterator

import libcst as cst
from libcst import metadata

from hygiene.core.errors import Rejected
from hygiene.languages.parsers.libcst import parse_module, with_room_to_recurse
from hygiene.verify.readers.python import END, constant, string_statement, with_comments
from hygiene.verify.readers.python.docstrings import MAY_READ
from hygiene.verify.tokens import Token, comment

_LAYOUT = (
    *(cst.BaseParenthesizableWhitespace, cst.TrailingWhitespace, cst.EmptyLine, cst.Newline),
    *(cst.Comma, cst.Semicolon, cst.LeftParen, cst.RightParen),
)
_LAYOUT_FIELDS = ("indent", "encoding", "default_indent", "default_newline", "has_trailing_newline")
_LITERALS = (cst.SimpleString, cst.Integer, cst.Float, cst.Imaginary)


def read(data: bytes, read_elsewhere: Collection[str]) -> Iterator[Token]:
    text = data.replace(b"\r\n", b"\n")
    try:
        codec = tokenize.detect_encoding(io.BytesIO(text).readline)[0]
        text.decode(codec)
    except (SyntaxError, UnicodeError, LookupError) as error:
        raise Rejected(str(error)) from None
    may_be_read = bool(read_elsewhere or MAY_READ.search(data))
    found = with_room_to_recurse(lambda: _tokens_and_comments(parse_module(text, codec), may_be_read))
    return with_comments(data, *found)


def _tokens_and_comments(module: cst.Module, may_be_read: bool) -> tuple[list[Token], list[Token]]:
    positions = metadata.MetadataWrapper(module, unsafe_skip_copy=True).resolve(metadata.PositionProvider)
    lines = {node: position.start.line for node, position in positions.items()}
    comments = [comment(node.value, line) for node, line in lines.items() if isinstance(node, cst.Comment)]
    with warnings.catch_warnings(action="ignore"):
        return list(_tokens(module, lines, may_be_read)), sorted(comments, key=lambda each: each.line)


def _tokens(module: cst.Module, lines: dict[cst.CSTNode, int], may_be_read: bool) -> Iterator[Token]:
    pending: list[tuple[object, int]] = [(module, 1)]
    while pending:
        node, line = pending.pop()
        if isinstance(node, list | tuple):
            pending += [(each, line) for each in reversed(node)]
        elif isinstance(node, str | bool):
            yield Token(str(node), line)
        elif isinstance(node, cst.CSTNode) and not isinstance(node, _LAYOUT):
            line = lines.get(node, line)
            if (text := _lone_string(node)) is not None:
                yield from string_statement(text, line, may_be_read, may_be_shown=True)
            elif isinstance(node, _LITERALS):
                yield constant(node.evaluated_value, line)
            elif _records_its_source(node):
                yield Token(module.code_for_node(node), line)
            else:
                pending.append((_parts(node), line))


def _parts(node: cst.CSTNode) -> list[object]:
    match node:
        case cst.SimpleStatementLine():
            return [node.body]
        case cst.BaseSuite():  # `if a: b` is a block too
            return [node.body, END]
        case cst.FormattedString():
            return [f"({''.join(sorted(node.prefix))}-string)", node.parts, END]
        case cst.Subscript(slice=[cst.SubscriptElement(comma=cst.Comma())]):  # `a[b,]` is not `a[b]`
            return ["Subscript of a tuple", node.value, node.slice, END]
    names = [field.name for field in dataclasses.fields(node) if field.name not in _LAYOUT_FIELDS]
    return [f"({type(node).__name__})", *(getattr(node, name) for name in names), END]


def _lone_string(node: cst.CSTNode) -> str | None:
    if isinstance(node, cst.Expr) and isinstance(node.value, cst.SimpleString | cst.ConcatenatedString):
        value = node.value.evaluated_value
        return value if isinstance(value, str) else None
    return None


def _records_its_source(node: cst.CSTNode) -> bool:
    is_echoed = isinstance(node, cst.FormattedStringExpression) and node.equal is not None
    return is_echoed or type(node).__name__ == "TemplatedStringExpression"
