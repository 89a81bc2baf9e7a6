"""The languages of the `grammars` extra, as tree-sitter's syntax trees."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from hygiene.core.encoding import BOM, decode
from hygiene.core.errors import Rejected
from hygiene.languages.parsers import tree_sitter as syntax
from hygiene.verify.readers import grammar_gaps
from hygiene.verify.tokens import Misread, Token, comment, line_number, shebang, unsure

_NOT_INSTALLED = (
    "the grammars are not installed; run `pip install '.[grammars]'` in hygiene's clone, "
    "or `pip install 'hygiene-lint[grammars] @ git+URL'` with its URL"
)
# In these, the text between the children is part of the value.
_LITERAL = re.compile(
    r"(?!chained)(?:\w+_)?(?:string|template|regex|heredoc|char|rune)(?:_literal|_body|_type)*|subshell"
)
_TO_THE_LINE_END = ("preproc_arg", "custom_directive", "hash_bang_line", "shebang")
_JSX_PARENTS = ("jsx_element", "jsx_fragment")
_JSX_TEXT = ("jsx_text", "html_character_reference")
_PLAIN_STRING = re.compile(r"""(['"])([^'"\\]*)\1""")
_CLOSER = re.compile(rb"(?:\s|//.*)*+[])}>]")
_OPTIONAL = "a semicolon or a last comma came or went"


def read(grammar: str, data: bytes) -> Iterator[Token]:
    text = data.removeprefix(BOM).replace(b"\r\n", b"\n")
    try:
        root = syntax.parse(grammar, text if text.endswith(b"\n") else text + b"\n")
    except ImportError:
        raise Misread(_NOT_INSTALLED) from None
    except Rejected as reason:
        raise Misread(str(reason)) from None
    if root.has_error:
        faults = (node for node in syntax.walk(root) if node.is_error or node.is_missing)
        raise Misread(f"the {grammar} grammar cannot read it: line {_line(next(faults, root))}")
    yield from shebang(data)
    yield from _Tree(grammar, text).tokens(root)
    yield from grammar_gaps.comments_that_are_code(grammar, decode(text))


def _line(node: Node) -> int:
    return node.start_point.row + 1


class _Tree:
    def __init__(self, grammar: str, text: bytes) -> None:
        self._grammar, self._text = grammar, text
        self._position = 0
        self._previous = ""
        self._layout = ""  # since the previous token, around any comments

    def tokens(self, root: Node) -> Iterator[Token]:
        pending = [(root, root, True), *((child, root, False) for child in reversed(root.children))]
        while pending:
            node, parent, is_done = pending.pop()
            if is_done:
                yield from self._gap(node.end_byte, node)
                yield Token(f"(end of {node.type})", node.end_point.row + 1)
            elif node.type in _JSX_TEXT and parent.type in _JSX_PARENTS:
                continue  # the next gap takes it in, with the blanks that the grammar leaves out
            elif "comment" in node.type or not node.children or self._is_plain_string(node, parent):
                yield from self._gap(node.start_byte, parent)
                yield from self._leaf(node, parent)
            else:
                yield from self._gap(node.start_byte, parent)
                yield Token(f"({node.type})", _line(node))
                pending += [
                    (node, parent, True),
                    *((child, node, False) for child in reversed(node.children)),
                ]

    def _source(self, start: int, end: int) -> str:
        return decode(self._text[start:end])

    def _is_plain_string(self, node: Node, parent: Node) -> bool:
        """One of JavaScript's, whose quotes are a matter of style."""
        if node.type != "string" or self._grammar not in grammar_gaps.JAVASCRIPT:
            return False
        return bool(_PLAIN_STRING.fullmatch(self._source(node.start_byte, node.end_byte)))

    def _gap(self, end: int, parent: Node) -> Iterator[Token]:
        """The text of `parent` that is in none of its children."""
        if end <= self._position:
            return
        gap, self._position = self._source(self._position, end), end
        if parent.type in _JSX_PARENTS:
            gap = grammar_gaps.jsx_text(gap)
        elif not _LITERAL.fullmatch(parent.type):
            self._layout += gap
            gap = gap.replace("\\\n", "").strip(" \t\n\f")
        if gap:
            yield Token(gap, _line(parent), "text")

    def _leaf(self, node: Node, parent: Node) -> Iterator[Token]:
        text, line = self._source(node.start_byte, node.end_byte), _line(node)
        self._position = max(self._position, node.end_byte)
        if "comment" in node.type:
            self._layout += "\n" if "\n" in text else " "
            yield comment(text.rstrip("\n"), line)
            return
        if node.type == "string" and node.children:
            text = f'"{text[1:-1]}"'
        elif node.type in _TO_THE_LINE_END:
            text = text.rstrip(" \t\n")
        if not text.strip() and not _LITERAL.fullmatch(parent.type) and not node.is_named:
            self._layout += text
            return
        if layout := grammar_gaps.telling_layout(
            self._grammar, self._previous, self._layout, text, parent.type
        ):
            yield unsure(layout, line, "a line break or a blank differs where the compiler may heed it")
        if text == "__LINE__" or (text == "!" and self._previous == "line"):  # Ruby's and Rust's
            yield line_number("__LINE__" if text != "!" else "line!", line)
        self._previous, self._layout = text, ""
        if node.type == ";" or (node.type == "," and _CLOSER.match(self._text, node.end_byte)):
            yield unsure(text, line, _OPTIONAL)
        else:
            yield Token(text, line, node.type)
