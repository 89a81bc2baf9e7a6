"""CMake, by tree-sitter."""

import re

from hygiene.core.encoding import BOM, decode
from hygiene.languages import syntax
from hygiene.verify.tokens import Meaning, Token

_WHOLE = ("argument", "identifier", "line_comment", "bracket_comment")


def read(data: bytes) -> Meaning:
    # The grammar needs a last newline, and has no place for a template's lone `@VARIABLE@`.
    text = data.removeprefix(BOM).replace(b"\r\n", b"\n") + b"\n"
    text = re.sub(rb"(?m)^([ \t]*)@(\w+)@(?=[ \t]*$)", rb"\1_at_\2()", text)
    root = syntax.parse("cmake", text)
    doubt = "the CMake grammar rejects part of it" if root.has_error else None
    tokens: list[Token] = []
    pending, position, after_argument = [root], 0, False
    while pending:
        node = pending.pop()
        if node.children and node.type not in _WHOLE:
            pending += reversed(node.children)
            continue
        value = decode(text[node.start_byte : node.end_byte])
        if node.type == "argument" and after_argument and position == node.start_byte:
            tokens[-1] = tokens[-1]._replace(value=tokens[-1].value + value)  # one legacy argument
        elif not node.type.endswith("comment") and (node.type == "argument" or value.strip()):
            tokens.append(
                Token(value if node.type == "argument" else value.strip(), node.start_point.row + 1)
            )
        if value.startswith("[") and "\n" in value and text[node.start_byte - 1] not in b" \t\n(":
            doubt = "the CMake grammar opens a bracket argument in the middle of a word"
        position, after_argument = node.end_byte, node.type == "argument"
    return Meaning(tokens, doubt)
