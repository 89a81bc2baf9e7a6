"""A backslash out of place: `s\\*` for `\\s*`, or `d\\+` for `\\d+`.

The pattern then asks for the very text `s*`, and never matches its input.

The fix moves the backslash. It is unsafe: the pattern then matches other text.
"""

import re

from hygiene.regex.dialects import SHORTHANDS
from hygiene.regex.parsed_site import Faults, Regex
from hygiene.regex.repeats import COUNT
from hygiene.regex.tree import Place, Type
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.py", 'import re\nre.compile(r"key\\s*=s\\*")\n', 'import re\nre.compile(r"key\\s*=\\s*")\n'),
    LookAlike("a.py", 'import re\nre.compile(r"Windows\\* only")\n'),
)

_ESCAPED_QUANTIFIER = re.compile(r"(?:(?<!\\)[.\]]|[sdwSDW])\\[*+]")


def inspect(regex: Regex) -> Faults:
    faults = _swapped(regex)
    yield from faults if regex.dialect.basic else regex.unless_repeated(faults, _ESCAPED_QUANTIFIER)


def _swapped(regex: Regex) -> Faults:
    for place in regex.tree.places(with_letters=True):
        letter, mark = place.node, place.neighbour(1).atom
        if not letter.is_plain(SHORTHANDS) or not mark.is_escaped("*+{"):
            continue
        count = COUNT.match(regex.text, mark.start + 1)
        if (mark.value == "{" and not count) or _is_text(regex, place):
            continue
        end = count.end() if count else mark.end
        quantifier = regex.text[mark.start + 1 : end]
        message = f"`{regex.source_of(letter.start, end)}` matches the text `{letter.value}{quantifier}`"
        yield regex.fault(letter.start, end, message, regex.class_for(letter.value) + quantifier)


def _is_text(regex: Regex, place: Place) -> bool:
    before, after = place.neighbour(-1), place.neighbour(2)
    if before.atom.is_word_character or before.is_character("%\\") or before.atom.type is Type.OPAQUE:
        return True
    if place.node.value.isupper() and (
        place.node.value not in regex.dialect.shorthands or before.is_character("-")
    ):
        return True
    if place.node.value in "dD" and all(each.atom.type is Type.CLASS for each in (before, after)):
        return True  # Fortran's exponent, as in 1D+05
    if len(place.siblings) == 2 and place.alternatives > 1:
        return True  # one name in a list
    # Arithmetic and globs: `s\*\*2`, `w\*x`, `2\*d\+1`, `d\*\.txt`.
    is_operand = after.is_word_character and not place.neighbour(3).atom.value.isalpha()
    has_classes = any(other.node.atom.type is Type.CLASS for other in regex.places)
    if before.is_escaped("+") and place.neighbour(-2).is_word_character and after.is_word_character:
        return True  # a sum of letters
    return after.is_escaped("*+") or ((is_operand or before.is_escaped("*+")) and not has_classes)
