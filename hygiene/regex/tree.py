"""A parsed pattern."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

HOLE = "\ud800"
"""Stands in a pattern for text that is only known at run time. No decoded source holds this character."""
UNBOUNDED = 1 << 40


class Type(Enum):
    CHARACTER = auto()
    ANY = auto()
    CLASS = auto()  # value: the letter of `\d`, or the name in `[:digit:]`
    SET = auto()  # value: "^" if negated
    RANGE = auto()
    ASSERTION = auto()  # value: `^`, `$`, or the character after the backslash
    GROUP = auto()  # value: the opener after `(`; children: its branches
    BRANCH = auto()
    REPEAT = auto()  # value: the quantifier, as an extended regex spells it
    REFERENCE = auto()  # value: the group's number or name
    OPAQUE = auto()  # a hole, or syntax whose meaning no rule needs


class Node(NamedTuple):
    type: Type
    start: int
    end: int
    value: str = ""
    children: Sequence["Node"] = ()
    low: int = 1
    high: int | None = 1

    def is_plain(self, characters: str | None = None) -> bool:
        """Whether it is one character, written as itself."""
        return self.end - self.start == 1 and self.is_character(characters)

    def is_escaped(self, characters: str | None = None) -> bool:
        """Whether it is one character, written after a backslash."""
        return self.end - self.start == 2 and self.is_character(characters)

    def is_character(self, characters: str | None = None) -> bool:
        return self.type is Type.CHARACTER and (characters is None or self.value in characters)

    @property
    def is_word_character(self) -> bool:
        return self.type is Type.CHARACTER and (self.value.isalnum() or self.value == "_")

    @property
    def captures(self) -> bool:
        return self.type is Type.GROUP and (
            not self.value or ("<" in self.value and self.value.endswith(">"))
        )

    @property
    def is_plain_group(self) -> bool:
        """A group that only groups or captures: no lookaround, condition or change of flags."""
        return self.captures or (self.type is Type.GROUP and self.value == "?:")

    @property
    def atom(self) -> "Node":
        """The node without its quantifiers."""
        node = self
        while node.type is Type.REPEAT:
            node = node.children[0]
        return node


NOTHING = Node(Type.BRANCH, 0, 0)
"""The neighbour of a node at the edge of its branch."""


class Problem(NamedTuple):
    """A reason for which the engine rejects the pattern."""

    start: int
    end: int
    text: str
    foreign: bool = False
    """The syntax is fine in other dialects."""
    local: bool = False
    """No text before or after these characters could mend it."""
    unpaired: str = ""
    """The bracket that lacks its partner."""


class Place(NamedTuple):
    """A node among its siblings."""

    node: Node
    siblings: Sequence[Node]
    position: int
    alternatives: int
    depth: int

    def neighbour(self, step: int) -> Node:
        index = self.position + step
        return self.siblings[index] if 0 <= index < len(self.siblings) else NOTHING


class Tree(NamedTuple):
    root: Node
    groups: int
    names: frozenset[str]
    problems: list[Problem]

    def places(self, with_letters: bool) -> Iterator[Place]:
        """Every node of every branch. What is in a set or under a quantifier is not visited apart."""
        groups = [(self.root, 0)]
        while groups:
            group, depth = groups.pop()
            for branch in group.children:
                for position, node in enumerate(branch.children):
                    is_letter = node.end - node.start == 1 and (node.value.isalnum() or node.value == " ")
                    if is_letter and not with_letters:
                        continue
                    yield Place(node, branch.children, position, len(group.children), depth)
                    if node.children and node.atom.type is Type.GROUP:
                        groups.append((node.atom, depth + 1))


def width(node: Node) -> tuple[int, int] | None:
    """The least and the most characters that the node can match, if known."""
    if node.type in (Type.OPAQUE, Type.REFERENCE) or (
        node.type is Type.GROUP and node.value.startswith("?(")
    ):
        return None
    if node.type is Type.ASSERTION or (node.type is Type.GROUP and node.value in ("?=", "?!", "?<=", "?<!")):
        return 0, 0
    if node.type not in (Type.GROUP, Type.BRANCH, Type.REPEAT):
        return 1, 1
    known = [each for child in node.children if (each := width(child))]
    if len(known) < len(node.children):
        return None
    lows, highs = [each[0] for each in known], [each[1] for each in known]
    if node.type is Type.GROUP:
        return min(lows), max(highs)
    return sum(lows) * node.low, sum(highs) * (UNBOUNDED if node.high is None else node.high)
