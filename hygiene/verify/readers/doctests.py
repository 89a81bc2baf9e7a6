"""The examples that doctest would run in a text."""

import ast
import doctest
import warnings
from collections.abc import Iterator

from hygiene.verify.tokens import Token


def examples(text: str, first_line: int) -> Iterator[Token]:
    if ">>>" not in text:
        return
    try:
        found = doctest.DocTestParser().get_examples(text)
    except ValueError:  # doctest runs none of them
        return
    for example in found:
        line = first_line + example.lineno
        yield Token(_without_layout(example.source), line, f"doctest {sorted(example.options.items())}")
        yield Token(example.want, line + example.source.count("\n"), "expected output")


def _without_layout(source: str) -> str:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.unparse(ast.parse(source))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return source.rstrip()
