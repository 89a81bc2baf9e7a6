"""A bare `s`, `d` or `w` before `*`, `+` or a count, where `\\s`, `\\d` or `\\w` was meant.

The pattern compiles, and repeats a letter. With `*` it even matches the simplest input, so the bug hides.
The same slip is found in the sets `[ t]+`, `[^rn]*` and `[sS]*`.

The fix puts the backslash back. It is unsafe: the pattern then matches other text.
"""

import re

from hygiene.regex.dialects import SHORTHANDS
from hygiene.regex.parsed_site import Faults, Regex
from hygiene.regex.tree import Node, Place, Type
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.py", 'import re\nre.compile(r"key\\s*=s*")\n', 'import re\nre.compile(r"key\\s*=\\s*")\n'),
    LookAlike("a.py", 'import re\nre.compile(r"https*://w{3}")\n'),
)

_IDIOMS = re.compile(r"(?<!\\)\[\^?(?: (t[nrfv]*)|(rn)|(sS))\][*+]")  # blanks, a line, anything
_LONE_LETTER = re.compile(r"(?<![A-Za-z%\\])[sdwSDW]{1,2}(?![A-Za-z])")


def inspect(regex: Regex) -> Faults:
    faults = [*_before_repeats(regex), *(_in_idioms(regex) if regex.dialect.escapes_in_sets else ())]
    # With no backslash left at all, any other letter may have lost one too.
    yield from faults if "\\" in regex.text else regex.unless_repeated(faults, _LONE_LETTER)


def _in_idioms(regex: Regex) -> Faults:
    for idiom in _IDIOMS.finditer(regex.text):
        start, end = idiom.span(idiom.lastindex or 0)
        if regex.site.pattern.spelling(start) == regex.text[start]:  # or the string took the backslash
            meant = re.sub(".", r"\\\g<0>", regex.text[start:end])
            yield regex.fault(start, end, f"`{idiom[0]}` lacks a backslash", meant)


def _before_repeats(regex: Regex) -> Faults:
    repeated = [place for place in regex.places if _is_repeated_letter(place.node)]
    if any(_stands_alone(place) and place.node.atom.value not in SHORTHANDS for place in repeated):
        return  # letters are meant, as in a date format
    for place in repeated:
        node, before = place.node, place.neighbour(-1)
        letter = node.atom.value
        if letter not in SHORTHANDS or not _was_a_class(regex, place):
            continue
        message = f"`{regex.source_of(node.start, node.end)}` repeats the letter {letter}"
        repair = regex.class_for(letter) + regex.text[node.start + 1 : node.end]
        if not before.is_plain("/"):
            yield regex.fault(node.start, node.end, message, repair)
        elif letter == "s":
            yield regex.fault(before.start, node.end, f"{message} after a slash", repair)
        else:  # in a path the slash may be meant too, so there is no one repair
            yield regex.fault(node.start, node.end, f"{message}; `{repair}` was probably meant")


def _is_repeated_letter(node: Node) -> bool:
    return (
        node.type is Type.REPEAT and node.value != "?" and node.atom.is_plain() and node.atom.value.isalpha()
    )


def _stands_alone(place: Place) -> bool:
    return not place.neighbour(-1).is_word_character


def _was_a_class(regex: Regex, place: Place) -> bool:
    node, before = place.node, place.neighbour(-1)
    letter = node.atom.value
    if letter.isupper() and (letter not in regex.dialect.shorthands or before.is_character("-")):
        return False  # compiler flags: -D*, -W*
    if letter in "wW" and node.low == node.high == 3:
        return False
    if before.is_character("%\\") or (before.atom.type is Type.OPAQUE and not _is_mirrored(place)):
        return False
    if _ends_a_word(before):
        return _is_mirrored(place) or _separates_words(regex, place)
    return True


def _ends_a_word(node: Node) -> bool:
    if node.type is Type.GROUP and node.value in ("", "?:"):
        return all(branch.children and branch.children[-1].is_word_character for branch in node.children)
    if node.type is Type.REPEAT and node.low == 0 and node.atom.type is Type.GROUP:
        return _ends_a_word(node.atom)
    if node.type is Type.SET:
        return len(node.children) == 2 and len({member.value.lower() for member in node.children} - {""}) == 1
    return node.is_word_character or (node.value == "?" and node.atom.is_word_character)


def _is_mirrored(place: Place) -> bool:
    """`key` `s*=\\s*`: the same class, spelled rightly, stands across the punctuation."""
    node, step = place.node, 1
    while step < 4 and (mark := place.neighbour(step).atom).is_character() and not mark.is_word_character:
        step += 1
        if mark.value.isspace():
            return False
    twin = place.neighbour(step)
    same_class = twin.atom.type is Type.CLASS and twin.atom.value == node.atom.value
    return step > 1 and same_class and twin.value == node.value


def _separates_words(regex: Regex, place: Place) -> bool:
    """`import` `s+(\\w+)`: no word ends in a run of s and goes straight on with the next thing."""
    after = place.neighbour(1).atom
    while after.type is Type.GROUP and after.children[0].children:
        after = after.children[0].children[0].atom
    starts_word = (after.type is Type.CLASS and after.value in "dwS") or after.type is Type.SET
    is_space = place.node.atom.value == "s" and place.node.value == "+"
    # Before a letter it may be `mis+ing`, unless the author spells spaces as `\s` elsewhere.
    return is_space and (starts_word or (after.is_word_character and "\\s" in regex.text))
