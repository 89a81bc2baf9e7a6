"""What tree-sitter's grammars make of a text. They share no code with the scanners."""

import re

import tree_sitter_c_sharp
import tree_sitter_cmake
import tree_sitter_css
import tree_sitter_go
import tree_sitter_java
import tree_sitter_javascript
import tree_sitter_kotlin
import tree_sitter_lua
import tree_sitter_ruby
import tree_sitter_rust
import tree_sitter_scala
import tree_sitter_swift
import tree_sitter_typescript
from tree_sitter import Language, Parser

GRAMMARS = {
    "cmake": tree_sitter_cmake.language,
    "cs": tree_sitter_c_sharp.language,
    "css": tree_sitter_css.language,
    "go": tree_sitter_go.language,
    "java": tree_sitter_java.language,
    "js": tree_sitter_javascript.language,
    "kt": tree_sitter_kotlin.language,
    "lua": tree_sitter_lua.language,
    "rb": tree_sitter_ruby.language,
    "rs": tree_sitter_rust.language,
    "scala": tree_sitter_scala.language,
    "swift": tree_sitter_swift.language,
    "ts": tree_sitter_typescript.language_typescript,
    "tsx": tree_sitter_typescript.language_tsx,
}
_LITERAL = re.compile("string|str_text|heredoc_body|regex|jsx_text|char_literal|xml_text|uninterpreted")
_NO_TEXT = re.compile("interpolation$|string_array|chained_string|regex_flags")


def nodes(extension, data):
    """All of them, in the order of the text; None if the text does not parse."""
    root = Parser(Language(GRAMMARS[extension]())).parse(data).root_node
    if root.has_error:
        return None
    found, pending = [], [root]
    while pending:
        node = pending.pop()
        if node.type != "jsx_text" or node.text.strip() or b"\n" not in node.text:  # compilers drop the rest
            found.append(node)
        pending += reversed(node.children)
    return found


def literal_spans(nodes):
    """The text of each literal, without the code that is nested in it."""
    for node in nodes:
        if node.is_named and _LITERAL.search(node.type) and not _NO_TEXT.search(node.type):
            starts = [node.start_byte, *(child.end_byte for child in node.children)]
            ends = [*(child.start_byte for child in node.children), node.end_byte]
            yield from ((start, end) for start, end in zip(starts, ends, strict=True) if start < end)


def meaning(extension, data):
    """The tree, its tokens less the layout, and its literals as they are written."""
    if (found := nodes(extension, data + b"\n")) is None:
        return None
    shape = [(node.type, b"" if node.children else b"".join(node.text.split())) for node in found]
    return shape, [data[start:end] for start, end in literal_spans(found)]
