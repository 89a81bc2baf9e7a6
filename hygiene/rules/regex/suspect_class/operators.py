"""Operators that are only members in a set, for `regex-suspect-class`."""

import re

from hygiene.regex.parsed_site import Faults, Regex
from hygiene.regex.sets import POSIX_CLASSES
from hygiene.regex.tree import NOTHING, Place, Type

_COUNT = re.compile(r"(?:(?<!\\)\\[dsw]|0-9)(\{\d+(?:,\d*)?\})")
_REPEATED_CLASS = re.compile(r"(?<!\\)\\([dswS])([*+])")
_CLASS_THEN_SIGN = re.compile(r"(?:\\?[._])*(?:\\[dsw](?:\\?[._])*\+|\[:\w+:\][*+])")
_BLANK_OR_END = re.compile(r"(?:(?:\\[stn]|[ \t/])\|?)+\$|\$(?:\|?(?:\\[stn]|[ \t]))+")
_HALF_A_CLASS = re.compile(r":({0}):|\[:({0})$|\[({0}):$".format("|".join(POSIX_CLASSES)))


def operators_in_set(regex: Regex, place: Place) -> Faults:
    node = place.node.atom
    inside, spelled = regex.inside(node), regex.source_of(node.start, node.end)
    if count := _COUNT.search(inside):
        yield regex.fault(node.start, node.end, f"in `{spelled}`, `{count[1]}` is text, and no count")
    elif not _is_repeated(regex, place) and (quantifier := _quantifier(inside) or _last_sign(inside, place)):
        message = f"`{spelled}` matches one character: in a set, `{quantifier}` repeats nothing"
        yield regex.fault(node.start, node.end, message)
    elif _is_last(place) and not node.value and _BLANK_OR_END.fullmatch(inside):
        yield regex.fault(node.start, node.end, f"in `{spelled}`, `$` is a dollar sign, and no anchor")


def misspelled_class(regex: Regex, place: Place) -> Faults:
    """`[:space:]`, `[:alpha:_]` or `[[:digit]]`."""
    node = place.node.atom
    inside = regex.inside(node)
    found = _HALF_A_CLASS.search(inside)
    if found and f"[{found[0]}]" not in inside + "]" and all(m.type is not Type.CLASS for m in node.children):
        is_whole = found[1] and found[0] == inside and regex.dialect.posix_classes
        message = f"`{regex.source_of(node.start, node.end)}` is a set of those letters, and no class"
        yield regex.fault(node.start, node.end, message, f"[{node.value}[{inside}]]" if is_whole else None)


def _quantifier(inside: str) -> str | None:
    """`[\\d+]` may want the sign. But `\\S` holds it already, and nobody lists it twice."""
    found = _REPEATED_CLASS.findall(inside)
    signs = [sign for _, sign in found]
    return next((sign for letter, sign in found if letter == "S" or signs.count(sign) > 1), None)


def _last_sign(inside: str, place: Place) -> str | None:
    """`count=([\\d+]),`. Alone, or before more of its kind, as in a telephone number, the sign is meant."""
    after = place.neighbour(1).atom
    is_bounded = after.value == "$" or after.is_character() or (after is NOTHING and place.depth > 0)
    is_captured = len(place.siblings) == place.alternatives == 1 and place.depth > 0
    is_meant = place.node.value or not (is_captured or (is_bounded and place.position > 0))
    return inside[-1] if _CLASS_THEN_SIGN.fullmatch(inside) and not is_meant else None


def _is_repeated(regex: Regex, place: Place) -> bool:
    outer = regex.place_of_group.get(id(place.siblings), place)
    return Type.REPEAT in (place.node.type, outer.node.type)


def _is_last(place: Place) -> bool:
    return place.depth == 0 and place.position > 0 and place.neighbour(1) is NOTHING
