"""An escape that the host language takes for itself, so that the regex engine never sees it.

In an ordinary string `"\\b"` is a backspace and `"\\1"` a control character, CMake and C++ turn `"\\."`
into a bare dot, and an f-string turns `\\d{4}` into `\\d4`. make takes a single `$` and the sign after it for
a variable, and in `configure.ac` m4 takes the brackets of `[0-9]` for its quotes. A bare dot among other text
only matches a little too much, so that finding is minor.

The fix spells the escape so that it arrives. It is unsafe: the pattern then matches other text.
"""

import re
from collections.abc import Iterator

from hygiene.regex.dialects import SHORTHANDS
from hygiene.regex.escapes import CONTROLS
from hygiene.regex.parsed_site import Fault, Faults, Regex, Repair
from hygiene.regex.tree import HOLE, NOTHING, Node, Place, Type
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.py", 'import re\nre.compile("\\bcat")\n', 'import re\nre.compile("\\\\bcat")\n'),
    LookAlike("a.py", 'import re\nre.compile("\\x08|[\\t\\n]")\n'),
)

_COUNT = re.compile(r"\{\d+(?:, ?\d*)?\}")
_WORD = re.compile(r"[A-Z]{3}")
"""In `\\STOP` the backslash is needless, and no class was meant."""
_OPERATORS = ".()[|*+?^{"
_PLAINLY_A_SET = re.compile(r"(?:0-9|a-[fz]|A-[FZ]|[-+,;:=_/ ]){2,}|0-9|a-z|A-Z")


def inspect(regex: Regex) -> Faults:
    yield from (Fault(*eaten, rejected=False) for eaten in regex.site.eaten)
    if escaped := set(regex.site.pattern.escapes()):
        for place in regex.places:
            if place.node.atom.start in escaped and (fault := _control_or_count(regex, place)):
                yield fault
        yield from _dropped_backslashes(regex, escaped)
    if replacement := regex.site.replacement:
        for index, value in enumerate(replacement.value):
            spelled = replacement.spelling(index)
            if re.fullmatch(r"\\[1-9]", spelled) and int(spelled[1]) <= regex.tree.groups and value != "\\":
                reference = "$" + spelled[1] if regex.dialect.replacement == "ecmascript" else spelled
                message = (
                    f"the string takes `{spelled}` for itself, so this is no reference to group {spelled[1]}"
                )
                yield regex.fault(
                    index, index + 1, message, [(index, index + 1, reference)], within=replacement
                )


def _control_or_count(regex: Regex, place: Place) -> Fault | None:
    node = place.node.atom
    start, spelled = node.start, regex.site.pattern.spelling(node.start)
    if spelled == "\\b" and node.is_plain(CONTROLS["b"]) and not _is_overstrike(place):
        message = "in this string `\\b` is a backspace, and no word boundary"
    elif (
        re.fullmatch(r"\\[1-7]", spelled)
        and node.is_plain("\1\2\3\4\5\6\7")
        and int(spelled[1]) <= regex.tree.groups
    ):
        message = f"in this string `{spelled}` is a control character, and no back-reference"
    elif node.value == HOLE and _COUNT.fullmatch(spelled) and _takes_count(place.neighbour(-1)):
        message = f"the f-string takes `{spelled}` for a field, so this is no count; double the braces"
        spelled = spelled.replace(" ", "")
    else:
        return None
    return regex.fault(start, start + 1, message, [(start, start + 1, spelled)])


def _takes_count(node: Node) -> bool:
    return node.type in (Type.CLASS, Type.SET, Type.GROUP, Type.ANY, Type.OPAQUE)


def _is_overstrike(place: Place) -> bool:
    """Terminal output makes bold text with a character, a backspace and the character again."""

    def is_one_character(node: Node) -> bool:
        only = node.children[0].children if node.type is Type.GROUP else [node]
        return len(only) == 1 and (only[0].type is Type.ANY or only[0].value in ("_", "^", "\b"))

    neighbours = [place.neighbour(step) for step in (-1, 1)]
    alone = neighbours == [NOTHING, NOTHING] or place.node.type is Type.REPEAT
    return alone or any(is_one_character(node) for node in neighbours if node.type is not Type.ASSERTION)


