"""A site with its pattern parsed, and what a rule can say of it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from hygiene.core.finding import Edit
from hygiene.core.lazy import lazy
from hygiene.regex.dialects import EXTENDED_OF
from hygiene.regex.members import listed, taken_out
from hygiene.regex.parser import parse
from hygiene.regex.site import QUOTED, Site
from hygiene.regex.text import Character, Text, verbatim
from hygiene.regex.tree import HOLE, Node, Place, Type

Repair = tuple[int, int, str]


class Fault(NamedTuple):
    start: int
    end: int
    message: str
    edits: tuple[Edit, ...]
    rejected: bool
    """The engine refuses the pattern, or warns of it."""
    minor: bool = False
    """The pattern still matches all that it should, and little else."""
    repairs: tuple[Repair, ...] = ()
    """What its edits do to the decoded pattern."""

    def unrepaired(self) -> "Fault":
        return self._replace(edits=(), repairs=())


_VISIBLE = str.maketrans({"\t": r"\t", "\n": r"\n", "\r": r"\r"})
_CLASSES = {"d": "0-9", "w": "A-Za-z0-9_", "s": "[:space:]"}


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
    def edits_a_regex(self) -> bool:
        """The replacement writes a regex, so what looks like syntax in the pattern is the old one's text."""
        syntax = r"\\\\[dsw][*+{]|\{\d+,\d*\}|\w-\w\][*+]"
        return bool(self.site.replacement and re.search(syntax, self.site.replacement.value))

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
        """`\\d` and its kin, as this dialect spells them on every system."""
        if shorthand in self.dialect.shorthands and not self.dialect.takes_longest:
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
            message += f"; did you mean `{repair.translate(_VISIBLE)}`?"
            if not within and (lost := self._taken_out(start, end, repair)):
                message += f" That takes {listed(lost)} out of the set"
            repair = [(start, end, repair)]
        rejected = rejected or (not within and self.is_rejected(start, end))
        # There, a part that matches too much makes the whole match too little.
        is_negated = any(
            each.value in ("?!", "?<!") and each.start < start < each.end for each in self.groups
        )
        fault = Fault(*text.span(start, end), message, (), rejected, minor and not is_negated)
        return self.with_repairs(fault, repair or (), within)

    def with_repairs(self, fault: Fault, repairs: Sequence[Repair], within: Text | None = None) -> Fault:
        """If one of them cannot be spelled, the fault has no repair at all."""
        edits = [(within or self.site.pattern).edit(*each) for each in repairs]
        if not all(edits):
            return fault.unrepaired()
        return fault._replace(
            edits=(*fault.edits, *filter(None, edits)), repairs=() if within else (*fault.repairs, *repairs)
        )

    def left_over(self, faults: Sequence[Fault], slip: re.Pattern[str]) -> list[re.Match[str]]:
        """Where the same slip may have been made again, with too little evidence to report it."""
        repairs = [repair for fault in faults for repair in fault.repairs]
        found = slip.finditer(self.text) if repairs else ()
        return [each for each in found if not any(a < each.end() and each.start() < b for a, b, _ in repairs)]

    def unless_repeated(self, found: Iterable[Fault], slip: re.Pattern[str]) -> list[Fault]:
        """The faults, and their repairs only if no such slip would be left."""
        faults = list(found)
        return [fault.unrepaired() for fault in faults] if self.left_over(faults, slip) else faults

    def repaired(self, faults: Sequence[Fault]) -> "Regex":
        """The pattern after their repairs, as if it were written with no escapes of the host's."""
        text, untouched = self.text, len(self.text)
        for start, end, new in sorted((repair for fault in faults for repair in fault.repairs), reverse=True):
            if end <= untouched:
                text, untouched = text[:start] + new + text[end:], start
        characters = [Character(value, at, at + 1, verbatim) for at, value in enumerate(text)]
        site = self.site._replace(
            pattern=Text(characters, text.encode("ascii", "replace")), flag=None, broken_script=None, eaten=()
        )
        if any(site.to_extended in fault.edits for fault in faults):
            site = site._replace(dialect=EXTENDED_OF[site.dialect.name], to_extended=None)
        if any(fault.edits and not fault.repairs for fault in faults):
            # The host's quotes or the replacement may have been mended, which the pattern does not show.
            site = site._replace(replacement=None, only_text=False)
        return Regex(site, self._verbose)

    def _taken_out(self, start: int, end: int, repair: str) -> list[str]:
        for node in self.sets:
            if node.start <= start and end <= node.end:
                respelled = self.text[node.start : start] + repair + self.text[end : node.end]
                return taken_out(node, respelled, self.dialect)
        return []

    def is_rejected(self, start: int, end: int) -> bool:
        return any(each.start < end and start < each.end for each in self.tree.problems[:20])


Faults = Iterator[Fault]
