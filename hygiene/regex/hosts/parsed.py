"""What the hosts that tree-sitter reads have in common."""

from tree_sitter import Node

from hygiene.core.errors import Rejected
from hygiene.languages.parsers import tree_sitter as syntax
from hygiene.languages.source import Source

_PARTLY_READ = "the parser rejects part of this file; the patterns in the rest were read"


def syntax_tree(source: Source, language: str, text: bytes) -> Node | None:
    """Of the source, or of a script in it."""
    try:
        root = syntax.parse(language, text)
    except Rejected as reason:
        source.warnings.append(f"patterns not read: {reason}")
        return None
    if root.has_error and _PARTLY_READ not in source.notes:
        source.notes.append(_PARTLY_READ)
    return root


def text_of(text: bytes, node: Node | None) -> bytes:
    return text[node.start_byte : node.end_byte] if node else b""
