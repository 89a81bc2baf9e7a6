"""C++: `std::regex` and RE2."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache

from tree_sitter import Node

from hygiene.core.errors import MAX_NESTING
from hygiene.languages.regions import Kind
from hygiene.languages.source import Source
from hygiene.languages.syntax import walk
from hygiene.regex.dialects import ECMASCRIPT, RE2, STD_BASIC, STD_EXTENDED, Dialect
from hygiene.regex.escapes import CONTROLS
from hygiene.regex.hosts.parsed import parse, text_of
from hygiene.regex.site import Site
from hygiene.regex.text import Character, Text, doubling_backslashes, hole, plain, unescape

_USE = re.compile(rb"std::(?:w|basic_)?regex\b|RE2\b|#[ \t]*include[ \t]*<regex>")
_MENTION = re.compile(rb"regex|RE2")
_STD_TYPE = re.compile(
    rb"(?:::)?(std::)?(?:w?regex|basic_regex<\w+>)|std::make_(?:unique|shared)<std::w?regex>"
)
_RE2_TYPE = re.compile(rb"(?:::)?(?:re2::)?(?:Lazy)?RE2|std::make_(?:unique|shared)<(?:re2::)?RE2>")
_RE2_FUNCTION = re.compile(
    rb"(?:::)?(?:re2::)?RE2::(?:(?:FullMatch|PartialMatch|Consume|FindAndConsume)N?|((?:Global)?Replace|Extract))"
)
_FLAG = re.compile(
    rb"(?:(?:std::)?\w*regex\w*::)?(ECMAScript|basic|extended|icase|nosubs|optimize|collate|multiline)"
)
_ESCAPE = re.compile(r"\\(?:\r?\n|[0-7]{1,3}|x[0-9A-Fa-f]+|u[0-9A-Fa-f]{4}|U[0-9A-Fa-f]{8}|.)")
_EXPECTS_ERROR = re.compile(rb"THROW|regex_error|EXPECT_FALSE|ASSERT_FALSE|!\w+\.ok\(\)")
# The grammar takes `RE2 a(b);` for the declaration of a function.
_ARGUMENTS = ("argument_list", "initializer_list", "parameter_list")
_STRINGS = ("string_literal", "raw_string_literal", "concatenated_string")


def sites(source: Source) -> Iterator[Site]:
    if _USE.search(source.text) and source.regions and (root := parse("cpp", source.text, source.notes)):
        yield from _sites(source, root)


def _sites(source: Source, root: Node) -> Iterator[Site]:
    reader = _Reader(source, root)
    for node in _near(root, [mention.start() for mention in _MENTION.finditer(source.text)]):
        is_call = node.type in _ARGUMENTS and not node.has_error
        if is_call and source.regions.at(node.start_byte) is Kind.CODE and (site := reader.site(node)):
            # The statement, and the start of what follows it: a `catch`, or a check of `ok()`.
            line = source.text.rfind(b"\n", max(node.start_byte - 200, 0), node.start_byte) + 1
            around = source.text[max(line, node.start_byte - 200) : node.end_byte + 120]
            yield site._replace(expects_error=bool(_EXPECTS_ERROR.search(around)))


def _near(root: Node, offsets: list[int]) -> Iterator[Node]:
    """The nodes of each statement that holds one of the offsets."""
    pending = [root]
    while pending:
        node = pending.pop()
        if bisect_left(offsets, node.start_byte) == bisect_left(offsets, node.end_byte):
            continue
        if node.type in (
            "declaration",
            "field_declaration",
            "call_expression",
            "new_expression",
            "compound_literal_expression",
        ):
            yield from walk(node)
        else:
            pending += reversed(node.children)


class _Reader:
    def __init__(self, source: Source, root: Node) -> None:
        self._source, self._root = source, root
        self._declarator = cache(self._find_declarator)
        text = source.text
        self._bare_names = b"boost" not in text and bool(
            re.search(rb"using (?:namespace std|std::regex);", text)
        )

    def _find_declarator(self, name: bytes) -> Node | None:
        """Of a name that is declared once in the file, and with a value."""
        declarators = []
        for mention in re.finditer(rb"\b%b\b" % re.escape(name), self._source.text):
            node = self._root.descendant_for_byte_range(*mention.span())
            while node and node.parent and _declares(node.parent, node):
                node = node.parent
                if node.type == "init_declarator":
                    break
            if node and (node.type.endswith(("declaration", "declarator"))):
                declarators.append(node)
        return declarators[0] if [each.type for each in declarators] == ["init_declarator"] else None

    def site(self, arguments: Node) -> Site | None:
        values = _values(arguments)
        callee = self._callee(arguments)
        if not values or b"e" not in callee.lower():
            return None
        if (std := _STD_TYPE.fullmatch(callee)) and (b"std::" in std[0] or self._bare_names):
            dialect = (
                self._grammar(values[1]) if len(values) == 2 else ECMASCRIPT if len(values) == 1 else None
            )
            return Site(dialect, self._string(values[0])) if dialect else None
        if _RE2_TYPE.fullmatch(callee):
            has_options = len(values) > 1 and not self._text(values[1]).endswith((b"::Quiet", b"::Latin1"))
            return None if has_options else Site(RE2, self._string(values[0]))
        if (function := _RE2_FUNCTION.fullmatch(callee)) and len(values) > 1 + bool(function[1]):
            replacement = self._string(values[2]) if function[1] else None
            return (self._compiled(values[1]) or Site(RE2, self._string(values[1])))._replace(
                replacement=replacement
            )
        if callee in (b"std::regex_replace", b"regex_replace") and len(values) == 3:
            compiled = self._compiled(values[1])
            return compiled._replace(replacement=self._string(values[2])) if compiled else None
        return None

    def _callee(self, arguments: Node) -> bytes:
        """The function that is called, or the type that is built."""
        owner = arguments.parent
        if owner and owner.type in ("init_declarator", "function_declarator"):
            is_array = (each := owner.child_by_field_name("declarator")) and each.type != "identifier"
            owner = None if is_array else owner.parent
        named = owner and (owner.child_by_field_name("function") or owner.child_by_field_name("type"))
        return (
            self._text(named).replace(b" ", b"") if named and named.end_byte - named.start_byte < 100 else b""
        )

    def _compiled(self, node: Node) -> Site | None:
        """The site behind a regex object that is built in place, or declared once."""
        declarator = self._declarator(self._text(node)) if node.type == "identifier" else None
        arguments = (
            declarator.child_by_field_name("value") if declarator else node.child_by_field_name("arguments")
        )
        is_list = arguments and arguments.type in _ARGUMENTS
        return self.site(arguments) if arguments and is_list and len(_values(arguments)) == 1 else None

    def _grammar(self, flags: Node) -> Dialect | None:
        names = [_FLAG.fullmatch(flag.strip()) for flag in self._text(flags).split(b"|")]
        known = [name[1] for name in names if name]
        if len(known) < len(names):
            return None
        return STD_BASIC if b"basic" in known else STD_EXTENDED if b"extended" in known else ECMASCRIPT

    def _string(self, node: Node) -> Text:
        return Text(self._characters(node, 0), self._source.text)

    def _characters(self, node: Node, depth: int) -> list[Character]:
        text, start, end = self._source.text, node.start_byte, node.end_byte
        if node.type == "string_literal":
            inside = plain(text, text.index(b'"', start) + 1, end - 1, doubling_backslashes)
            return unescape(inside, _ESCAPE, _escape_value)
        if node.type == "raw_string_literal":
            opener = text.index(b"(", start) + 1
            return plain(text, opener, end - (opener - text.index(b'"', start)), _raw)
        is_sum = node.type == "binary_expression" and self._text(node.child_by_field_name("operator")) == b"+"
        if depth < MAX_NESTING and (
            is_sum or node.type in ("concatenated_string", "parenthesized_expression")
        ):
            return [each for part in _values(node) for each in self._characters(part, depth + 1)]
        is_name = node.type in ("identifier", "parameter_declaration") and self._text(node).isascii()
        if is_name and (constant := self._constant(self._text(node))):
            return (
                self._characters(constant, MAX_NESTING - 1) if depth < MAX_NESTING - 1 else [hole(start, end)]
            )
        return [hole(start, end)]

    def _constant(self, name: bytes) -> Node | None:
        declarator = self._declarator(name)
        if not declarator or not declarator.parent or not (value := declarator.child_by_field_name("value")):
            return None
        declaration = self._source.text[declarator.parent.start_byte : value.start_byte]
        assignments = re.findall(rb"\b%b\s*\+?=(?!=)" % name, self._source.text)
        return value if value.type in _STRINGS and b"const" in declaration and len(assignments) <= 1 else None

    def _text(self, node: Node | None) -> bytes:
        return text_of(self._source.text, node)


def _declares(parent: Node, child: Node) -> bool:
    return parent.type == "reference_declarator" or child in parent.children_by_field_name("declarator")


def _values(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]


def _raw(text: str) -> str | None:
    return text if text.isprintable() else None


def _escape_value(escape: re.Match[str]) -> str:
    body = escape[0][1:]
    if body.endswith("\n"):
        return ""
    if body[0] in "01234567" or len(body) > 1:
        code = int(body, 8) if body[0] in "01234567" else int(body[1:9], 16)
        return chr(code) if code < 0xD800 else "\ufffd"
    return CONTROLS.get(body, body)
