"""Quantifiers that the dialect reads as text, for `regex-wrong-dialect`."""

import re
from collections.abc import Iterator

from hygiene.regex.dialects import GREP_EXTENDED, SED_EXTENDED
from hygiene.regex.parsed_site import Faults, Regex
from hygiene.regex.repeats import COUNT
from hygiene.regex.tree import HOLE, NOTHING, Node, Place, Type

_ESCAPED_COUNT = re.compile(r"\\\{(\d+(?:,\d*)?)\\\}")
_REPEATABLE = (Type.SET, Type.ANY, Type.CLASS, Type.GROUP)


def literal_quantifier(regex: Regex, place: Place) -> Faults:
    """In a dialect that is not basic."""
    node, before, dialect = place.node.atom, place.neighbour(-1), regex.dialect
    count = COUNT.match(regex.text, node.start)
    if node.is_escaped("{"):
        escaped = _ESCAPED_COUNT.match(regex.text, node.start)
        if escaped and dialect.intervals and before.type in (Type.SET, Type.CLASS):
            message = f"{dialect.name} reads `{escaped[0]}` as text"
            yield regex.fault(*escaped.span(), message, f"{{{escaped[1]}}}")
    elif node.is_escaped("+") and place.node is node and _is_basic_habit(regex, place):
        yield regex.fault(node.start, node.end, f"{dialect.name} reads `\\+` as a plus sign", "+")
    elif count and not dialect.intervals and _has_something_to_repeat(regex, place):
        yield regex.fault(*count.span(), f"{dialect.name} has no counts, and reads `{count[0]}` as text")


def bare_quantifiers(regex: Regex) -> Iterator[int]:
    """In a basic regex: where each `+`, `?` and brace stands that was meant as in an extended one."""
    for place in regex.places:
        node = place.node.atom
        if not node.is_plain("{+?") or not _has_something_to_repeat(regex, place):
            continue
        if count := COUNT.match(regex.text, node.start):
            yield from (count.start(), count.end() - 1)
        elif node.value != "{" and place.node is node and _is_quantifier(regex, place):
            yield node.start


def _has_something_to_repeat(regex: Regex, place: Place) -> bool:
    return place.neighbour(-1).type in _REPEATABLE or _may_repeat_text(regex, place)


def _may_repeat_text(regex: Regex, place: Place) -> bool:
    """A count after a placeholder or a lone character, a run of spaces to be replaced, or `https?:`."""
    start, before = place.node.start, place.neighbour(-1)
    if COUNT.match(regex.text, start):
        is_lone = before.is_word_character and not place.neighbour(-2).is_word_character
        return is_lone or before.value == HOLE
    squeezes = regex.text == " +" and regex.site.replacement and regex.site.replacement.value == " "
    trims = regex.text in ("^ +", " +$") and regex.site.replacement is not None
    return bool(squeezes) or trims or regex.text.endswith("https?:", 0, start + 2)


def _is_quantifier(regex: Regex, place: Place) -> bool:
    """Against a literal sign, as in `[eE]+[0-9]`, `^.+ ` in a diff, or a URL's `?`."""
    before = place.neighbour(-1)
    if regex.quantifiers - {"*"}:
        return False  # the author knows how they are spelled
    if before.type is Type.SET:
        if _is_a_kind_of_character(before):
            return True
        may_precede_sign = place.node.value == "+" and all(each.value.isalpha() for each in before.children)
        return len(before.children) > 1 and not may_precede_sign
    if before.type is Type.CHARACTER:
        return True
    if before.type is Type.GROUP:
        return place.node.value == "?" and place.neighbour(1) is NOTHING
    return (place.node.value == "+" and place.neighbour(-2).value != "^") or before.type is Type.CLASS


def _is_a_kind_of_character(node: Node) -> bool:
    if node.value == "^" or any(member.type is not Type.CHARACTER for member in node.children):
        return True
    return all(member.value.isspace() for member in node.children)


def _is_basic_habit(regex: Regex, place: Place) -> bool:
    """`[0-9]\\+` with -E. Against a sum, a time zone or a version, in which a digit follows the sign."""
    if regex.dialect.name not in (GREP_EXTENDED.name, SED_EXTENDED.name) or "+" in regex.quantifiers:
        return False
    before, after = place.neighbour(-1), place.neighbour(1).atom
    if before.is_plain(" "):
        return after.value == HOLE and place.neighbour(-2).is_word_character
    is_run = before.type is Type.CLASS or (before.type is Type.SET and _is_a_kind_of_character(before))
    return is_run and after.type not in (Type.SET, Type.CLASS) and not after.is_character("+0123456789")
