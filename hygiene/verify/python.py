"""Python, by `ast`."""

import ast
import doctest
import warnings
from collections.abc import Iterator

from hygiene.core.errors import Rejected
from hygiene.verify.tokens import DOCUMENTATION, Meaning, Token


def read(data: bytes) -> Meaning:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(data)
    except (SyntaxError, ValueError) as error:
        raise Rejected(str(error).replace("<unknown>, ", "")) from None
    except (RecursionError, MemoryError):
        raise Rejected("it nests too deeply") from None
    return Meaning([*shebang(data), *_tokens(tree)])


def shebang(data: bytes) -> list[Token]:
    return (
        [Token(data.partition(b"\n")[0].rstrip(b" \t").decode("latin-1"), 1)]
        if data.startswith(b"#!")
        else []
    )


def documentation(text: str, line: int) -> Iterator[Token]:
    """A documentation string is prose, apart from the examples that doctest runs."""
    yield Token(text, line, DOCUMENTATION)
    if ">>>" in text:
        try:
            examples = doctest.DocTestParser().get_examples(text)
        except ValueError:  # doctest cannot run these
            return
        for example in examples:
            try:
                source = "".join(token.value for token in read(example.source.encode()).tokens)
            except (Rejected, UnicodeError):
                source = example.source.rstrip()
            yield Token(example.want, line + example.lineno + example.source.count("\n"), f"doctest {source}")


def _tokens(tree: ast.AST) -> Iterator[Token]:
    pending: list[tuple[object, int]] = [(tree, 1)]
    while pending:
        node, line = pending.pop()
        if (
            isinstance(node, ast.Expr)
            and isinstance(node.value, ast.Constant)
            and isinstance(node.value.value, str)
        ):
            yield from documentation(node.value.value, node.lineno)
        elif isinstance(node, ast.Constant):
            yield _constant(node.value, node.lineno)
        elif isinstance(node, ast.AST):
            line = getattr(node, "lineno", line)
            yield Token(type(node).__name__, line, "node")
            pending += [(value, line) for _, value in ast.iter_fields(node)][::-1]
        elif isinstance(node, list):
            pending += [(..., getattr(node[-1], "end_lineno", line) if node else line)]
            pending += [(each, line) for each in reversed(node)]
        else:
            yield Token("(end of a block or list)" if node is ... else str(node), line)


def _constant(value: object, line: int) -> Token:
    if isinstance(value, bytes):
        return Token(value.decode("latin-1"), line, "bytes")
    huge = isinstance(value, int) and value.bit_length() > 4000  # `str` refuses these
    return Token(f"{value:#x}" if huge else str(value), line, type(value).__name__)
