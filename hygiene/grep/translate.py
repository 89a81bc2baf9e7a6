"""Spells a parsed POSIX pattern for RE2 or for the `regex` package."""

from collections.abc import Iterator
from enum import Enum, auto

from hygiene.core.errors import HygieneError
from hygiene.regex.tree import Node, Type


class Target(Enum):
    SCREEN = auto()  # RE2, on a whole file: finds every line that could match, and maybe more
    LINEAR = auto()  # RE2: exact, unless `needs_backtracking`, or `is_locale_bound` and the text is not ASCII
    BACKTRACKING = auto()  # `regex`: always exact


_MAX_EXPANDED_SIZE = 200_000
_SPACES = "\u1680\u2000-\u2006\u2008-\u200a\u205f\u3000"  # glibc leaves the no-break spaces out
_SPACE = f"\\t-\\r \u2028\u2029{_SPACES}"
_ALNUM = r"\p{Alphabetic}\p{Nd}"
_UNPRINTABLE = "\\p{Cc}\\p{Cn}\\p{Cs}\u2028\u2029"
_UNIVERSAL = {
    "blank": f"\\t {_SPACES}",
    "space": _SPACE,
    "digit": "0-9",
    "xdigit": "0-9A-Fa-f",
    "cntrl": "\\x00-\\x1f\\x7f-\\x9f\u2028\u2029",
}
_BY_LOCALE = {
    "alnum": _ALNUM,
    "word": _ALNUM + "_",
    "alpha": f"[[{_ALNUM}]--[0-9]]",
    "upper": r"\p{Uppercase}\p{Lt}",
    "lower": r"\p{Lowercase}",
    "print": f"[^{_UNPRINTABLE}]",
    "graph": f"[^{_UNPRINTABLE}{_SPACE}]",
    "punct": f"[^{_UNPRINTABLE}{_SPACE}{_ALNUM}]",
}
_SHORTHANDS = {"s": "space", "w": "word"}
_UNDECODED = "\\udc80-\\udcff"  # as in GNU grep, only a literal matches a byte that is no character
_NOT_ASCII = r"[^\x00-\x7f]"
# At a word boundary, glibc reads a byte that is no character as Latin-1.
_WORD = f"[{_ALNUM}_\\udcaa\\udcb5\\udcba\\udcc0-\\udcd6\\udcd8-\\udcf6\\udcf8-\\udcff]"
_WORD_START, _WORD_END = f"(?<!{_WORD})(?={_WORD})", f"(?<={_WORD})(?!{_WORD})"
_LINE_ANCHORS = {"line ^": "(?m:^)", "line $": "(?m:$)"}
_ASSERTIONS = {
    Target.SCREEN: {"^": "(?m:^)", "$": "(?m:$)", "`": "(?m:^)", "'": "(?m:$)"},
    Target.LINEAR: {"^": r"\A", "$": r"\z", "`": r"\A", "'": r"\z", "b": r"\b", "B": r"\B"},
    Target.BACKTRACKING: {
        "^": r"\A",
        "$": r"\Z",
        "`": r"\A",
        "'": r"\Z",
        "<": _WORD_START,
        ">": _WORD_END,
        "b": f"{_WORD_START}|{_WORD_END}",
        "B": f"(?!{_WORD_START}|{_WORD_END})",
    },
}


def descendants(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        yield (node := pending.pop())
        pending += node.children


def needs_backtracking(root: Node) -> bool:
    return any(
        node.type is Type.REFERENCE or (node.type is Type.ASSERTION and node.value in "<>") or _is_byte(node)
        for node in descendants(root)
    )


def is_locale_bound(root: Node) -> bool:
    return any(
        _is_bound_class(node) or (node.type is Type.ASSERTION and node.value in "bB")
        for node in descendants(root)
    )


def without_case_classes(pattern: str, root: Node) -> str:
    """Where case is ignored, glibc takes `[:upper:]` and `[:lower:]` for any letter."""
    for node in descendants(root):
        if node.type is Type.CLASS and node.value in ("upper", "lower"):
            pattern = f"{pattern[: node.start]}[:alpha:]{pattern[node.end :]}"
    return pattern


def require_bounded_size(pattern: str, root: Node, *, writes_out_optional: bool = True) -> None:
    """An engine compiles a pattern with its counts written out. RE2 does so with the optional turns too."""

    def size(node: Node) -> int:
        turns = node.high if writes_out_optional and node.high else node.low
        return (1 + sum(map(size, node.children))) * max(turns, 1)

    if size(root) > _MAX_EXPANDED_SIZE:
        raise HygieneError(
            f"bad pattern `{pattern}`: its counts multiply to more than {_MAX_EXPANDED_SIZE:,}"
        )


def with_line_anchors(node: Node) -> Node:
    """For a search of a whole file, in which `^` and `$` hold at the ends of every line."""
    if node.type is Type.ASSERTION and node.value in "^$":
        return node._replace(value=f"line {node.value}")
    return node._replace(children=[with_line_anchors(child) for child in node.children])


def translate(node: Node, target: Target) -> str:
    if node.type is Type.BRANCH:
        return "".join([translate(child, target) for child in node.children])
    if node.type is Type.GROUP:
        return f"({node.value}{'|'.join([translate(child, target) for child in node.children])})"
    if node.type is Type.REPEAT:
        high = "" if node.high is None else node.high
        return f"(?:{translate(node.children[0], target)}){{{node.low},{high}}}"
    if node.type is Type.ASSERTION:
        return _LINE_ANCHORS.get(node.value) or f"(?:{_ASSERTIONS[target].get(node.value, '')})"
    if target is Target.SCREEN and (node.type is Type.REFERENCE or _is_byte(node)):
        return r"\C*"
    if node.type is Type.REFERENCE:
        return f"(?:\\g<{node.value}>)"
    if node.type is Type.CHARACTER:
        return _character(node.value, target)
    if node.type is Type.ANY:
        return f"[^{_UNDECODED}]" if target is Target.BACKTRACKING else "(?s:.)"
    members = node.children if node.type is Type.SET else [node]
    negated = node.value == "^" or node.value in ("S", "W")
    inside = "".join(_member(member, target) for member in members)
    spelled = f"[^{inside}{_UNDECODED * (target is Target.BACKTRACKING)}]" if negated else f"[{inside}]"
    widened = target is Target.SCREEN and any(map(_is_bound_class, members))
    return f"(?:{spelled}|{_NOT_ASCII})" if widened else spelled


def _class_name(node: Node) -> str:
    return _SHORTHANDS.get(node.value.lower(), node.value)


def _is_bound_class(node: Node) -> bool:
    return node.type is Type.CLASS and _class_name(node) in _BY_LOCALE


def _is_byte(node: Node) -> bool:
    return any(each.is_character() and "\ud800" <= each.value <= "\udfff" for each in _leaves(node))


def _leaves(node: Node) -> Iterator[Node]:
    return descendants(node) if node.type is Type.SET else iter([node])


def _member(node: Node, target: Target) -> str:
    if node.type is Type.RANGE:
        return "-".join(_character(end.value, target) for end in node.children)
    if node.type is Type.CHARACTER:
        return _character(node.value, target)
    name = _class_name(node)
    return _UNIVERSAL.get(name) or (_BY_LOCALE[name] if target is Target.BACKTRACKING else f"[:{name}:]")


def _character(character: str, target: Target) -> str:
    return f"\\U{ord(character):08x}" if target is Target.BACKTRACKING else f"\\x{{{ord(character):x}}}"
