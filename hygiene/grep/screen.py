"""What a text must hold for a pattern to match. Most files lack it, and need no engine."""

from itertools import groupby

from hygiene.grep.translate import descendants, translate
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
    if any(node.type is Type.REFERENCE for node in descendants(root)):
        return translate(root, within_lines=True)
    return "|".join(map(_quick_branch, root.children))


def _quick_branch(branch: Node) -> str:
    nodes = [node for node in branch.children if node.type is not Type.ASSERTION or node.value in "^$"]
    for _ in ("end", "start"):  # further turns there only slow a search: `a+b*` is found where `a` is
        while nodes and nodes[-1].type is Type.REPEAT and not nodes[-1].low:
            nodes.pop()
        if nodes and nodes[-1].type is Type.REPEAT:
            nodes[-1] = nodes[-1]._replace(high=nodes[-1].low)
        nodes.reverse()
    pattern = translate(branch._replace(children=nodes), within_lines=True)
    if len(nodes) == 2 and nodes[1].type is Type.ASSERTION and nodes[1].value == "$":
        return f"(?m:$)(?<={pattern})"  # as in `[[:blank:]]$`: lines are fewer than blanks
    return pattern
