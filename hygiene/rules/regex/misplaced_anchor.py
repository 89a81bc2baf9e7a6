"""An anchor or a lookaround where it cannot do its job: `\\b--force`, `\\</a>`, `end(^|\\s)` or `(?!<\\\\)"`.

`\\b` beside a sign asks for a letter on its other side, so `\\b--force` misses the option after a space. In
grep and sed, `\\<` and `\\>` are the edges of a word, and no brackets. A `^` never follows text. `(?!<` and
`(?!=` look ahead for a `<` or a `=`, and are reported where other text must stand.

The fix, where there is one, writes what was meant. It is unsafe: the pattern then matches other text.
"""

import re

from hygiene.regex.parsed_site import Fault, Faults, Regex
from hygiene.regex.tree import HOLE, NOTHING, Node, Place, Type
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.sh", "sed 's/-\\>/./' log\n", "sed 's/->/./' log\n"),
    Example("a.py", 'import re\nre.split(r"(?!<\\\\),", s)\n', 'import re\nre.split(r"(?<!\\\\),", s)\n'),
    LookAlike("a.py", 'import re\nre.split(r"\\b-based|=(?!=)|(?!<br)<", s)\n'),
)

_SIGN_THEN_WORD = re.compile(r"(?:--|\\-\\-|\\\$|#|-(?=[A-Z]))(?:\w|\\[wd]|\[\w-|\((?:\\[wd]|\[\w-))")
_WORD_THEN_SIGN = re.compile(r"(?:[cC](?:\\\+\\\+|#)|(?:\\d[+*]?|\d)\)?%|\\\(\\\))\Z")
_MEANT = {"?!<": "(?<!", "?=<": "(?<=", "?!=": "(?!"}


def inspect(regex: Regex) -> Faults:
    for place in regex.places:
        node, fault = place.node, None
        if node.type is Type.GROUP and node.value in ("?!", "?="):
            fault = _misspelled_lookaround(regex, place)
        elif node.type is Type.ASSERTION and node.value == "b":
            fault = _boundary_at_a_sign(regex, place)
        elif node.type is Type.ASSERTION and node.value in "<>":
            fault = _edge_of_no_word(regex, place)
        elif node.type is Type.ASSERTION and node.value in "^$":
            fault = _dead_alternative(regex, place)
        if fault:
            yield fault


def _boundary_at_a_sign(regex: Regex, place: Place) -> Fault | None:
    """Only at an end of the pattern. `\\b-based` and `\\b\\.txt` may well be meant to follow a word."""
    node, text = place.node, regex.text
    if _beside(regex, place, -1) is NOTHING and _SIGN_THEN_WORD.match(text, node.end):
        side, meant = "before", r"(?<!\w)"
    elif _beside(regex, place, 1) is NOTHING and _WORD_THEN_SIGN.search(
        text, max(node.start - 9, 0), node.start
    ):
        side, meant = "after", r"(?!\w)"
    else:
        return None
    message = f"this `\\b` asks for a letter or digit {side} the sign"
    has_lookarounds = "<[=!]" in regex.dialect.extensions
    return regex.fault(node.start, node.end, message, meant if has_lookarounds else None)


def _edge_of_no_word(regex: Regex, place: Place) -> Fault | None:
    node = place.node
    inner = place.neighbour(1 if node.value == "<" else -1)
    if not inner.is_character("/!?=-\"'"):
        return None
    message = f"`\\{node.value}` is the edge of a word, so it never matches beside `{inner.value}`"
    return regex.fault(node.start, node.end, message, node.value)


def _dead_alternative(regex: Regex, place: Place) -> Fault | None:
    """`word(^|\\s)`, where the group before the word was copied."""
    if len(place.siblings) > 1 or place.alternatives == 1 or not place.depth:
        return None
    node = place.node
    step, meant = (-1, "$") if node.value == "^" else (1, "^")
    inner = _beside(regex, place, step)
    is_text = inner.is_word_character or (inner.value == HOLE and regex.text.count(node.value + "|") == 2)
    if not is_text or _beside(regex, place, -step) is not NOTHING:
        return None
    side = "after" if node.value == "^" else "before"
    return regex.fault(node.start, node.end, f"`{node.value}` never matches {side} text", meant)


def _misspelled_lookaround(regex: Regex, place: Place) -> Fault | None:
    group = place.node
    opener = regex.text[group.start + 1 : group.start + 4]
    if opener not in _MEANT or len(group.children) > 1 or len(group.children[0].children) < 2:
        return None
    sign, after = opener[-1], _beside(regex, place, 1)
    if not group.children[0].children[0].is_plain() or not _is_other_text(after, sign):
        return None
    message = f"`({opener}` looks ahead for a `{sign}`, where other text must stand"
    return regex.fault(group.start, group.start + 4, message, _MEANT[opener] if sign == "<" else None)


def _is_other_text(node: Node, sign: str) -> bool:
    if node.type is Type.REPEAT:
        return node.low > 0 and _is_other_text(node.children[0], sign)
    if node.is_plain_group:
        return all(branch.children and _is_other_text(branch.children[0], sign) for branch in node.children)
    return (
        node.value in ("d", "w", "s")
        if node.type is Type.CLASS
        else node.is_character() and node.value != sign
    )


def _beside(regex: Regex, place: Place, step: int) -> Node:
    """The neighbour, if need be that of a plain group which the node bounds."""
    while place.neighbour(step) is NOTHING and (outer := regex.place_of_group.get(id(place.siblings))):
        if not outer.node.is_plain_group:
            return outer.node
        place = outer
    return place.neighbour(step)
