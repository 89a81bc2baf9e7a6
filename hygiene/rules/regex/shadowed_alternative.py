"""An alternative that an earlier, shorter one hides, as `<` hides `<=` in `<|<=`.

Most engines take the first alternative that matches. With nothing after it to send them back, the longer
one is never chosen, and its tail is left over. POSIX engines take the longest, and are not judged. Nor
is an order that cannot matter, as when a substitution puts the group back at its end.

The fix puts the longer one first. It is unsafe: the pattern then matches more text.
"""

import re
from collections.abc import Iterator, Sequence

from hygiene.regex.members import holds, members
from hygiene.regex.parsed_site import Faults, Regex, Repair
from hygiene.regex.tree import NOTHING, Node, Type
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.py", 'import re\nre.findall("<|<=", s)\n', 'import re\nre.findall("<=|<", s)\n'),
    LookAlike("a.py", 'import re\nre.findall("(<|<=) 1", s)\nre.fullmatch("<|<=", s)\n'),
)

_IMMOVABLE = re.compile(r"(?<!\\)\((?!\?:)|\\\\\(|\n")
_LAST_REFERENCE = re.compile(r"(?:\\(\d)|\\g<(\w+)>|\$(\d))\Z")
_ANY_REFERENCE = re.compile(r"\\[\dg]|\$[\d&]")
_MAX_TEXTS = 32
_MAX_LENGTH = 64
_MAX_REORDERED = 200


def inspect(regex: Regex) -> Faults:
    site = regex.site
    if regex.dialect.takes_longest:
        return
    if site.whole is not False or not (site.extent_matters and site.text_matters) or regex.tree.problems:
        return
    for group in _final_groups(regex.tree.root):
        # Flags and blanks at the start of a branch are no part of it.
        branches = [
            each._replace(start=each.children[0].start) if each.children else each for each in group.children
        ]
        if _is_put_back(regex, group):
            continue
        hidden = [
            each for each in _hidden(branches) if _is_read(regex, group) or not _is_taken(regex, each[1])
        ]
        if hidden:
            shorter, longer = hidden[0]
            message = (
                f"`{regex.source_of(longer.start, longer.end)}` is never chosen, since "
                f"`{regex.source_of(shorter.start, shorter.end)}` comes first and matches its start"
            )
            if len(hidden) > 1:
                message += f"; {len(hidden)} alternatives are hidden in all"
            repair = _reordered(regex, branches, hidden)
            # The match is then the same, and only a group differs, which may be tested for truth alone.
            is_same_match = all(_is_taken(regex, each) for _, each in hidden) and not site.replacement
            yield regex.fault(longer.start, longer.end, message, repair, minor=is_same_match)


def _is_put_back(regex: Regex, group: Node) -> bool:
    """The group ends the pattern, and its only reference ends the replacement."""
    replacement = regex.site.replacement.value if regex.site.replacement else ""
    last = _LAST_REFERENCE.search(replacement)
    if not last or group.end != len(regex.text):
        return False
    label = last[last.lastindex or 0]
    is_own = label in ("0", str(regex.group_numbers.get(group.start))) or group.value.endswith(f"<{label}>")
    return is_own and replacement.count(last[0]) == 1


def _is_read(regex: Regex, group: Node) -> bool:
    replacement = regex.site.replacement
    if replacement and replacement.is_constant and not _ANY_REFERENCE.search(replacement.value):
        return False
    return group.captures


def _is_taken(regex: Regex, branch: Node) -> bool:
    """Whether a `.*` or the like follows its group, and takes the tail that is left over."""
    place = regex.place_of_group.get(id(branch.children))
    after = place.neighbour(1) if place else NOTHING
    if after.type is not Type.REPEAT or regex.text[after.atom.end : after.end] != "*":
        return False
    return all(node.is_character() and _takes(after.atom, node.value) for node in branch.children)


def _takes(atom: Node, character: str) -> bool:
    if atom.type is Type.SET:
        return (character in members(atom)) != bool(atom.value)
    return atom.type is Type.ANY or holds(atom, character)


def _final_groups(group: Node) -> Iterator[Node]:
    """The groups after which nothing can fail, so that the engine never comes back for another try."""
    if len(group.children) > 1:
        yield group
    for branch in group.children:
        for node in reversed(branch.children):
            if node.atom.is_plain_group and node.low <= 1:
                yield from _final_groups(node.atom)
            if node.type is not Type.REPEAT or node.low > 0:
                break


def _hidden(branches: Sequence[Node]) -> Iterator[tuple[Node, Node]]:
    """Each hidden branch, after the first of those that hide it. A mere duplicate does no harm."""
    earlier: dict[str, Node] = {}
    for branch in branches:
        texts, is_complete = _beginnings(branch.children)
        hiders = [_first_prefix(text, earlier) for text in texts]
        known = [hider for hider in hiders if hider]
        if len(known) == len(texts) and not (is_complete and all(text in earlier for text in texts)):
            yield min(known, key=lambda hider: hider.start), branch
        if is_complete:
            earlier.update({text: branch for text in texts if text not in earlier})


def _first_prefix(text: str, earlier: dict[str, Node]) -> Node | None:
    prefixes = [earlier[text[:end]] for end in range(1, len(text) + 1) if text[:end] in earlier]
    return min(prefixes, key=lambda branch: branch.start, default=None)


def _beginnings(nodes: Sequence[Node]) -> tuple[list[str], bool]:
    """Texts with one of which every match starts, and whether they are the whole matches."""
    texts = [""]
    for node in nodes[:_MAX_LENGTH]:
        choices = _choices(node)
        if not choices or len(texts) * len(choices) > _MAX_TEXTS:
            return texts, False
        texts = [text + choice for text in texts for choice in choices]
    return texts, len(nodes) <= _MAX_LENGTH


def _choices(node: Node) -> list[str]:
    if node.type is Type.CHARACTER:
        return [node.value]
    if node.type is Type.SET and not node.value and all(_is_printable(each) for each in node.children):
        return members(node)
    if node.type is Type.REPEAT and node.value == "?" and (choices := _choices(node.children[0])):
        return ["", *choices]
    return []


def _is_printable(node: Node) -> bool:
    return node.type is Type.CHARACTER and " " <= node.value <= "~"


def _reordered(regex: Regex, branches: list[Node], hidden: list[tuple[Node, Node]]) -> list[Repair]:
    """Nothing where moving a branch would renumber groups, or part it from flags or a comment."""
    start, end = min(shorter.start for shorter, _ in hidden), hidden[-1][1].end
    branches = [each for each in branches if start <= each.start and each.end <= end]
    if _IMMOVABLE.search(regex.text, start, end) or len(branches) > _MAX_REORDERED:
        return []
    for shorter, longer in hidden:
        branches.remove(longer)
        branches.insert(branches.index(shorter), longer)
    return [(start, end, "|".join(regex.text[each.start : each.end] for each in branches))]
