"""A pattern that can never match: text after `$` or before `^`, `(P<name>`, or a quoted regex after `=~`.

The code behind it is dead, and nothing says so.

The fix escapes the anchor, adds the `?` or removes the quotes. It is unsafe: the pattern starts to match.
"""

import re

from hygiene.core.finding import Edit
from hygiene.regex.parsed_site import Faults, Regex
from hygiene.regex.tree import NOTHING, Node, Type
from hygiene.rules.rule import Example

EXAMPLES = (
    Example("a.py", 'import re\nre.compile(r"cost: $\\d+")\n', 'import re\nre.compile(r"cost: \\$\\d+")\n'),
)

_EVIDENT_REGEX = re.compile(
    r"^\^[\w\[(.\\/-]|[\w\])*+?]\$$|\[\^?\w-\w[^]]*\]|\[\[:\w+:\]\]|\w\.[*+]|\.[*+]\w|\\[dws][*+]"
)
_NAMED = re.compile(r"\(P\??(<[A-Za-z_]\w*>)")
_SAFE_UNQUOTED = re.compile(r"(?:[][\w^.*+?|(){},:/=@%-]|\\[.+*]|\$(?=[|)]|$))+")


def inspect(regex: Regex) -> Faults:
    if regex.site.only_text:
        yield from _quoted(regex)
        return
    has_names = any(extension.startswith("P") for extension in regex.dialect.extensions)
    for place in regex.places:
        node = place.node
        if node.type is Type.ASSERTION and node.value in "^$":
            step, side = (1, "follow the end") if node.value == "$" else (-1, "precede the start")
            if _needs_text(place.neighbour(step), step):
                message = f"this can never match: no text can {side} anchor `{node.value}`"
                inside = place.neighbour(-step) is not NOTHING or node.value == "$"
                yield regex.fault(node.start, node.end, message, "\\" + node.value if inside else None)
        elif has_names and node.atom.type is Type.GROUP and (named := _NAMED.match(regex.text, node.start)):
            yield regex.fault(*named.span(), f"`{named[0]}` asks for the text `{named[1]}`", f"(?P{named[1]}")


def _needs_text(node: Node, step: int) -> bool:
    """Whether the node must match something other than a line break on its side of the anchor."""
    if node.type is Type.REPEAT:
        return node.low > 0 and _needs_text(node.children[0], step)
    if node.type is Type.GROUP and (node.value in ("", "?:") or node.value.endswith(">")):
        edge = 0 if step > 0 else -1
        return all(branch.children and _needs_text(branch.children[edge], step) for branch in node.children)
    if node.type is Type.SET:
        return (
            not node.value and bool(node.children) and all(_needs_text(each, step) for each in node.children)
        )
    if node.type is Type.RANGE:
        return node.children[0].value >= " "
    if node.type is Type.CLASS:
        return node.value in ("d", "w", "S", "digit", "alpha", "alnum")
    return node.is_character() and node.value not in "\r\n"


def _quoted(regex: Regex) -> Faults:
    if _EVIDENT_REGEX.search(regex.text):
        message = "bash matches a quoted right side of `=~` as plain text; remove the quotes"
        fault = regex.fault(0, len(regex.text), message)
        if _SAFE_UNQUOTED.fullmatch(regex.text) and not regex.tree.problems:
            fault = fault._replace(edits=(Edit(fault.start - 1, fault.end + 1, regex.text.encode()),))
        yield fault
