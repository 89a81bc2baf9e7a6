"""What the hosts that tree-sitter reads have in common."""

from collections.abc import Callable, Iterable

from tree_sitter import Node

from hygiene.core.errors import Rejected
from hygiene.core.finding import Finding
from hygiene.languages import syntax
from hygiene.languages.source import Source
from hygiene.regex.hosts import Inspect
from hygiene.regex.site import Site


def parse_and_inspect(
    source: Source,
    inspect: Inspect,
    sites: Callable[[Source, Node], Iterable[Site]],
    text: bytes | None = None,
) -> list[Finding]:
    """`text` stands in for the source's own before the parser, offset for offset."""
    source.regions  # noqa: B018 (the scanner refuses nesting that would hurt the parser)
    try:
        root = syntax.parse(source.language.name, text or source.text)
    except Rejected as reason:
        source.notes.append(f"patterns not read: {reason}")
        return []
    if root.has_error:
        source.notes.append("the parser rejects part of this file; the patterns in the rest were read")
    return inspect(sites(source, root))


def source_of(source: Source, node: Node | None) -> bytes:
    return source.text[node.start_byte : node.end_byte] if node else b""
