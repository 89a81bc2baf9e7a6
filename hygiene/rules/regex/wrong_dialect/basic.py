"""Basic and extended regexes that are taken for each other, for `regex-wrong-dialect`."""

import re
from collections.abc import Iterator

from hygiene.regex.dialects import GREP_BASIC, GREP_EXTENDED
from hygiene.regex.parsed_site import Fault, Faults, Regex
from hygiene.regex.tree import Type
from hygiene.rules.regex.wrong_dialect.quantifiers import bare_quantifiers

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
    | (?:/\w{3,}|\.php) (\\\?) (?=[A-Za-z]\w*=)  # the query of an address""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r"(?s)\\.")
_OPERATORS = "(){}|+?"
_PORTABLE = {"+": r"\{1,\}", "?": r"\{0,1\}"}
_VALUES = ("value", "yes", "no", "none", "true", "false", "on", "off", "ok")


def basic_for_extended(regex: Regex) -> Faults:
    if regex.dialect.name == GREP_EXTENDED.name and _is_list(regex.text.split("\\|")):
        pipes = [(*pipe.span(), "|") for pipe in re.finditer(r"\\\|", regex.text)]
        yield regex.fault(*pipes[0][:2], "grep -E reads `\\|` as text, and as no choice", pipes)


def extended_for_basic(regex: Regex) -> Faults:
    name = regex.dialect.name
    if not regex.site.extent_matters and not regex.has_references:
        yield from _escaped_as_text(regex)
    for found in _ESCAPED_INTO_OPERATOR.finditer(regex.text) if regex.dialect.is_gnu else ():
        start, end = found.span(found.lastindex or 0)
        spelled = regex.text[start:end]
        message = f"in {name}, the backslash makes `{spelled}` an operator"
        yield regex.fault(start, end, message, spelled.replace("\\", ""))
    if regex.edits_a_regex:
        return
    bare = {place.node.atom.start for place in regex.places if place.node.atom.is_plain(_OPERATORS)}
    for group in _EXTENSION.finditer(regex.text):
        if group.start() in bare:
            yield regex.fault(*group.span(), f"{name} has no `{group[0]}`, and reads it as text")
    if meant := {*_bare_groups(regex, bare), *bare_quantifiers(regex)}:
        yield _bare_operators(regex, meant, bare)


def _bare_operators(regex: Regex, meant: set[int], bare: set[int]) -> Fault:
    """One fault for all. It has a repair only if no other bare operator leaves a doubt."""
    text, site = regex.text, regex.site
    if regex.replacement_has_references and not regex.tree.groups:
        meant |= {at for at in bare if text[at] in "()"}
    operators = dict.fromkeys(text[at] for at in sorted(meant))
    message = f"{regex.dialect.name} reads `{' '.join(operators)}` as text"
    fault = regex.fault(min(meant), min(meant) + 1, message)
    if meant != bare:
        return fault
    if site.to_extended and not operators.keys().isdisjoint("(|"):
        escaped = (each for each in _ESCAPE.finditer(text) if each[0][1] in _OPERATORS)
        repairs = [(*each.span(), each[0][1]) for each in escaped if not regex.is_in_a_set(each.start())]
        return regex.with_repairs(fault._replace(edits=(site.to_extended,)), repairs)
    if "|" in operators:
        return fault  # `\|` is GNU's alone
    return regex.with_repairs(
        fault, [(at, at + 1, _PORTABLE.get(text[at], "\\" + text[at])) for at in sorted(meant)]
    )


def _bare_groups(regex: Regex, bare: set[int]) -> Iterator[int]:
    text = regex.text
    marks = {at for at in bare if text[at] in "(|)"}
    for group in _HALF_ESCAPED.finditer(text):
        yield from marks.intersection(range(*group.span()))
    if not _BASIC_GROUP.search(text):  # or the author knows how they are spelled
        yield from _unescaped(regex, marks)
    elif regex.dialect.name == GREP_BASIC.name and _is_list(re.split(r"\\?\|", text)):
        yield from marks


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


def _unescaped(regex: Regex, bare: set[int]) -> list[int]:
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
        return sorted(bare)
    return marks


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
