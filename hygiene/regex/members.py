"""Which printable ASCII characters a set holds, so that a repair can name those that it takes out."""

import re
import string

from hygiene.regex.dialects import Dialect
from hygiene.regex.sets import read_set
from hygiene.regex.tree import Node, Type

_PRINTABLE = [chr(code) for code in range(0x20, 0x7F)]
_ALPHANUMERIC = string.ascii_letters + string.digits
_CLASSES = {
    **dict.fromkeys(("d", "digit"), string.digits),
    **dict.fromkeys(("s", "space", "blank"), " "),
    "w": _ALPHANUMERIC + "_",
    "alnum": _ALPHANUMERIC,
    "alpha": string.ascii_letters,
    "upper": string.ascii_uppercase,
    "lower": string.ascii_lowercase,
    "xdigit": string.hexdigits,
    "punct": string.punctuation,
    "graph": _ALPHANUMERIC + string.punctuation,
    "print": "".join(_PRINTABLE),
}
_RUN = re.compile(r"[0-9]{3,}|[A-Z]{3,}|[a-z]{3,}|.")


def holds(member: Node, character: str) -> bool:
    if member.type is Type.RANGE:
        low, high = member.children
        return low.value <= character <= high.value
    if member.type is Type.CLASS and member.value in ("D", "S", "W"):
        return character not in _CLASSES[member.value.lower()]
    if member.type is Type.CLASS:
        return character in _CLASSES.get(member.value, "")
    return member.is_character(character)


def members(node: Node) -> list[str]:
    """What stands between the brackets, whether or not the set is negated."""
    return [each for each in _PRINTABLE if any(holds(member, each) for member in node.children)]


def taken_out(node: Node, respelled: str, dialect: Dialect) -> list[str]:
    """The members of a set that its new spelling lacks. Empty if that is no longer one set."""
    if not respelled.startswith("["):
        return []
    repaired = read_set(respelled, 0, dialect, [])
    if repaired.type is not Type.SET or repaired.end != len(respelled):
        return []
    kept = members(repaired)
    return [each for each in members(node) if each not in kept]


def listed(characters: list[str]) -> str:
    """As a message shows them: `. / 0-9 :`."""
    words: list[str] = []
    for run in _RUN.findall("".join(characters)):
        is_range = len(run) > 1 and ord(run[-1]) - ord(run[0]) == len(run) - 1
        words += [f"{run[0]}-{run[-1]}"] if is_range else run
    return " ".join("space" if word == " " else word for word in words)
