"""Text pasted into a pattern with its operators unescaped: `load() is`, `error(s)`, `g++` or `/find?id=`.

`()` and `(s)` are groups, which match no parentheses; `g++` matches any run of g, and `d?` an optional d.
Words in parentheses, as in `Java (TM)`, are reported where nothing can read the group. `<?xml`,
`open("a")` and ` ([^)]+) ` are such text too.

The fix escapes them. It is unsafe: the pattern then matches other text.
"""

import re

from hygiene.regex.parsed_site import Faults, Regex
from hygiene.regex.tree import Node, Place, Type
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.sh", "grep -E 'load() is slow' log\n", "grep -E 'load\\(\\) is slow' log\n"),
    LookAlike("a.sh", "grep -E '<?name>? f\\(a ([^)]+) b\\)' log\n"),
    LookAlike("a.sh", "grep 'load() is slow' log\ngrep -E 'file(s)? in (a)()b' log\n"),
)

_SUSPECT = re.compile(r"\w\(s?\) |\w \(\w|\+\+|[\w/<]\?\w|\w\([\"']|\(\[\^\\?\)")
_CALL_OR_PLURAL = re.compile(r"\((s?)\)(?= \w)")
_ASIDE = re.compile(r"(?<=\w )\((\w[\w ,=-]*)\)")
_BEFORE_QUERY = re.compile(r"(?:/\w{3,}/?|\.(?:php|aspx|jsp|cgi|html))\?\Z")
_QUERY = re.compile(r"[A-Za-z]\w*=")
_INSTRUCTION = re.compile(r"<\?(?:xml|php)\b")
_QUOTED_ARGUMENTS = re.compile(r"""\((["'][\w ,./"'-]*["'])\)""")
_UP_TO_CLOSER = re.compile(r"(?<= )\((\[\^\\?\)\][*+])\)(?= )")
_LITERAL_PARENTHESIS = re.compile(r"[\\\[]\(|(?<!\^)\\\)|\[\)")
_CPP_NAME = re.compile(r"(?<![\w\\])(?:[cCg]|clang|libc|libstdc|stdc|gnu)\+\+\Z")


def inspect(regex: Regex) -> Faults:
    if regex.dialect.basic or not _SUSPECT.search(regex.text):
        return
    for place in regex.places:
        node = place.node
        if found := _parentheses_as_text(regex, place):
            message = f"`{found[0]}` is a group, and matches no parentheses"
            yield regex.fault(node.start, node.end, message, rf"\({found[1]}\)")
        elif name := _cpp_name(regex, node):
            message = f"`{name}` repeats the letter {node.atom.value}, and matches no plus signs"
            yield regex.fault(node.atom.end, node.end, message, r"\+\+")
        elif _is_question_mark(regex, node):
            message = f"this `?` makes the {node.atom.value} optional, and matches no question mark"
            yield regex.fault(node.atom.end, node.end, message, r"\?")


def _is_question_mark(regex: Regex, node: Node) -> bool:
    """One that starts the query of an address, or follows the `<` of `<?xml`."""
    if node.type is not Type.REPEAT or node.value != "?" or not node.atom.is_plain():
        return False
    if _INSTRUCTION.match(regex.text, node.start):
        return True
    if not _QUERY.match(regex.text, node.end):
        return False
    return bool(_BEFORE_QUERY.search(regex.text, max(node.end - 40, 0), node.end))


def _parentheses_as_text(regex: Regex, place: Place) -> re.Match[str] | None:
    if place.node.type is not Type.GROUP or not place.neighbour(-2).is_word_character or regex.has_references:
        return None
    start = place.node.start
    if place.neighbour(-1).is_word_character:
        return _CALL_OR_PLURAL.match(regex.text, start) or _QUOTED_ARGUMENTS.match(regex.text, start)
    up_to_closer = _UP_TO_CLOSER.match(regex.text, start)
    if up_to_closer and not _LITERAL_PARENTHESIS.search(regex.text):
        return up_to_closer
    if regex.groups_may_be_read or regex.tree.groups > 1:
        return None
    return _ASIDE.match(regex.text, start)


def _cpp_name(regex: Regex, node: Node) -> str | None:
    if node.type is not Type.REPEAT:
        return None
    found = _CPP_NAME.search(regex.text, max(node.end - len("libstdc++"), 0), node.end)
    return found[0] if found else None
