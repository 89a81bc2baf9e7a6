"""A count that is misspelled, such as `{1, 3}` or `{1-3}`.

Engines reject it or, worse, take it for text.

The fix writes `{1,3}`. It is unsafe: the pattern then matches other text.
"""

import re

from hygiene.regex.parsed_site import Faults, Regex
from hygiene.regex.tree import Node, Type
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.py", 'import re\nre.compile(r"\\d{1, 3}")\n', 'import re\nre.compile(r"\\d{1,3}")\n'),
    LookAlike("a.py", 'import re\nre.compile(r"must be in {1, 3}")\n'),
)

_COUNT = re.compile(r"(\\?)\{ *(?:(\d+) *(?:(,|-|\.\.?|;) *(\d*))?|(,) *(\d+)) *\\?\}")


def inspect(regex: Regex) -> Faults:
    if not regex.dialect.intervals:
        return
    for place in regex.places:
        node, before = place.node.atom, place.neighbour(-1)
        is_opener = node.is_escaped("{") if regex.dialect.basic else node.is_plain("{")
        if is_opener and _takes_count(before) and (count := _COUNT.match(regex.text, node.start)):
            slash, low, high = count[1], count[2] or "0", count[4] or count[6] or ""
            comma = "," if count[3] or count[5] else ""
            effect = "is an error" if regex.is_rejected(*count.span()) else "is text, and no count"
            repair = f"{slash}{{{low}{comma}{high}{slash}}}"
            yield regex.fault(*count.span(), f"in {regex.dialect.name}, `{count[0]}` {effect}", repair)


def _takes_count(node: Node) -> bool:
    """After plain text, as in `one of {1, 2}`, the braces are text too."""
    return node.type in (Type.SET, Type.CLASS, Type.ANY, Type.GROUP, Type.OPAQUE) or node.is_escaped()
