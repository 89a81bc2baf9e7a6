"""A site with its pattern parsed, and what a rule can say of it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hygiene.core.finding import Edit
from hygiene.core.lazy import lazy
from hygiene.regex.members import listed, taken_out
from hygiene.regex.parser import parse
from hygiene.regex.site import QUOTED, Site
from hygiene.regex.text import Text
from hygiene.regex.tree import HOLE, Node, Place, Type


class Fault(NamedTuple):
    start: int
    end: int
    message: str
    edits: tuple[Edit, ...]
    rejected: bool
    """The engine refuses the pattern, or warns of it."""
    minor: bool = False
    """The pattern still matches all that it should, and only too much."""


Repair = tuple[int, int, str]

_CLASSES = {"d": "0-9", "w": "A-Za-z0-9_", "s": "[:space:]"}
_MAX_REPARSED = 5_000
"""Characters. Each repair of a pattern up to this length is parsed before it is offered."""


class Regex:
    """A site with its pattern parsed. Offsets count the characters of the decoded pattern."""

    def __init__(self, site: Site, verbose: bool) -> None:
        self.site, self.dialect, self.text = site, site.dialect, site.pattern.value
        self.tree = parse(self.text, site.dialect, verbose)
        self._verbose = verbose

    @lazy
    def places(self) -> list[Place]:
        """Less the plain letters, digits and spaces, which are most of a pattern and rarely matter."""
        return list(self.tree.places(with_letters=False))

    @lazy
    def sets(self) -> list[Node]:
        return [place.node.atom for place in self.places if place.node.atom.type is Type.SET]

    @lazy
    def groups(self) -> list[Node]:
        """The whole pattern comes first."""
        inner = [place.node.atom for place in self.places if place.node.atom.type is Type.GROUP]
        return [self.tree.root, *inner]

    @lazy
    def place_of_group(self) -> dict[int, Place]:
        """By the `id` of the nodes of each of its branches."""
        groups = (place for place in self.places if place.node.atom.type is Type.GROUP)
        return {id(branch.children): place for place in groups for branch in place.node.atom.children}

    @lazy
    def group_numbers(self) -> dict[int, int]:
        """By where each capturing group starts. A placeholder may hold more, so those after one have none."""
        known_end = (self.text + HOLE).index(HOLE)
        starts = sorted(each.start for each in self.groups if each.captures and each.start < known_end)
        return {start: number for number, start in enumerate(starts, 1)}

    @lazy
    def has_references(self) -> bool:
        return any(place.node.atom.type is Type.REFERENCE for place in self.places)

    @property
    def replacement_has_references(self) -> bool:
        return bool(self.site.replacement and re.search(r"\\[1-9]", self.site.replacement.value))

    @property
    def groups_may_be_read(self) -> bool:
        return self.site.extent_matters or self.site.groups_are_read or self.has_references

    @lazy
    def quantifiers(self) -> set[str]:
        """Those in use, as an extended regex spells them."""
        return {place.node.value for place in self.places if place.node.type is Type.REPEAT}

    def source_of(self, start: int, end: int) -> str:
        """These characters as a message shows them."""
        text = self.text[start:end].replace(HOLE, "…")
        shown = "".join(
            f"\\{chr(ord(each) - QUOTED)}" if 0 <= ord(each) - QUOTED < 128 else each for each in text
        )
        return shown if len(shown) <= 60 else shown[:57] + "..."

    def inside(self, node: Node) -> str:
        """What a set lists, as it is written."""
        return self.text[node.start + 1 + len(node.value) : node.end - 1]

    def is_in_a_set(self, position: int) -> bool:
        return any(each.start < position < each.end for each in self.sets)

    def operator(self, character: str) -> str:
        """`(`, `|` and their kin, as this dialect spells them."""
        return "\\" + character if self.dialect.basic else character

    def members_for(self, shorthand: str) -> str:
        """What stands for `\\d`, `\\s` or `\\w` inside a set of this dialect."""
        return " \t" if shorthand == "s" and not self.dialect.posix_classes else _CLASSES[shorthand]

    def class_for(self, shorthand: str) -> str:
        """`\\d` and its kin, as this dialect spells them."""
        if shorthand in self.dialect.shorthands:
            return "\\" + shorthand
        negation = "^" if shorthand.isupper() else ""
        return f"[{negation}{self.members_for(shorthand.lower())}]"

    def brackets_for_group(self, position: int) -> tuple[str, str] | None:
        """What would open and close a new group here. None if that would renumber another."""
        if self.dialect.extensions:
            return "(?:", ")"
        if any(group.start >= position for group in self.groups[1:]):
            return None
        return self.operator("("), self.operator(")")

    def fault(
        self,
        start: int,
        end: int,
        message: str,
        repair: str | Sequence[Repair] | None = None,
        *,
        rejected: bool = False,
        minor: bool = False,
        within: Text | None = None,
    ) -> Fault:
        """A string `repair` takes the place of the characters at fault, and is offered in the message."""
        text = within or self.site.pattern
        if isinstance(repair, str):
            message += f"; did you mean `{repair}`?"
            if not within and (lost := self._taken_out(start, end, repair)):
                message += f" That takes {listed(lost)} out of the set"
            repair = [(start, end, repair)]
        if repair and not within and self._is_broken_by(repair):
            repair = None
        edits = [text.edit(*each) for each in repair or ()]
        offered = tuple(edit for edit in edits if edit) if all(edits) else ()
        rejected = rejected or (not within and self.is_rejected(start, end))
        return Fault(*text.span(start, end), message, offered, rejected, minor)

    def _is_broken_by(self, repairs: Sequence[Repair]) -> bool:
        if self.tree.problems or len(self.text) > _MAX_REPARSED:
            return False
        repaired = self.text
        for start, end, text in sorted(repairs, reverse=True):
            repaired = repaired[:start] + text + repaired[end:]
        return bool(parse(repaired, self.dialect, self._verbose).problems)

    def _taken_out(self, start: int, end: int, repair: str) -> list[str]:
        for node in self.sets:
            if node.start <= start and end <= node.end:
                respelled = self.text[node.start : start] + repair + self.text[end : node.end]
                return taken_out(node, respelled, self.dialect)
        return []

    def is_rejected(self, start: int, end: int) -> bool:
        return any(each.start < end and start < each.end for each in self.tree.problems[:20])


Faults = Iterator[Fault]
