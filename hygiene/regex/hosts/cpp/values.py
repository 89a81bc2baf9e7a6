"""The value of a C++ string expression, through the constants that the file declares once."""

import re

from tree_sitter import Node

from hygiene.core.errors import MAX_NESTING
from hygiene.regex.hosts.cpp.strings import literal
from hygiene.regex.hosts.parsed import text_of
from hygiene.regex.text import Character, Text, hole

_STRINGS = ("string_literal", "raw_string_literal", "concatenated_string")
_QT_STRINGS = (b"QStringLiteral", b"QLatin1String", b"QString")
_QT_SUFFIXES = (b'"_s', b'"_qs', b'"_L1')
_MAX_NAMES = 500


class Values:
    def __init__(self, text: bytes, root: Node, judged: set[int]) -> None:
        self._text, self._root, self._judged = text, root, judged
        self._declarators: dict[bytes, Node | None] = {}
        self._constants: dict[bytes, Node | None] = {}

    def declarator(self, name: bytes) -> Node | None:
        """Of a name that is declared once in the file, and with a value."""
        if name not in self._declarators and len(self._declarators) < _MAX_NAMES:
            mentions = re.finditer(rb"%b\b(?<!\w%b)" % (re.escape(name), re.escape(name)), self._text)
            found = [node for each in mentions if (node := self._declared_by(each))]
            is_initialised = [node.type for node in found] == ["init_declarator"]
            self._declarators[name] = found[0] if is_initialised else None
        return self._declarators.get(name)

    def string(self, node: Node) -> Text:
        return Text(self._characters(node, 0), self._text)

    def _declared_by(self, mention: re.Match[bytes]) -> Node | None:
        node = self._root.descendant_for_byte_range(*mention.span())
        while node and node.type != "init_declarator" and node.parent and _declares(node.parent, node):
            node = node.parent
        return node if node and node.type.endswith(("declaration", "declarator")) else None

    def _characters(self, node: Node, depth: int, follows_names: bool = True) -> list[Character]:
        text, start, end = self._text, node.start_byte, node.end_byte
        match node.type:
            case "string_literal" | "raw_string_literal":
                self._judged.add(quote := text.index(b'"', start))
                return literal(text, quote, end)
            case "call_expression" if depth < MAX_NESTING and (wrapped := self._wrapped(node)):
                return self._characters(wrapped, depth + 1, follows_names)
            case "user_defined_literal" if text.endswith(_QT_SUFFIXES, start, end):
                return self._characters(node.children[0], depth + 1, follows_names)
            case "identifier" | "parameter_declaration" if follows_names:
                if constant := self._constant(text_of(text, node)):
                    return self._characters(constant, depth, follows_names=False)
            case _ if depth < MAX_NESTING and self._joins_strings(node):
                parts = (self._characters(part, depth + 1, follows_names) for part in operands(node))
                return [each for part in parts for each in part]
        return [hole(start, end)]

    def _wrapped(self, call: Node) -> Node | None:
        """The literal in `QStringLiteral("...")` and its kin."""
        function, arguments = call.children[0], operands(call.children[-1])
        is_wrapper = function.type == "identifier" and text_of(self._text, function) in _QT_STRINGS
        return arguments[0] if is_wrapper and len(arguments) == 1 else None

    def _joins_strings(self, node: Node) -> bool:
        if node.type == "binary_expression":
            return text_of(self._text, node.child_by_field_name("operator")) == b"+"
        return node.type in ("concatenated_string", "parenthesized_expression")

    def _constant(self, name: bytes) -> Node | None:
        if name not in self._constants:
            self._constants[name] = self._find_constant(name)
        return self._constants[name]

    def _find_constant(self, name: bytes) -> Node | None:
        declarator = self.declarator(name)
        if not declarator or not declarator.parent or not (value := declarator.child_by_field_name("value")):
            return None
        if declarator.parent.has_error:
            return None  # the grammar may have cut the value short
        declaration = self._text[declarator.parent.start_byte : value.start_byte]
        assignments = re.findall(rb"\b%b\s*\+?=(?!=)" % re.escape(name), self._text)
        return value if value.type in _STRINGS and b"const" in declaration and len(assignments) <= 1 else None


def operands(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]


def _declares(parent: Node, child: Node) -> bool:
    return parent.type == "reference_declarator" or child in parent.children_by_field_name("declarator")
