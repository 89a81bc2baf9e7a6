"""Syntax from another regex dialect: `\\d` in grep or CMake, `(a|b)` without `-E`, `[[:digit:]]` in Python.

Most engines take what they do not know for plain text, and say nothing.

The fix, where the dialect has a portable equivalent, spells that, or adds `-E`. It is unsafe: the pattern
then matches other text.
"""

import re

from hygiene.regex.dialects import CMAKE, SHORTHANDS
from hygiene.regex.escapes import CMAKE_CONTROLS
from hygiene.regex.parsed_site import Faults, Regex
from hygiene.regex.tree import Node, Type
from hygiene.rules.regex.wrong_dialect.basic import basic_for_extended, extended_for_basic
from hygiene.rules.regex.wrong_dialect.quantifiers import literal_quantifier
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.sh", "grep -E '^\\d+$' log\n", "grep -E '^[0-9]+$' log\n"),
    LookAlike("a.sh", "grep -e '(?)' -e '1[eE]+0' log\n"),
    LookAlike("a.sh", "grep 'open(A | B) + x^2' log\n"),
)

_POSIX_CLASS = re.compile(r"\[:([a-z]+):\]")
_POSIX_MEMBERS = {
    "digit": "0-9",
    "alpha": "A-Za-z",
    "alnum": "A-Za-z0-9",
    "upper": "A-Z",
    "lower": "a-z",
    "xdigit": "0-9A-Fa-f",
    "blank": " \t",
    "space": " \t\r\n",
    "punct": "",
    "print": "",
    "graph": "",
    "cntrl": "",
}


def inspect(regex: Regex) -> Faults:
    for problem in regex.tree.problems:
        if problem.foreign:
            spelled = regex.text[problem.start : problem.end]
            renamed = (
                "(?P" + spelled[2:] if regex.dialect.python_groups and spelled.startswith("(?<") else None
            )
            is_class = len(spelled) == 2 and spelled[1] in SHORTHANDS
            repair = regex.class_for(spelled[1]) if is_class else renamed
            yield regex.fault(problem.start, problem.end, problem.text, repair, rejected=True)
    yield from extended_for_basic(regex) if regex.dialect.basic else basic_for_extended(regex)
    for place in regex.places:
        atom = place.node.atom
        if atom.type is Type.SET:
            yield from _in_set(regex, atom)
        elif atom.is_escaped() and regex.text[atom.start + 1].isalnum():
            yield from _escape(regex, atom)
        elif atom.is_character("{+") and not regex.dialect.basic:
            yield from literal_quantifier(regex, place)
        elif atom.type is Type.GROUP and not regex.dialect.extensions:
            yield from _extension(regex, atom)
        if place.node.value == "?" and place.node.children and place.node.children[0].type is Type.REPEAT:
            yield from _lazy(regex, place.node)


def _escape(regex: Regex, node: Node) -> Faults:
    letter, name = regex.text[node.start + 1], regex.dialect.name
    message = f"{name} has no `\\{letter}`, and matches the character {letter}"
    if letter == "b" and node.value == "\b":
        yield regex.fault(node.start, node.end, f"in {name}, `\\b` is a backspace, and no word boundary")
    elif node.value != letter:
        return
    elif letter in SHORTHANDS:
        yield regex.fault(node.start, node.end, message, regex.class_for(letter))
    elif letter in CMAKE_CONTROLS:
        spelled = [(node.start, node.end, CMAKE_CONTROLS[letter])] if regex.dialect is CMAKE else None
        yield regex.fault(node.start, node.end, message, spelled)
    elif re.compile(r"[b0-9]|e(?=\\?\[)|[pP]\{|x[0-9A-Fa-f]{2}|[Zz]$|(?<=^.)A").match(
        regex.text, node.start + 1
    ):
        yield regex.fault(node.start, node.end, message)


def _in_set(regex: Regex, node: Node) -> Faults:
    dialect, text = regex.dialect, regex.text
    if not dialect.posix_classes:
        for found in _POSIX_CLASS.finditer(text, node.start + 1, node.end):
            if found[1] in _POSIX_MEMBERS:
                members = _POSIX_MEMBERS[found[1]]
                members = members.encode("unicode_escape").decode() if dialect.escapes_in_sets else members
                yield regex.fault(
                    *found.span(), f"{dialect.name} has no `{found[0]}`", members or None, rejected=True
                )
    if dialect.escapes_in_sets and dialect.shorthands_in_sets:
        return
    # A doubled backslash, or a run of letters as in `[\nrt]`, shows that the backslash is meant.
    for found in re.compile(r"(?<!\\)\\([dDsSwWtnr])(?![a-z](?!-))").finditer(text, node.start, node.end):
        letter = found[1]
        if letter in dialect.controls:
            continue
        message = f"in a set, {dialect.name} reads `\\{letter}` as a backslash and the letter {letter}"
        if letter in "dsw":
            yield regex.fault(*found.span(), message, regex.members_for(letter))
        elif dialect is CMAKE and letter in CMAKE_CONTROLS:  # its strings can spell the character itself
            yield regex.fault(*found.span(), message, [(*found.span(), CMAKE_CONTROLS[letter])])
        else:
            means_blank = letter == "t" and " " in text[node.start : node.end]
            yield regex.fault(*found.span(), message, "[:blank:]" if means_blank else None)


def _extension(regex: Regex, group: Node) -> Faults:
    """grep only warns of `(?:`, and then looks for a colon."""
    found = re.compile(r"\(\?(?:[:=!]|<[=!]|i\)|P?<\w+>)").match(regex.text, group.start)
    if found:
        yield regex.fault(*found.span(), f"{regex.dialect.name} has no `{found[0]}`")


def _lazy(regex: Regex, node: Node) -> Faults:
    if regex.site.extent_matters and not regex.dialect.repeat_suffixes and not regex.dialect.basic:
        spelled = regex.source_of(node.atom.end, node.end)
        yield regex.fault(
            node.atom.end, node.end, f"{regex.dialect.name} has no lazy quantifiers: `{spelled}` is greedy"
        )
