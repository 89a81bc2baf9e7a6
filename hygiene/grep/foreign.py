"""Syntax of other dialects that `grep -E` takes without a word, and reads as something else."""

import re
from collections.abc import Iterator

from hygiene.grep.translate import descendants
from hygiene.regex.tree import Node, Type

_EXTENSION = re.compile(r"\(\?(?:[:=!>#]|<[=!]|P?<\w+>|[a-z]+[:)])")
_GROUP_NAMES = {"(?<=": "lookbehind", "(?<!": "lookbehind", "(?=": "lookahead", "(?!": "lookahead"}


def foreign_syntax(pattern: str, root: Node) -> Iterator[str]:
    for node in descendants(root):
        is_group = node.type is Type.GROUP and node is not root
        if is_group and (opener := _EXTENSION.match(pattern, node.start)):
            kind = _GROUP_NAMES.get(opener[0], "group")
            yield f"`grep -E` has no {kind} `{opener[0]}`, so `{pattern}` does not match what it seems to"
        elif node.is_escaped() and node.value.isascii() and node.value.isalpha():
            yield f"`grep -E` reads `\\{node.value}` in `{pattern}` as the letter {node.value}"
