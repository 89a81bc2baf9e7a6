"""Brackets that make another set than was meant, for `regex-suspect-class`."""

import re

from hygiene.regex.parsed_site import Faults, Regex
from hygiene.regex.tree import Place

_PATTERN = re.compile(r"\((?:\.|\\[dwS])[*+]\??\)")
_INNER_SET = re.compile(r"(?<!\\)\[(?:0-9|a-[fz]|A-[FZ])[\w-]*\Z")
_DOUBLED_OPENER = re.compile(r"\[(?:0-9|a-[fz]|A-[FZ])[\w-]*")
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
    elif _PATTERN.fullmatch(inside):
        message = f"`{spelled}` is a set, which matches one character and no brackets"
        yield regex.fault(node.start, node.end, message, rf"\[{inside}\]")
    elif _INNER_SET.search(inside) and _is_closed_again(regex, place):
        yield regex.fault(node.start, node.end, f"sets do not nest, so this one is `{spelled}`")
    elif _DOUBLED_OPENER.fullmatch(inside) and place.node is not node and "]" not in regex.text[node.end :]:
        message = f"the second `[` of `{spelled}` is a member"
        yield regex.fault(node.start, node.end, message, inside + "]", minor=True)


def _is_closed_again(regex: Regex, place: Place) -> bool:
    """Against `[[a-z]--[aeiou]]`, where sets do nest."""
    is_operation = (
        _SET_OPERATION.match(regex.text, place.node.atom.end) or regex.inside(place.node.atom).count("[") > 1
    )
    return not is_operation and place.neighbour(1).atom.is_plain("]")
