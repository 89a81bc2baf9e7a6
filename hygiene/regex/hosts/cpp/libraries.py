"""C++: `std::regex`, Boost.Regex, RE2 and Qt."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from tree_sitter import Node

from hygiene.languages.parsers.tree_sitter import walk
from hygiene.languages.regions import Kind
from hygiene.languages.source import Source
from hygiene.regex.dialects import ECMASCRIPT, PCRE, PERL, RE2, STD_BASIC, STD_EXTENDED, WORKS, Dialect
from hygiene.regex.hosts.cpp.values import Values, operands
from hygiene.regex.hosts.parsed import syntax_tree, text_of
from hygiene.regex.site import Site

_MENTION = re.compile(rb"regex|RE2|QReg")
_MEMBER = re.compile(rb"(?<![\w:])((?:\w*+::)?(?:w?regex|RE2))[ \t]++(?:const[ \t]++)?(\w++)[ \t]*+;")
_USING_STD = re.compile(rb"using (?:namespace std|std::regex);")
_STD_TYPE = re.compile(
    rb"(?:::)?(std::)?(?:w?regex|basic_regex<\w+>)|std::make_(?:unique|shared)<std::w?regex>"
)
_STD_FUNCTION = re.compile(rb"(?:std::)?regex_(match|search|replace)")
_RE2_TYPE = re.compile(rb"(?:::)?(?:re2::)?(?:Lazy)?RE2|std::make_(?:unique|shared)<(?:re2::)?RE2>")
_RE2_FUNCTION = re.compile(
    rb"(?:::)?(?:re2::)?RE2::(?:(?:FullMatch|PartialMatch|Consume|FindAndConsume)N?|((?:Global)?Replace|Extract))"
)
_FLAG = re.compile(
    rb"(?:(?:std::)?\w*regex\w*::)?(ECMAScript|basic|extended|icase|nosubs|optimize|collate|multiline)"
)
_EXPECTS_ERROR = re.compile(rb"THROW|regex_error|EXPECT_FALSE|ASSERT_FALSE|!\w+\.ok\(\)")
# The grammar takes `RE2 a(b);` for the declaration of a function.
_ARGUMENTS = ("argument_list", "initializer_list", "parameter_list")
_STATEMENTS = (
    *("declaration", "field_declaration", "field_initializer"),
    *("call_expression", "new_expression", "compound_literal_expression"),
)
_BOOST = PERL._replace(name="Boost.Regex")
_QT_TYPES = {
    b"QRegularExpression": PCRE._replace(name="Qt"),
    b"QRegExp": PERL._replace(name="Qt", backward_range=WORKS),
}
_QT_OTHER_SYNTAX = re.compile(rb"QRegExp::(?:Wildcard|FixedString|W3C)|setPatternSyntax")


def sites(source: Source, judged: set[int]) -> Iterator[Site]:
    text, regions = source.text, source.regions  # the scanner refuses nesting that would hurt the parser
    root = syntax_tree(source, "cpp", text)
    if not root:
        return
    values = Values(text, root, judged)
    reader = _Reader(text, values)
    for node in _near(root, reader.mentions()):
        is_call = node.type in _ARGUMENTS and not node.has_error
        if is_call and regions.at(node.start_byte) is Kind.CODE and (site := reader.site(node)):
            # The statement, and the start of what follows it: a `catch`, or a check of `ok()`.
            line = text[max(node.start_byte - 200, 0) : node.start_byte].rpartition(b"\n")[2]
            around = line + text[node.start_byte : node.end_byte + 120]
            yield site._replace(expects_error=bool(_EXPECTS_ERROR.search(around)))


def _near(root: Node, offsets: list[int]) -> Iterator[Node]:
    """The nodes of each statement that holds one of the offsets."""
    pending = [root]
    while pending:
        node = pending.pop()
        if bisect_left(offsets, node.start_byte) == bisect_left(offsets, node.end_byte):
            continue
        if node.type in _STATEMENTS:
            yield from walk(node)
        else:
            pending += reversed(node.children)


class _Reader:
    def __init__(self, text: bytes, values: Values) -> None:
        self._text, self._values = text, values
        self._bare_names = b"boost" not in text and bool(_USING_STD.search(text))
        self._has_other_qt_syntax = b"QRegExp" in text and bool(_QT_OTHER_SYNTAX.search(text))
        self._may_be_verbose = b"ExtendedPatternSyntax" in text
        self._member_types: dict[bytes, bytes] = {
            name: type_name for type_name, name in _MEMBER.findall(text)
        }

    def mentions(self) -> list[int]:
        """Of the libraries, and of the members that have one of their types."""
        found = [each.start() for each in _MENTION.finditer(self._text)]
        if self._member_types:
            found += (
                each.start() for each in re.finditer(rb"\w++", self._text) if each[0] in self._member_types
            )
        return sorted(found)

    def site(self, arguments: Node) -> Site | None:
        values, callee = operands(arguments), self._callee(arguments)
        if function := _RE2_FUNCTION.fullmatch(callee):
            return self._re2_use(callee, values, replaces=bool(function[1]))
        if function := _STD_FUNCTION.fullmatch(callee):
            return self._std_use(function[1], values)
        return self._built(callee, values)

    def _built(self, type_name: bytes, values: list[Node]) -> Site | None:
        if type_name in _QT_TYPES and values:
            return self._qt(type_name, values[0])
        dialect = None
        if (std := _STD_TYPE.fullmatch(type_name)) and (b"std::" in std[0] or self._bare_names):
            dialect = self._grammar(values[1:])
        elif _RE2_TYPE.fullmatch(type_name):
            is_usual = all(
                text_of(self._text, each).endswith((b"::Quiet", b"::Latin1")) for each in values[1:]
            )
            dialect = RE2 if is_usual else None
        elif type_name == b"boost::regex" and len(values) == 1:
            dialect = _BOOST
        return Site(dialect, self._values.string(values[0])) if dialect and values else None

    def _qt(self, type_name: bytes, pattern: Node) -> Site | None:
        """A method can change the options later, so the whole file tells which are possible."""
        if type_name == b"QRegExp" and self._has_other_qt_syntax:
            return None
        verbose = None if self._may_be_verbose else False
        return Site(_QT_TYPES[type_name], self._values.string(pattern), verbose=verbose)

    def _re2_use(self, function: bytes, values: list[Node], replaces: bool) -> Site | None:
        if len(values) < (3 if replaces else 2):
            return None
        site = self._compiled(values[1]) or Site(RE2, self._values.string(values[1]))
        return site._replace(
            replacement=self._values.string(values[2]) if replaces else None,
            extent_matters=len(values) > 2 or b"Consume" in function,
            whole=b"FullMatch" in function,
        )

    def _std_use(self, function: bytes, values: list[Node]) -> Site | None:
        if function == b"replace":
            site = self._compiled(values[1]) if len(values) == 3 else None
            return site and site._replace(replacement=self._values.string(values[2]), whole=False)
        site = self._compiled(values[-1]) if values else None
        return site and site._replace(extent_matters=len(values) > 2, whole=function == b"match")

    def _callee(self, arguments: Node) -> bytes:
        """The function that is called, or the type that is built."""
        owner = arguments.parent
        if owner and owner.type == "field_initializer":
            return self._member_types.get(text_of(self._text, owner.children[0]), b"")
        if owner and owner.type in ("init_declarator", "function_declarator"):
            is_array = (each := owner.child_by_field_name("declarator")) and each.type != "identifier"
            owner = None if is_array else owner.parent
        named = owner and (owner.child_by_field_name("function") or owner.child_by_field_name("type"))
        is_short = named and named.end_byte - named.start_byte < 100
        return text_of(self._text, named).replace(b" ", b"") if is_short else b""

    def _compiled(self, node: Node) -> Site | None:
        """The site behind a regex object that is built in place, or declared once."""
        declarator = self._values.declarator(text_of(self._text, node)) if node.type == "identifier" else None
        arguments = (
            declarator.child_by_field_name("value") if declarator else node.child_by_field_name("arguments")
        )
        if not arguments or arguments.type not in _ARGUMENTS:
            return None
        return self._built(self._callee(arguments), operands(arguments))

    def _grammar(self, flags: list[Node]) -> Dialect | None:
        if len(flags) != 1:
            return None if flags else ECMASCRIPT
        names = [_FLAG.fullmatch(flag.strip()) for flag in text_of(self._text, flags[0]).split(b"|")]
        known = [name[1] for name in names if name]
        if len(known) < len(names):
            return None
        if b"basic" in known:
            return STD_BASIC
        return STD_EXTENDED if b"extended" in known else ECMASCRIPT
