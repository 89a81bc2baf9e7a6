"""The tree-sitter parsers, imported on first need. All but C++ and shell come with the `grammars` extra."""

import time
from collections.abc import Iterator
from functools import cache

from tree_sitter import Language, Node, Parser

from hygiene.core.errors import Rejected
from hygiene.core.lazy import load

MAX_PARSED_BYTES = 8 * 1024 * 1024
_GRAMMARS = {
    "shell": "tree_sitter_bash:language",
    "typescript": "tree_sitter_typescript:language_typescript",
    "tsx": "tree_sitter_typescript:language_tsx",
}
"""Those that their language's name does not give."""


@cache
def _language(name: str) -> Language:
    return Language(load(_GRAMMARS.get(name, f"tree_sitter_{name}:language"))())


def parse(language: str, data: bytes) -> Node:
    if len(data) > MAX_PARSED_BYTES:
        raise Rejected(f"it is larger than the parser's limit of {MAX_PARSED_BYTES >> 20} MiB")

    # Error recovery can take quadratic time. Ending the input early is a way out that every version has.
    def read(offset: int, point: object) -> bytes:
        return data[offset : offset + 1024] if time.process_time() < deadline else b""

    deadline = time.process_time() + 3 + len(data) / 200_000
    root = Parser(_language(language)).parse(read).root_node
    if time.process_time() >= deadline:
        raise Rejected("the parser takes too long on it")
    return root


def walk(root: Node) -> Iterator[Node]:
    """Every node, in the order of the text."""
    pending = [root]
    while pending:
        yield (node := pending.pop())
        pending += reversed(node.children)
