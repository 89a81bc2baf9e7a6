"""Brackets that make another set than was meant, for `regex-suspect-class`."""

import re

from hygiene.regex.parsed_site import Faults, Regex
from hygiene.regex.tree import HOLE, Node, Place, Type

_PATTERN = re.compile(r"\((?:\.|\\[dwS])[*+]\??\)")
_INNER_SET = re.compile(r"(?<!\\)\[(?:0-9|a-[fz]|A-[FZ])[\w-]*\Z")
_DOUBLED_OPENER = re.compile(r"\[(?:0-9|a-[fz]|A-[FZ])[\w-]*")
_GLOB_NEGATION = re.compile(r"!(?:0-9|a-z|A-Z)+")
_RANGES_AS_TEXT = re.compile(r"(?:0-9|a-[fz]|A-[FZ])[^][()|]{0,6}\Z")
_SET_OPERATION = re.compile(r"--|&&|\|\||~~|\[")
_MEMBER = r"(?:\\.|\w-\w|[^^\\])"
_CARETS = re.compile(rf"""{_MEMBER}(?:\^{_MEMBER}){{2,}}|(?:\\?["']\^\\?["']|\\[rns]\^\\[rns])""")


def stray_brackets(regex: Regex, place: Place) -> Faults:
    node = place.node.atom
    inside, spelled = regex.inside(node), regex.source_of(node.start, node.end)
    if node.value:
        if _CARETS.fullmatch(inside):
            members = "".join(re.findall(rf"({_MEMBER})\^?", inside))
            message = f"in `{spelled}` only the first `^` negates, and the others are members"
            yield regex.fault(node.start, node.end, message, None if "-" in members else f"[^{members}]")
        elif _DOUBLED_OPENER.fullmatch(inside) and _is_closed_again(regex, place):
            yield regex.fault(node.start, node.end, f"sets do not nest, so this one is `{spelled}`")
    elif _PATTERN.fullmatch(inside):
        message = f"`{spelled}` is a set, which matches one character and no brackets"
        yield regex.fault(node.start, node.end, message, rf"\[{inside}\]")
    elif _INNER_SET.search(inside) and _is_closed_again(regex, place):
        yield regex.fault(node.start, node.end, f"sets do not nest, so this one is `{spelled}`")
    elif _GLOB_NEGATION.fullmatch(inside):
        message = f"in `{spelled}` the `!` is a member, and negates nothing"
        yield regex.fault(node.start, node.end, message, f"[^{inside[1:]}]")
    elif _DOUBLED_OPENER.fullmatch(inside) and place.node is not node and "]" not in regex.text[node.end :]:
        message = f"the second `[` of `{spelled}` is a member"
        yield regex.fault(node.start, node.end, message, inside + "]", minor=True)


def lone_closers(regex: Regex) -> Faults:
    """A `]` that is text, because its set ended early or never began."""
    for place in regex.places:
        node, before = place.node, place.neighbour(-1)
        if not node.atom.is_plain("]"):
            continue
        is_run = node.value in ("*", "+") or node.value.startswith("{")
        if before.type is Type.SET and (is_run or _hides_its_closer(regex, before)):
            spelled = regex.source_of(before.start, before.end)
            message = f"in {regex.dialect.name} this set is `{spelled}`, and the `]` after it is text"
            yield regex.fault(before.start, node.end, message)
        elif is_run and _follows_ranges(regex, node):
            yield regex.fault(node.start, node.end, "no `[` opens a set for this `]`, so it is text")


def _follows_ranges(regex: Regex, closer: Node) -> bool:
    """A placeholder before them may open the set."""
    found = _RANGES_AS_TEXT.search(regex.text, max(closer.start - 30, 0), closer.start)
    return found is not None and regex.text.find(HOLE, 0, 1) < 0 and regex.text[found.start() - 1] != HOLE


def _hides_its_closer(regex: Regex, node: Node) -> bool:
    """`[^\\]]`, where a backslash is an ordinary member."""
    inside = regex.inside(node)
    return not regex.dialect.escapes_in_sets and inside.endswith("\\") and not inside.endswith("\\\\")


def _is_closed_again(regex: Regex, place: Place) -> bool:
    """Against `[[a-z]--[aeiou]]`, where sets do nest."""
    is_operation = (
        _SET_OPERATION.match(regex.text, place.node.atom.end) or regex.inside(place.node.atom).count("[") > 1
    )
    return not is_operation and place.neighbour(1).atom.is_plain("]")
