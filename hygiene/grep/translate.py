"""Spells a parsed POSIX pattern for the `regex` package."""

from collections.abc import Iterator

from hygiene.core.errors import HygieneError
from hygiene.regex.tree import NOTHING, Node, Type

_MAX_EXPANDED_SIZE = 200_000
ONE_CHARACTER = (Type.CHARACTER, Type.ANY, Type.SET, Type.CLASS)
_SPACES = "\u1680\u2000-\u2006\u2008-\u200a\u205f\u3000"  # glibc leaves the no-break spaces out
_SPACE = f"\\t-\\r \u2028\u2029{_SPACES}"
_ALNUM = r"\p{Alphabetic}\p{Nd}"
_UNPRINTABLE = "\\p{Cc}\\p{Cn}\\p{Cs}\u2028\u2029"
_CLASSES = {
    "blank": f"\\t {_SPACES}",
    "space": _SPACE,
    "digit": "0-9",
    "xdigit": "0-9A-Fa-f",
    "cntrl": "\\x00-\\x1f\\x7f-\\x9f\u2028\u2029",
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
# At a word boundary, glibc reads a byte that is no character as Latin-1.
_WORD = f"[{_ALNUM}_\\udcaa\\udcb5\\udcba\\udcc0-\\udcd6\\udcd8-\\udcf6\\udcf8-\\udcff]"
_WORD_START, _WORD_END = f"(?<!{_WORD})(?={_WORD})", f"(?<={_WORD})(?!{_WORD})"
_LINE_ANCHORS = {r"\A": "(?m:^)", r"\Z": "(?m:$)"}
_ASSERTIONS = {
    "^": r"\A",
    "$": r"\Z",
    "`": r"\A",
    "'": r"\Z",
    "line ^": "(?m:^)",
    "line $": "(?m:$)",
    "<": _WORD_START,
    ">": _WORD_END,
    "b": f"{_WORD_START}|{_WORD_END}",
    "B": f"(?!{_WORD_START}|{_WORD_END})",
}


def descendants(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        yield (node := pending.pop())
        pending += node.children


def without_case_classes(pattern: str, root: Node) -> str:
    """Where case is ignored, glibc takes `[:upper:]` and `[:lower:]` for any letter."""
    for node in descendants(root):
        if node.type is Type.CLASS and node.value in ("upper", "lower"):
            pattern = f"{pattern[: node.start]}[:alpha:]{pattern[node.end :]}"
    return pattern


def require_bounded_size(pattern: str, root: Node) -> None:
    """The engine compiles a pattern with its counts written out."""

    def size(node: Node) -> int:
        return (1 + sum(map(size, node.children))) * max(node.low, 1)

    if size(root) > _MAX_EXPANDED_SIZE:
        raise HygieneError(
            f"bad pattern `{pattern}`: its counts multiply to more than {_MAX_EXPANDED_SIZE:,}"
        )


def with_line_anchors(node: Node) -> Node:
    """For a search of a whole file, in which `^` and `$` hold at the ends of every line."""
    if node.type is Type.ASSERTION and node.value in "^$":
        return node._replace(value=f"line {node.value}")
    return node._replace(children=[with_line_anchors(child) for child in node.children])


def translate(node: Node, within_lines: bool = False) -> str:
    """`within_lines` is for a search of a whole file that finds what a search of each line would."""
    if node.type in (Type.BRANCH, Type.GROUP, Type.REPEAT):
        parts = [translate(child, within_lines) for child in node.children]
        if node.type is Type.REPEAT:
            return (
                parts[0]
                if node.low == node.high == 1
                else f"(?:{parts[0]}){{{node.low},{'' if node.high is None else node.high}}}"
            )
        if node.type is Type.BRANCH:
            return "".join(parts)
        if len(parts) > 1 and all(map(_is_one_character, node.children)):
            return f"({node.value}[{''.join(parts)}])"  # as choices, those of `(.|\n)*` would multiply
        return f"({node.value}{'|'.join(parts)})"
    if node.type is Type.ASSERTION:
        spelled = _ASSERTIONS[node.value]
        return f"(?:{_LINE_ANCHORS.get(spelled, spelled) if within_lines else spelled})"
    if node.type is Type.REFERENCE:
        return f"(?:\\g<{node.value}>)"
    if node.type is Type.CHARACTER:
        return _member(node)
    newline = r"\n" if within_lines else ""
    if node.type is Type.ANY:
        return f"[^{_UNDECODED}{newline}]"
    members = node.children if node.type is Type.SET else [node]
    inside = "".join(map(_member, members))
    if node.value in ("^", "S", "W"):
        return f"[^{inside}{_UNDECODED}{newline}]"
    return f"[[{inside}]--{newline}]" if within_lines and any(map(_holds_newline, members)) else f"[{inside}]"


def translate_whole(root: Node) -> str:
    """A match of `x+y` starts where a run of `x` does. To try inside it too takes quadratic time."""
    branches = []
    for branch in root.children:
        first = branch.children[0] if branch.children else NOTHING
        is_run = first.type is Type.REPEAT and first.high is None and _is_one_character(first)
        start = f"(?:\\G|(?<!{translate(first.children[0])}))" if is_run else ""
        branches.append(start + translate(branch))
    return "|".join(branches)


def _is_one_character(parent: Node) -> bool:
    return len(parent.children) == 1 and parent.children[0].type in ONE_CHARACTER


def _holds_newline(node: Node) -> bool:
    if node.type is Type.RANGE:
        return node.children[0].value <= "\n"
    return node.value in ("\n", "s", "space", "cntrl")


def _member(node: Node) -> str:
    if node.type is Type.RANGE:
        return "-".join(map(_member, node.children))
    if node.type is Type.CHARACTER:
        return f"\\U{ord(node.value):08x}"
    return _CLASSES[_SHORTHANDS.get(node.value.lower(), node.value)]
