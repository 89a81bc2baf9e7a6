"""Bracket expressions."""

import re

from hygiene.regex.dialects import ERROR, Dialect
from hygiene.regex.escapes import read_escape
from hygiene.regex.tree import HOLE, Node, Problem, Type

POSIX_CLASSES = (
    *("alnum", "alpha", "blank", "cntrl", "digit", "graph"),
    *("lower", "print", "punct", "space", "upper", "xdigit"),
)
_BRACKETED = re.compile(r"\[([:.=])(.{0,32}?)\1\]", re.DOTALL)
_BARE_CLASS = re.compile(r"\[\^?:[^][:-]*[^][:-]:\]")


def read_set(text: str, start: int, dialect: Dialect, problems: list[Problem]) -> Node:
    negated = "^" if text.startswith("^", start + 1) else ""
    position = first = start + 1 + len(negated)
    members: list[Node] = []
    known = len(problems)
    while position < len(text):
        if text[position] == "]" and (position > first or dialect.empty_sets):
            if dialect.bare_class is ERROR and _BARE_CLASS.match(text, start):
                problems.append(
                    Problem(start, position + 1, "a class needs two pairs of brackets: `[[:space:]]`")
                )
            return Node(Type.SET, start, position + 1, negated, members)
        member = _member(text, position, dialect, problems)
        if text.startswith("-", member.end) and text[member.end + 1 : member.end + 2] not in "]":
            member = _range(text, member, dialect, problems)
        members.append(member)
        position = member.end
    del problems[known:]  # what follows was hardly meant as members
    problems.append(Problem(start, start + 1, "this `[` is never closed", unpaired="["))
    return Node(Type.OPAQUE, start, len(text))


def _member(text: str, start: int, dialect: Dialect, problems: list[Problem]) -> Node:
    character = text[start]
    if character == "\\":
        if dialect.escapes_in_sets:
            return read_escape(text, start, dialect, problems, in_set=True)
        # sed turns `\t` and its kin into characters before the engine sees the pattern.
        if text[start + 1 : start + 2] in [*dialect.controls, *dialect.coded] and _starts_escape(text, start):
            escape = read_escape(text, start, dialect, problems, in_set=True)
            if not escape.is_escaped(dialect.coded):
                return escape
    elif character == "[" and dialect.posix_classes and text[start + 1 : start + 2] in (":", ".", "="):
        bracketed = _BRACKETED.match(text, start)
        strict = not dialect.escapes_in_sets
        if bracketed and bracketed[1] == ":":
            if strict and bracketed[2] not in POSIX_CLASSES:
                problems.append(Problem(*bracketed.span(), f"`{bracketed[0]}` is no character class"))
            return Node(Type.CLASS, *bracketed.span(), bracketed[2])
        if bracketed and len(bracketed[2]) == 1 and (strict or dialect.empty_sets):
            return Node(Type.CHARACTER, *bracketed.span(), bracketed[2])
        if strict and not (bracketed and dialect.replacement == "ecmascript"):
            problems.append(Problem(start, start + 2, f"`{text[start : start + 2]}` opens no valid class"))
    return Node(Type.OPAQUE if character == HOLE else Type.CHARACTER, start, start + 1, character)


def _starts_escape(text: str, backslash: int) -> bool:
    before = text[max(backslash - 64, 0) : backslash]
    return (len(before) - len(before.rstrip("\\"))) % 2 == 0


def _range(text: str, low: Node, dialect: Dialect, problems: list[Problem]) -> Node:
    if low.type is not Type.CHARACTER and (dialect.class_in_range is not ERROR or low.type is Type.OPAQUE):
        return low
    high = _member(text, low.end + 1, dialect, problems)
    if high.type is Type.CLASS and dialect.class_in_range is not ERROR and text[high.start] == "[":
        high = Node(Type.CHARACTER, high.start, high.start + 1, "[")  # no class starts inside a range
    spelled = text[low.start : high.end]
    if Type.CLASS in (low.type, high.type):
        if dialect.class_in_range is not ERROR:
            return low
        problems.append(
            Problem(low.start, high.end, f"`{spelled}` is a range with a class at one end", local=True)
        )
    elif high.type is Type.CHARACTER and low.value > high.value and dialect.backward_range is ERROR:
        problems.append(Problem(low.start, high.end, f"the range `{spelled}` runs backwards", local=True))
    elif (
        dialect.posix_classes
        and not dialect.escapes_in_sets
        and re.match(r"-[^\]]", text[high.end : high.end + 2])
    ):
        problems.append(Problem(low.start, high.end + 2, f"the range `{spelled}` runs into another"))
    return Node(Type.RANGE, low.start, high.end, "", (low, high))
