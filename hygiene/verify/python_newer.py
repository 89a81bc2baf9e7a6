"""Python that the running interpreter cannot parse, by libcst."""

import dataclasses
import io
import tokenize
import warnings
from collections.abc import Iterator

import libcst as cst
from libcst import metadata

from hygiene.core.errors import Rejected
from hygiene.languages.python_syntax import parse_module, with_room_to_recurse
from hygiene.verify.python import documentation, shebang
from hygiene.verify.tokens import Meaning, Token

_LAYOUT = (
    *(cst.BaseParenthesizableWhitespace, cst.TrailingWhitespace, cst.EmptyLine, cst.Newline),
    *(cst.Comma, cst.Semicolon, cst.LeftParen, cst.RightParen),
)
_LAYOUT_FIELDS = ("indent", "encoding", "default_indent", "default_newline", "has_trailing_newline")


def read(data: bytes) -> Meaning:
    text = data.replace(b"\r\n", b"\n")
    try:
        codec = tokenize.detect_encoding(io.BytesIO(text).readline)[0]
        text.decode(codec)
    except (SyntaxError, UnicodeError, LookupError) as error:
        raise Rejected(str(error)) from None
    return Meaning([*shebang(data), *with_room_to_recurse(lambda: list(_tokens(parse_module(text, codec))))])


def _tokens(module: cst.Module) -> Iterator[Token]:
    positions = metadata.MetadataWrapper(module, unsafe_skip_copy=True).resolve(metadata.PositionProvider)
    pending: list[tuple[object, int]] = [(module, 1)]
    while pending:
        node, line = pending.pop()
        if isinstance(node, list | tuple):
            pending += [(each, line) for each in reversed(node)]
        elif isinstance(node, str | bool):
            yield Token(str(node), line)
        elif isinstance(node, cst.CSTNode) and not isinstance(node, _LAYOUT):
            line = positions[node].start.line if node in positions else line
            inner = node.value if isinstance(node, cst.Expr) else node
            value = _string_value(inner) if isinstance(inner, cst.SimpleString) else None
            if inner is not node and isinstance(value, str):
                yield from documentation(value, line)
            elif inner is node and value is not None:
                yield Token(
                    value if isinstance(value, str) else value.decode("latin-1"), line, type(value).__name__
                )
            elif _records_its_source(node):
                yield Token(module.code_for_node(node), line)
            else:
                yield Token(type(node).__name__, line, "node")
                names = [field.name for field in dataclasses.fields(node) if field.name not in _LAYOUT_FIELDS]
                pending.append(([*(getattr(node, name) for name in names), "(end of a block or list)"], line))


def _string_value(node: cst.SimpleString) -> str | bytes:
    with warnings.catch_warnings(action="ignore"):
        return node.evaluated_value


def _records_its_source(node: cst.CSTNode) -> bool:
    is_echoed = isinstance(node, cst.FormattedStringExpression) and node.equal is not None
    return is_echoed or type(node).__name__ == "TemplatedStringExpression"
