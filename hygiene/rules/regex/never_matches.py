"""A pattern that can never match: text after `$` or before `^`, `(P<name>`, or a quoted regex after `=~`.

The code behind it is dead, and nothing says so.

The fix adds the `?`, removes the quotes, or escapes the `$` of a price and the `^` of a power. It is unsafe:
the pattern starts to match.
"""

import re

from hygiene.core.finding import Edit
from hygiene.regex.dialects import CMAKE
from hygiene.regex.parsed_site import Faults, Regex
from hygiene.regex.tree import NOTHING, Node, Place, Type
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.py", 'import re\nre.compile(r"cost: $\\d+")\n', 'import re\nre.compile(r"cost: \\$\\d+")\n'),
    LookAlike("a.py", 'import re\nre.compile(r"(?:^|/)build$\\n")\n'),
)

_EVIDENT_REGEX = re.compile(
    r"^\^[\w\[(.\\/-]|[\w\])*+?]\$$|\[\^?\w-\w[^]]*\]|\[\[:\w+:\]\]|\w\.[*+]|\.[*+]\w|\\[dws][*+]"
    r"|\w\\\.\w"
)
_PLAINLY_TEXT = re.compile(r"(?:(?<![^ (=:])\$\(?|(?<=\w)\^)(?:\d|\\d|\[(?:0-9|1-9|\\d))|\$\{\w+\}")
_NEVER_ON_PURPOSE = re.compile(r"\A(?:\$[a-z]|(?:[a-z]|\\\.)\^)\Z|(?<!\\)\$[\w -]{0,40}\^(?:\)|\Z)")
_MAX_PASSED = 4
_NAMED = re.compile(r"\(P\??(<[A-Za-z_]\w*>)")
_SAFE_UNQUOTED = re.compile(r"(?:[][\w^.*+?|(){},:/=@%-]|\\[.+*]|\$(?=[|)]|$))+")


def inspect(regex: Regex) -> Faults:
    if regex.site.only_text:
        yield from _quoted(regex)
        return
    if _NEVER_ON_PURPOSE.search(regex.text):
        return
    has_names = any(extension.startswith("P") for extension in regex.dialect.extensions)
    for place in regex.places:
        node = place.node
        if node.type is Type.ASSERTION and node.value in "^$":
            step, side = (1, "follow the end") if node.value == "$" else (-1, "precede the start")
            may_close_a_group = place.neighbour(step).is_plain(")") and not regex.site.pattern.is_constant
            if _is_hemmed_in(regex, place, step) and not may_close_a_group:
                message = f"this can never match: no text can {side} anchor `{node.value}`"
                if node.value == "^" and place.position == 0 and regex.text.startswith("[", node.end):
                    yield regex.fault(node.start, node.end + 1, message, "[^")
                else:
                    is_text = _is_plainly_text(regex, node)
                    yield regex.fault(node.start, node.end, message, "\\" + node.value if is_text else None)
        elif node.is_plain("^") and _is_lost_anchor(place):
            message = f"this can never match: {regex.dialect.name} reads a `^` that is not first as text"
            yield regex.fault(node.start, node.end, message)
        elif has_names and node.atom.type is Type.GROUP and (named := _NAMED.match(regex.text, node.start)):
            yield regex.fault(*named.span(), f"`{named[0]}` asks for the text `{named[1]}`", f"(?P{named[1]}")


def _is_plainly_text(regex: Regex, anchor: Node) -> bool:
    """Where a host has variables, a `$` is as likely one that is misspelled or in the wrong quotes."""
    if anchor.value == "$" and (regex.site.in_shell or regex.site.subject or regex.dialect is CMAKE):
        return False
    return bool(_PLAINLY_TEXT.match(regex.text, anchor.start))


def _is_hemmed_in(regex: Regex, place: Place, step: int) -> bool:
    """Whether text must stand on the far side of an anchor: beside it, or beside the group that it bounds."""
    distance = step
    while _is_passable(beside := place.neighbour(distance)) and abs(distance) < _MAX_PASSED:
        distance += step
    if beside is not NOTHING or place.alternatives > 1 or not place.depth:
        return _needs_text(beside, step)
    outer = regex.place_of_group.get(id(place.siblings))
    return outer is not None and outer.node.is_plain_group and _is_hemmed_in(regex, outer, step)


def _is_passable(node: Node) -> bool:
    """Whether or not it matches, it puts no line break between an anchor and the next node."""
    if node.type is Type.ASSERTION:
        return node.value in "^$"
    return (
        node.type is Type.REPEAT and node.low == 0 and node.atom.is_character() and _needs_text(node.atom, 1)
    )


def _is_lost_anchor(place: Place) -> bool:
    """A caret before a word, with only blanks or a bare `(` before it. Against `x^2`, and `^ *^~~`."""
    if not place.neighbour(1).is_word_character or not 0 < place.position <= 3:
        return False
    before = [node.atom for node in place.siblings[: place.position]]
    if before[-1].is_plain("("):
        return len(before) == 1
    return before[0].value == "^" and len(before) > 1 and all(map(_is_blank, before[1:]))


def _is_blank(node: Node) -> bool:
    if node.type is Type.SET:
        return not node.value and all(map(_is_blank, node.children))
    return node.value in (("s", "space", "blank") if node.type is Type.CLASS else (" ", "\t"))


def _needs_text(node: Node, step: int) -> bool:
    """Whether the node must match something other than a line break on its side of the anchor."""
    if node.type is Type.REPEAT:
        return node.low > 0 and _needs_text(node.children[0], step)
    if node.is_plain_group:
        edge = 0 if step > 0 else -1
        return all(branch.children and _needs_text(branch.children[edge], step) for branch in node.children)
    if node.type is Type.SET:
        return (
            not node.value and bool(node.children) and all(_needs_text(each, step) for each in node.children)
        )
    if node.type is Type.RANGE:
        return node.children[0].value >= " "
    if node.type is Type.CLASS:
        return node.value in ("d", "w", "S", "digit", "alpha", "alnum")
    return node.is_character() and node.value not in "\r\n"


def _quoted(regex: Regex) -> Faults:
    if _EVIDENT_REGEX.search(regex.text):
        message = "bash matches a quoted right side of `=~` as plain text; remove the quotes"
        fault = regex.fault(0, len(regex.text), message)
        if _SAFE_UNQUOTED.fullmatch(regex.text) and not regex.tree.problems:
            fault = fault._replace(edits=(Edit(fault.start - 1, fault.end + 1, regex.text.encode()),))
        yield fault
