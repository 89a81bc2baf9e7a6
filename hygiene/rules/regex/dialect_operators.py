"""Operators that the dialect reads as text, for `regex-wrong-dialect`."""

import re

from hygiene.regex.dialects import GREP_BASIC, GREP_EXTENDED, SED_EXTENDED
from hygiene.regex.parsed_site import Faults, Regex
from hygiene.regex.repeats import COUNT
from hygiene.regex.tree import HOLE, NOTHING, Node, Place, Type

_ESCAPED_COUNT = re.compile(r"\\\{(\d+(?:,\d*)?)\\\}")
_REPEATABLE = (Type.SET, Type.ANY, Type.CLASS, Type.GROUP)
_BASIC_OPERATOR = re.compile(r"\\[(|+?{]")
_REGEX_SIGN = re.compile(r"^\^|\$$|\.\*|\\[.sw]|\[\^|\[\w-\w|\[\[:")
_CHOICE = r"[^\s()|](?:[^()|]*[^\s()|])?"
_CHOICES = re.compile(rf"\((?P<choices>{_CHOICE}(?:\|{_CHOICE})+)\)")
_HALF_ESCAPED = re.compile(r"\\\([\w.-]+(?:\|[\w.-]+)+\\\)|(?<![\\\w])\([\w.-]+(?:\\\|[\w.-]+)+\)")
_WORD_LIST = re.compile(r"\^?[A-Za-z][\w .-]*\w\$?(?:\|\^?[A-Za-z][\w .-]*\w\$?)+")


def literal_quantifier(regex: Regex, place: Place) -> Faults:
    node, before, dialect = place.node.atom, place.neighbour(-1), regex.dialect
    count = COUNT.match(regex.text, node.start)
    lone_character = before.is_word_character and not place.neighbour(-2).is_word_character
    if node.is_escaped("{"):
        escaped = _ESCAPED_COUNT.match(regex.text, node.start)
        if escaped and dialect.intervals and before.type in (Type.SET, Type.CLASS):
            message = f"{dialect.name} reads `{escaped[0]}` as text"
            yield regex.fault(*escaped.span(), message, f"{{{escaped[1]}}}")
    elif node.is_escaped("+") and place.node is node and _is_basic_habit(regex, place):
        yield regex.fault(node.start, node.end, f"{dialect.name} reads `\\+` as a plus sign", "+")
    elif not node.is_plain() or not (before.type in _REPEATABLE or (count and lone_character)):
        return
    elif count and dialect.basic:
        message = f"{dialect.name} reads `{count[0]}` as text"
        yield regex.fault(*count.span(), message, f"\\{count[0][:-1]}\\}}")
    elif count and not dialect.intervals:
        yield regex.fault(*count.span(), f"{dialect.name} has no counts, and reads `{count[0]}` as text")
    elif dialect.basic and node.value != "{" and place.node is node and _is_quantifier(regex, place):
        operator = "\\" + node.value if _is_gnu(regex) else None
        yield regex.fault(node.start, node.end, f"{dialect.name} reads `{node.value}` as text", operator)


def literal_alternation(regex: Regex) -> Faults:
    """`(a|b)` in a basic regex."""
    text = regex.text
    if not regex.dialect.basic or "|" not in text:
        return
    plain = {place.node.atom.start for place in regex.places if place.node.atom.is_plain("(|)")}
    for group in _HALF_ESCAPED.finditer(text):
        if marks := [at for at in range(*group.span()) if at in plain]:
            message = f"{regex.dialect.name} reads `{text[marks[0]]}` as text"
            yield regex.fault(*group.span(), message, _escaped(regex, marks))
    if not _BASIC_OPERATOR.search(text):  # or the author knows the dialect
        yield from _unescaped_choices(regex, plain)


def _unescaped_choices(regex: Regex, plain: set[int]) -> Faults:
    text = regex.text
    message = f"{regex.dialect.name} reads `|` as text, and as no choice"
    for group in _CHOICES.finditer(text):
        marks = [at for at in range(*group.span()) if text[at] in "(|)"]
        if plain.issuperset(marks) and _is_meant_as_group(text, group):
            if text.startswith(("?", "+"), group.end()):
                marks.append(group.end())
            yield regex.fault(*group.span(), message, _escaped(regex, marks))
            return
    is_list = text.count("|") > 1 or "|^" in text or "$|" in text
    if regex.dialect.name == GREP_BASIC.name and is_list and _WORD_LIST.fullmatch(text):
        yield regex.fault(min(plain), min(plain) + 1, message, _escaped(regex, sorted(plain)))


def _is_meant_as_group(text: str, group: re.Match[str]) -> bool:
    """Against source text, as in `open(A|B)`, and a usage line, as in `usage: run (start|stop)`."""
    before = text[group.start() - 1 : group.start()]
    if before.isalnum() or before == " ":
        return bool(_REGEX_SIGN.search(text)) and not group["choices"].isupper()
    return True


def _escaped(regex: Regex, marks: list[int]) -> list[tuple[int, int, str]]:
    return [(at, at + 1, "\\" + regex.text[at]) for at in marks] if _is_gnu(regex) else []


def _is_gnu(regex: Regex) -> bool:
    return "<" in regex.dialect.assertions


def _is_quantifier(regex: Regex, place: Place) -> bool:
    """Against a literal sign, as in `[eE]+[0-9]`, `^.+ ` in a diff, or a URL's `?`."""
    before = place.neighbour(-1)
    if regex.quantifiers - {"*"}:
        return False  # the author knows how they are spelled
    if before.type is Type.SET:
        return _is_a_kind_of_character(before) or (place.node.value == "?" and len(before.children) > 1)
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
