"""A character set that cannot be what it looks like: `[jpg|png]`, `[A-z]`, `[+-=]` or `[:space:]`.

A set matches one character, and a range takes in all that lies between its ends.

The fix writes the group, ranges or class that was meant. It is unsafe: the pattern then matches other text.
"""

import re
from string import punctuation

from hygiene.regex.parsed_site import Faults, Regex
from hygiene.regex.sets import POSIX_CLASSES
from hygiene.regex.tree import Node, Type
from hygiene.rules.rule import Example

EXAMPLES = (Example("a.py", 'import re\nre.compile("[A-z]+")\n', 'import re\nre.compile("[A-Za-z]+")\n'),)

_WORDS = re.compile(r"\w++(?:\|\w++)+")


def inspect(regex: Regex) -> Faults:
    for node in regex.sets:
        inside = regex.text[node.start + 1 + len(node.value) : node.end - 1]
        spelled = regex.source_of(node.start, node.end)
        if _are_words(inside):
            group = "(?:" if regex.dialect.extensions else "("
            # A new capturing group would renumber those after it.
            has_repair = not (node.value or regex.dialect.basic) and (
                group != "(" or "(" not in regex.text[node.end :]
            )
            message = f"`{spelled}` matches one character, and no word"
            yield regex.fault(node.start, node.end, message, f"{group}{inside})" if has_repair else None)
        elif inside[:1] == inside[-1:] == ":" and inside[1:-1] in POSIX_CLASSES:
            repair = f"[{node.value}[{inside}]]" if regex.dialect.posix_classes else None
            yield regex.fault(
                node.start, node.end, f"`{spelled}` is a set of those letters, and no class", repair
            )
        else:
            yield from _ranges(regex, node)


def _are_words(inside: str) -> bool:
    words = inside.split("|")
    # `[Yy|Nn]` has a needless pipe, and does what was meant.
    return bool(_WORDS.fullmatch(inside)) and sum(len(set(word.lower())) > 1 for word in words) > 1


def _ranges(regex: Regex, node: Node) -> Faults:
    ranges = [member for member in node.children if member.type is Type.RANGE]
    ends = [regex.text[member.start : member.end] for member in ranges]
    marks = [each for each in ends if not (each[0].isalnum() and each[-1].isalnum())]
    for member, spelled in zip(ranges, ends, strict=True):
        if spelled == "A-z":
            message = "`A-z` also takes in [ \\ ] ^ _ and the backquote"
            yield regex.fault(member.start, member.end, message, "A-Z" if "a-z" in ends else "A-Za-z")
        elif marks == [spelled] and _is_accidental(spelled):
            taken = "every digit" if spelled[0] < "0" else "every capital letter"
            message = f"`{spelled}` is a range that takes in {taken}"
            if regex.dialect.escapes_in_sets:
                yield regex.fault(member.start, member.end, message, f"{spelled[0]}\\-{spelled[2]}")
            else:
                rest = regex.text[member.end : node.end - 1].removesuffix("-")
                yield regex.fault(member.start, node.end, message, f"{spelled[0]}{spelled[2]}{rest}-]")


def _is_accidental(spelled: str) -> bool:
    """Ranges that carve ASCII up on purpose start or end at the edge of a block, or come several at once."""
    if len(spelled) != 3 or spelled[0] not in punctuation + " " or spelled[2] not in punctuation:
        return False
    low, high = spelled[0], spelled[2]
    spans_block = low < "0" < high or low < "A" < high
    return spans_block and (spelled == " -_" or (low not in " !@" and high not in "~}[`"))
