"""What a text must hold for a pattern to match. Most files lack it, and need no engine."""

import re
from itertools import groupby

from hygiene.grep.translate import ONE_CHARACTER, descendants, translate
from hygiene.regex.tree import Node, Type

_MAX_NEEDLES = 12


def needles(group: Node) -> list[bytes]:
    """Every match holds one of these. An empty one says nothing."""
    found = [needle for branch in group.children for needle in _needles_of_branch(branch)]
    return found if len(found) <= _MAX_NEEDLES and all(found) else [b""]


def _needles_of_branch(branch: Node) -> list[bytes]:
    choices = [[b""]]
    for is_text, run in groupby(branch.children, key=_is_text):
        if is_text:
            choices.append(["".join(node.value for node in run).encode()])
        else:
            choices += [needles(node) for node in run if node.is_plain_group]
    return max(choices, key=lambda choice: min(map(len, choice)) / len(choice))


def _is_text(node: Node) -> bool:
    return node.is_character() and (" " <= node.value <= "~" or node.value == "\t")


def screen_pattern(root: Node) -> str:
    """For the `regex` package: is found in every line of a file that matches, and maybe in more."""
    if not any(node.type is Type.REFERENCE for node in descendants(root)):
        root = root._replace(children=[each._replace(children=_loosened(each)) for each in root.children])
    return translate(root, within_lines=True)


def line_end_screen(root: Node, flags: str) -> re.Pattern[bytes] | None:
    """For a pattern such as `[[:blank:]]+$`: finds the newline of every line that matches, and maybe of more.

    It takes a third of the time of `screen_pattern`, and a run of a SPACES entry is little else.
    """
    import regex

    nodes = _loosened(root.children[0]) if len(root.children) == 1 else []
    if (
        len(nodes) != 2
        or nodes[0].type not in ONE_CHARACTER
        or (nodes[1].type, nodes[1].value) != (Type.ASSERTION, "$")
    ):
        return None
    in_ascii = "".join(regex.findall(flags + translate(nodes[0]), bytes(range(128)).decode()))
    return re.compile(rb"\n(?<=[%b\x80-\xff]\n)" % re.escape(in_ascii.encode()))


def _loosened(branch: Node) -> list[Node]:
    """Without word boundaries, and further turns at its ends: `a+b*` is found wherever `a` is."""
    nodes = [node for node in branch.children if node.type is not Type.ASSERTION or node.value in "^$"]
    for _ in ("end", "start"):
        while nodes and nodes[-1].type is Type.REPEAT and not nodes[-1].low:
            nodes.pop()
        if nodes and (last := nodes[-1]).type is Type.REPEAT:
            nodes[-1] = last.children[0] if last.low == 1 else last._replace(high=last.low)
        nodes.reverse()
    return nodes
