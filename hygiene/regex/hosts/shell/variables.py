"""The value of a shell variable that is assigned once, in a function or in the whole script."""

import re
from collections import Counter, defaultdict

from tree_sitter import Node

from hygiene.core.lazy import lazy
from hygiene.regex.hosts.parsed import text_of

_MENTION = re.compile(
    rb"""^[ \t]*+\#.*+
    |^[ \t]*+(?:local|readonly)\b[\w \t-]*+(?!=)  # declares, and sets nothing
    |(?<![\w$\#{-])(\w++)""",
    re.VERBOSE | re.MULTILINE,
)


class Scope:
    """A function, or the whole script."""

    def __init__(self, text: bytes, node: Node, outer: "Scope | None" = None) -> None:
        self._text, self.node, self.outer = text, node, outer
        self.name = text_of(text, node.child_by_field_name("name"))
        self.values: defaultdict[bytes, list[Node | None]] = defaultdict(list)
        """None stands for a value that is appended, or empty."""

    def add(self, assignment: Node) -> None:
        name = text_of(self._text, assignment.child_by_field_name("name"))
        appends = self._text.startswith(b"+", assignment.start_byte + len(name))
        self.values[name].append(None if appends else assignment.child_by_field_name("value"))
        if self.outer:
            self.outer.add(assignment)

    def constant(self, name: bytes, use: int) -> Node | None:
        """Any other mention of the bare name, as in `read` or `for`, may set it."""
        values = self.values.get(name)
        if not values:
            return self.outer.constant(name, use) if self.outer else None
        value = values[0]
        if len(values) > 1 or not value or value.type == "array" or self._mentions[name] > 1:
            return None
        is_too_late = self.outer and value.end_byte > use
        is_cut_short = self._text.startswith(b"\\\n", value.end_byte)  # by the grammar; the shell reads on
        return None if is_too_late or is_cut_short else value

    @lazy
    def shifts(self) -> bool:
        """Whether `$1` may be another argument than the first."""
        return b"shift" in self._mentions or b"set --" in text_of(self._text, self.node)

    @lazy
    def _mentions(self) -> Counter[bytes]:
        return Counter(_MENTION.findall(text_of(self._text, self.node)))
