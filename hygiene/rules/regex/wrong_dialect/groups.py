"""Choices and groups that the dialect reads as text, for `regex-wrong-dialect`."""

import re

from hygiene.regex.dialects import GREP_BASIC, GREP_EXTENDED
from hygiene.regex.parsed_site import Faults, Regex, Repair
from hygiene.regex.tree import Type

_BASIC_GROUP = re.compile(r"\\[(|]")
_REGEX_SIGN = re.compile(r"^\^|\$$|\.\*|\\[.sw]|\[\^|\[\w-\w|\[\[:")
_CHOICE = r"[^\s()|](?:[^()|]*[^\s()|])?"
_CHOICES = re.compile(rf"\((?P<inside>{_CHOICE}(?:\|{_CHOICE})+)\)[?+]?")
_REPEATED_AT_END = re.compile(r"\((?P<inside>[^()|]+)\)[?+](?=\$$)")
_WORD = r"[\w.-]+"
_HALF_ESCAPED = re.compile(rf"\\\({_WORD}(?:\|{_WORD})+\\\)|(?<![\\\w])\({_WORD}(?:\\\|{_WORD})+\)")
_EXTENSION = re.compile(r"\(\?(?:[:=!]|<[=!])(?=[^()]{1,200}\))|^\(\?i\)(?=.)")
_PHRASE = re.compile(r"\^?(?:[A-Za-z/-]|\\\.)(?:[\w ./:-]|\\\.|(?<=\w\.)\*)*[\w:]\$?")
_ANCHORED_CHOICES = re.compile(r"\^[^|()]+(?:\|\^[^|()]+)+")
_ESCAPED_INTO_OPERATOR = re.compile(
    r"""(?<=[cCg]) (\\\+\\\+)  # c++
    | (?:/\w{3,}|\.php) (\\\?) (?=[A-Za-z]\w*=)  # the query of an address
    | (?<=\\\$) (\\\([A-Z][A-Z_]+\\\)) (?!\\?[*+?{])  # a variable of Make""",
    re.VERBOSE,
)
_VALUES = ("value", "yes", "no", "none", "true", "false", "on", "off", "ok")


def literal_groups(regex: Regex) -> Faults:
    text = regex.text
    if regex.dialect.name == GREP_EXTENDED.name and _is_list(text.split("\\|")):
        pipes = [(*pipe.span(), "|") for pipe in re.finditer(r"\\\|", text)]
        yield regex.fault(*pipes[0][:2], "grep -E reads `\\|` as text, and as no choice", pipes)
    if regex.dialect.basic and not regex.site.extent_matters and not regex.has_references:
        yield from _escaped_as_text(regex)
    if regex.dialect.basic and regex.dialect.is_gnu:
        yield from _escaped_into_operators(regex)
    if not regex.dialect.basic or not ("|" in text or "(" in text):
        return
    bare = {place.node.atom.start for place in regex.places if place.node.atom.is_plain("(|)")}
    for group in _EXTENSION.finditer(text):
        if group.start() in bare:
            yield regex.fault(
                *group.span(), f"{regex.dialect.name} has no `{group[0]}`, and reads it as text"
            )
    for group in _HALF_ESCAPED.finditer(text):
        if marks := [at for at in range(*group.span()) if at in bare]:
            yield regex.fault(*group.span(), _message(regex, marks), _escaped(regex, marks))
    if not _BASIC_GROUP.search(text):  # or the author knows how they are spelled
        yield from _unescaped(regex, bare)
    elif bare and regex.dialect.name == GREP_BASIC.name and _is_list(re.split(r"\\?\|", text)):
        yield regex.fault(min(bare), min(bare) + 1, _message(regex, [*bare]), _escaped(regex, sorted(bare)))


def _escaped_into_operators(regex: Regex) -> Faults:
    for found in _ESCAPED_INTO_OPERATOR.finditer(regex.text):
        start, end = found.span(found.lastindex or 0)
        spelled = regex.text[start:end]
        if not ("(" in spelled and regex.replacement_has_references):
            message = f"in {regex.dialect.name}, the backslash makes `{spelled}` an operator"
            yield regex.fault(start, end, message, spelled.replace("\\", ""))


def _escaped_as_text(regex: Regex) -> Faults:
    """`Java \\(TM\\)`: a group of plain text, which nothing repeats or reads."""
    for place in regex.places:
        group = place.node
        if group.type is not Type.GROUP or place.depth or len(group.children) > 1:
            continue
        if place.alternatives > 1 and place.position == 0:
            continue  # people wrap each alternative in a group
        is_text = all(node.is_character() or node.type is Type.ANY for node in group.children[0].children)
        if is_text and any(place.neighbour(step).is_plain(" ,:") for step in (-1, 1)):
            inside = regex.text[group.start + 2 : group.end - 2]
            message = f"in {regex.dialect.name}, `\\({inside}\\)` is a group, and matches no parentheses"
            yield regex.fault(group.start, group.end, message, f"({inside})")


def _unescaped(regex: Regex, bare: set[int]) -> Faults:
    text = regex.text
    groups = [*_CHOICES.finditer(text), *_REPEATED_AT_END.finditer(text)]
    has_signs = bool(_REGEX_SIGN.search(text))
    marks: list[int] = []
    for group in groups:
        own = [at for at in range(*group.span()) if text[at] in "(|)"]
        if bare.issuperset(own) and _is_meant_as_group(group, has_signs):
            marks += own if group[0].endswith(")") else [*own, group.end() - 1]
    # sed is more often given data with columns, and only an anchor shows what is meant.
    may_be_list = regex.dialect.name == GREP_BASIC.name or "|^" in text
    if (may_be_list and _is_list(text.split("|"))) or (not groups and _ANCHORED_CHOICES.fullmatch(text)):
        marks = sorted(bare)
    if marks:  # one finding, as one repaired group would hide the others
        yield regex.fault(marks[0], marks[0] + 1, _message(regex, marks), _escaped(regex, marks))


def _is_meant_as_group(group: re.Match[str], has_signs: bool) -> bool:
    """Against source text, as in `open(A|B)`, and a usage line, as in `usage: run (start|stop)`."""
    before = group.string[group.start() - 1 : group.start()]
    if before.isalnum() or before == " ":
        return has_signs and not group["inside"].isupper()
    return True


def _is_list(parts: list[str]) -> bool:
    """Two words with a pipe between them may be a key and its value, and `start|stop` a usage line."""
    if len(parts) < 2 or parts[:2] == ["start", "stop"] or not all(map(_PHRASE.fullmatch, parts)):
        return False
    return len(parts) > 2 or parts[1].lower() not in _VALUES


def _message(regex: Regex, marks: list[int]) -> str:
    operators = " ".join(dict.fromkeys(regex.text[at] for at in marks))
    return f"{regex.dialect.name} reads `{operators}` as text"


def _escaped(regex: Regex, marks: list[int]) -> list[Repair]:
    return [(at, at + 1, "\\" + regex.text[at]) for at in marks] if regex.dialect.is_gnu else []