def _dropped_backslashes(regex: Regex, escaped: set[int]) -> Faults:
    """One finding for all of them, since `\\(` and `\\)` can only be mended together."""
    pattern = regex.site.pattern
    dropped = [at for at in sorted(escaped) if pattern.spelling(at) == "\\" + regex.text[at]]
    repairs = sorted(_repairs(regex, set(dropped))) if dropped else []
    if repairs:
        grave = [repair for repair in repairs if regex.text[repair[0]] != "."]
        start, end, meant = (grave or repairs)[0]
        character = regex.text[start]
        effect = {".": "any character", "(": "a group", "[": "a set"}.get(character, "an operator")
        effect = f"the letter {character}" if character.isalpha() else effect
        message = f"`\\{character}` loses its backslash before the engine sees it, and means {effect}"
        spelled = pattern.edit(start, end, meant)
        hint = f"; did you mean `{spelled.text.decode()}`?" if spelled else ""
        rejected = bool(grave and regex.tree.problems)
        yield regex.fault(
            start, end, message + hint, repairs, rejected=rejected, minor=not grave and _has_text(regex)
        )


def _has_text(regex: Regex) -> bool:
    """Without any, as in `\\.` or `(.*)\\.(.*)`, a bare dot matches at every character."""
    atoms = (place.node.atom for place in regex.tree.places(with_letters=True))
    return any(atom.type not in (Type.ANY, Type.ASSERTION, Type.GROUP) for atom in atoms)


def _repairs(regex: Regex, dropped: set[int]) -> Iterator[Repair]:
    text, dialect = regex.text, regex.dialect
    in_sets = {at for each in regex.sets for at in range(each.start + 1, each.end)}
    already_escaped = {escape.start() + 1 for escape in re.finditer(r"(?s)\\.", text)}
    meant = set(_meant_as_operators(regex))
    if regex.site.in_shell:  # there a backslash is how one gets `(` or `*` past the shell
        meant |= {at for at in dropped if text[at] != "." and not text[at].isalpha()}
    for at in dropped - meant:
        character = text[at]
        if character == "?" and "??" in text[max(at - 1, 0) : at + 2]:
            continue  # C's way around trigraphs
        if at in already_escaped:
            continue  # `"\\\."` arrives as `\.`
        if at in in_sets:
            if character in "dsw":
                yield (
                    at,
                    at + 1,
                    "\\" + character if dialect.escapes_in_sets else regex.members_for(character),
                )
        elif character in SHORTHANDS and not _WORD.match(text, at):
            yield at, at + 1, regex.class_for(character)
        elif character in _OPERATORS and (character != "{" or dialect.intervals):
            yield at, at + 1, "\\" + character
        elif character == "$" and text[at + 1 : at + 2].isalnum():
            yield at, at + 1, "\\$"


def _meant_as_operators(regex: Regex) -> Iterator[int]:
    """Out of sed habit, people write `\\(a\\|b\\)` and `[0-9]\\+`, which here work as they meant."""
    knows_how = "\\" in regex.text  # another escape has arrived
    means_groups = knows_how or regex.replacement_has_references or regex.site.groups_are_read
    for place in regex.places:
        node, atom = place.node, place.node.atom
        if node.type is Type.REPEAT and atom.type in (Type.SET, Type.ANY, Type.GROUP):
            was_escaped = atom.type is not Type.GROUP and regex.site.pattern.spelling(atom.start)[0] == "\\"
            yield from () if was_escaped else (atom.end,)
        if atom.type is Type.GROUP and (means_groups or len(atom.children) > 1 or node is not atom):
            yield from (atom.start, *(branch.end for branch in atom.children))
        elif node.type is Type.ASSERTION and place.position == 0:
            yield node.start
        elif atom.type is Type.SET and _PLAINLY_A_SET.fullmatch(regex.inside(atom)):
            yield from (atom.start, atom.end)
    yield from (branch.end for branch in regex.tree.root.children if len(branch.children) > 1)
