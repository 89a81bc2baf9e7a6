"""Python, by `ast` and `tokenize`."""

import ast
import io
import re
import tokenize
import warnings
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, pairwise

from hygiene.core.errors import Rejected
from hygiene.verify.readers.doctests import examples
from hygiene.verify.readers.python.docstrings import MAY_READ, docstrings_handed_over, docstrings_read
from hygiene.verify.tokens import (
    Misread,
    Token,
    comment,
    documentation,
    interleave,
    line_number,
    shebang,
    unsure,
)

END = "(end of a block or list)"
_METADATA_START = re.compile(r"# /// [a-zA-Z0-9-]+")


def read(data: bytes, read_elsewhere: Collection[str] = ()) -> Iterator[Token]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(data)
    except (SyntaxError, ValueError) as error:
        raise Rejected(str(error).replace("<unknown>, ", "")) from None
    except (RecursionError, MemoryError):
        raise Rejected("it nests too deeply") from None
    is_read = docstrings_read(tree, read_elsewhere) if read_elsewhere or MAY_READ.search(data) else {}
    tokens = _tokens(tree, is_read, docstrings_handed_over(tree, read_elsewhere))
    return with_comments(data, chain(tokens, _late_future_imports(tree)), _comments(data))


def _late_future_imports(tree: ast.Module) -> Iterator[Token]:
    """The compiler rejects them, and `ast` does not. A second string before one is no docstring."""
    body = tree.body if ast.get_docstring(tree, clean=False) is None else tree.body[1:]
    for previous, node in pairwise(body):
        if _is_future_import(node) and not _is_future_import(previous):
            yield Token("(a late import from __future__)", node.lineno)


def _is_future_import(node: ast.stmt) -> bool:
    return isinstance(node, ast.ImportFrom) and node.module == "__future__" and not node.level


def with_comments(data: bytes, tokens: Iterable[Token], comments: list[Token]) -> Iterator[Token]:
    yield from shebang(data)
    yield from _script_metadata(comments)
    yield from interleave(tokens, comments)


def string_statement(text: str, line: int, may_be_read: bool, may_be_shown: bool) -> Iterator[Token]:
    """It is prose, apart from the examples that doctest runs. What shows it trims it first."""
    if may_be_read or may_be_shown:
        trimmed = "\n".join(each.strip() for each in text.strip().split("\n"))
        yield unsure(text if may_be_read else trimmed, line, "a docstring differs that the program may read")
    yield documentation(text, line)
    yield from examples(text, line)


def constant(value: object, line: int) -> Token:
    if isinstance(value, bytes):
        return Token(value.decode("latin-1"), line, "bytes")
    is_huge = isinstance(value, int) and value.bit_length() > 4000  # `str` refuses these
    return Token(f"{value:#x}" if is_huge else str(value), line, type(value).__name__)


def _comments(data: bytes) -> list[Token]:
    if b"#" not in data:
        return []
    lines = io.BytesIO(data.replace(b"\r\n", b"\n").replace(b"\r", b"\n"))
    try:
        with warnings.catch_warnings(action="ignore"):
            found = tokenize.tokenize(lines.readline)
            return [comment(each.string, each.start[0]) for each in found if each.type == tokenize.COMMENT]
    except (SyntaxError, ValueError, tokenize.TokenError) as error:
        raise Misread(f"`tokenize` cannot find its comments: {error}") from None


def _script_metadata(comments: list[Token]) -> Iterator[Token]:
    """A `# /// script` block says what to install before the script runs."""
    block: list[Token] = []
    for each in comments:
        text = each.value.rstrip()
        if block and each.line == block[-1].line + 1:
            block.append(Token(text, each.line, "script metadata"))
        else:
            block = [Token(text, each.line, "script metadata")] if _METADATA_START.fullmatch(text) else []
        if block and text == "# ///":
            yield from block
            block = []


def _tokens(tree: ast.AST, is_read: dict[ast.AST, bool], shown: set[ast.AST]) -> Iterator[Token]:
    pending: list[tuple[object, int]] = [(tree, 1)]
    while pending:
        node, line = pending.pop()
        match node:
            case ast.Expr(value=ast.Constant(value=str(text))) if not is_read.get(node):
                yield from string_statement(text, node.lineno, node in is_read, node in shown)
            case ast.Constant():
                yield constant(node.value, node.lineno)
            case ast.Delete(targets=[ast.Tuple(elts=targets)]):  # `del (a, b)` is `del a, b`
                pending.append((ast.Delete(targets), node.lineno))
            case ast.AST():
                line = getattr(node, "lineno", line)
                if (
                    isinstance(node, ast.Attribute)
                    and node.attr == "f_lineno"
                    and isinstance(node.value, ast.Call)
                ):
                    yield line_number("f_lineno", line)
                yield Token(type(node).__name__, line, "node")
                pending += [(value, line) for _, value in ast.iter_fields(node)][::-1]
            case list():
                pending.append((END, getattr(node[-1], "lineno", line) if node else line))
                pending += [(each, line) for each in reversed(node)]
            case _:
                yield Token(str(node), line)
