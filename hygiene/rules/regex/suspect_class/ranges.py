"""Ranges that nobody meant, and one that is misspelled, for `regex-suspect-class`."""

import re
from string import hexdigits, punctuation

from hygiene.regex.members import holds, members
from hygiene.regex.parsed_site import Fault, Faults, Regex
from hygiene.regex.tree import Node, Type

_OTHER_MARK_FOR_DASH = re.compile(
    r"(?<![-\\])(?:a{0}z|A{0}Z|0{0}9)(?!-[^\]])".format("[_\u2010-\u2015\u2212]")
)
_NUMBERS = re.compile(r"\d+-\d\d+")
_AMONG_SIGNS = ("+-/", "+--")
# A range that is meant does not end at the first of the letters or digits, nor start at the last.
_MARK_AND_LETTER = re.compile(r"(?:\\?[./+]|[_,: ]|\\\\)-[a-yA0]|[9Z]-_")
# What parts words, at both ends. Such a backslash is a habit from outside sets, and shows no intent.
_SEPARATORS = re.compile(r"(?:[ ,.+]|\\[.+])-[,._:=]|[ .+]-\\\.")


def accidental_ranges(regex: Regex, node: Node) -> Faults:
    ranges = [member for member in node.children if member.type is Type.RANGE]
    for slip in _OTHER_MARK_FOR_DASH.finditer(regex.text, node.start, node.end):
        if ranges or slip[0][1] != "_":
            yield regex.fault(*slip.span(), f"`{slip[0]}` is three characters", "-".join(slip[0][::2]))
    if _is_range_of_numbers(regex, node):
        message = f"`{regex.source_of(node.start, node.end)}` matches one digit, and no range of numbers"
        yield regex.fault(node.start, node.end, message)
    spellings = [regex.text[member.start : member.end] for member in ranges]
    marks = [each for each in spellings if not (each[0].isalnum() and each[-1].isalnum())]
    for member, spelled in zip(ranges, spellings, strict=True):
        if spelled == "A-z":
            message = "`A-z` also takes in the punctuation between Z and a"
            meant = "A-Z" if "a-z" in spellings else "A-Za-z"
            yield regex.fault(member.start, member.end, message, meant, minor=not node.value)
        elif spelled == "A-f" and "a-f" in spellings:
            yield regex.fault(member.start, member.end, "`A-f` takes in every capital letter", "A-F")
        elif _is_cut_code_point(regex, member):
            message = "`\\u` takes four digits, so this range starts at the fifth; use `\\U` with eight"
            yield regex.fault(member.start, member.end, message)
        elif marks != [spelled]:
            continue  # ranges that carve ASCII up on purpose often come several at once
        elif _is_escaped_dash(regex, member):
            message = f"in a set, {regex.dialect.name} reads `{spelled}` as a range, which has no dash"
            yield _dash_last(regex, node, member, message, member.children[1].value)
        elif _MARK_AND_LETTER.fullmatch(spelled):
            yield regex.fault(
                member.start, member.end, f"`{spelled}` is a range, and takes the dash for itself"
            )
        elif spelled in _AMONG_SIGNS:
            if not any(holds(other, ",") for other in node.children if other is not member):
                message = f"`{spelled}` is a range that takes in the comma"
                yield _with_plain_dash(regex, node, member, message)._replace(minor=not node.value)
        elif _joins_neighbours(spelled):
            if not any(holds(other, "-") for other in node.children):
                yield _with_plain_dash(regex, node, member, f"`{spelled}` is a range, which has no dash")
        elif taken := _taken_by_accident(spelled):
            fault = _with_plain_dash(regex, node, member, f"`{spelled}` is a range that takes in {taken}")
            yield fault._replace(minor=not node.value and _only_adds_marks(node, member))
        elif _SEPARATORS.fullmatch(spelled) and _holds_more_than_listed(node, member):
            message = f"`{spelled}` is a range, and no list of three characters"
            yield _with_plain_dash(regex, node, member, message)._replace(
                minor=holds(member, "-") and not node.value
            )


def _is_cut_code_point(regex: Regex, member: Node) -> bool:
    """`[\\u1F600-\\u1F64F]`."""
    low, high = member.children
    has_fifth_digits = low.is_plain(hexdigits) and regex.text[member.end] in hexdigits
    return has_fifth_digits and high.is_character() and "\u1000" <= high.value <= "\u2fff"


def _holds_more_than_listed(node: Node, member: Node) -> bool:
    """Whether the set would differ if the dash of this range were a member."""
    others = [each for each in node.children if each is not member]
    as_list = node._replace(children=[*others, *member.children, Node(Type.CHARACTER, 0, 1, "-")])
    return members(as_list) != members(node)


def _only_adds_marks(node: Node, member: Node) -> bool:
    """The range holds the dash that was meant, and the set lists its letters and digits anyway."""
    listed = members(node._replace(children=[each for each in node.children if each is not member]))
    return holds(member, "-") and all(each in listed for each in members(node) if each.isalnum())


def _is_range_of_numbers(regex: Regex, node: Node) -> bool:
    """`[1-12]` and `[0-255]` name a digit twice. `[0-46]` may be meant."""
    inside = regex.inside(node)
    return bool(_NUMBERS.fullmatch(inside)) and len(set(inside)) < len(inside)


def _is_escaped_dash(regex: Regex, member: Node) -> bool:
    """`[a-z\\-_]`, where a backslash is an ordinary member."""
    low, high = member.children
    if regex.dialect.escapes_in_sets or not low.is_plain("\\") or not high.is_plain():
        return False
    return high.value in "\\_" and regex.text[low.start - 1] != "\\"


def _joins_neighbours(spelled: str) -> bool:
    """Nobody writes a range for two marks, such as `.` and `/`."""
    low, high = spelled[0], spelled[-1]
    return len(spelled) == 3 and low in punctuation and high in punctuation and ord(high) == ord(low) + 1


def _taken_by_accident(spelled: str) -> str | None:
    """A range that is meant starts or ends at the edge of a block, or has an escaped end."""
    low, high = spelled[0], spelled[-1]
    is_plain = len(spelled) == 3 or spelled[1:] == "-\\\\"  # a backslash has no other spelling
    if not is_plain or low not in punctuation + " " or high not in punctuation:
        return None
    if spelled != " -_" and (low in " !@" or high in "~}[`"):
        return None
    if low < "0" < high:
        return "every digit"
    return "every capital letter" if low < "A" < high else None


def _with_plain_dash(regex: Regex, node: Node, member: Node, message: str) -> Fault:
    low, high = (regex.text[end.start : end.end] for end in member.children)
    if high == "-":
        high = ""
    if regex.dialect.escapes_in_sets:
        return regex.fault(member.start, member.end, message, f"{low}\\-{high}")
    return _dash_last(regex, node, member, message, low + high)


def _dash_last(regex: Regex, node: Node, member: Node, message: str, ends: str) -> Fault:
    rest = regex.text[member.end : node.end - 1].removesuffix("-")
    return regex.fault(member.start, node.end, message, f"{ends}{rest}-]")
