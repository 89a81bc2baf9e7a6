"""A character set that cannot be what it looks like: `[jpg|png]`, `[ERROR]`, `[A-z]`, `[+-=]` or `(0-9)+`.

A set matches one character, and a range takes in all that lies between its ends. Parentheses make no set,
sets do not nest, and only the first `^` of `[^a^b^c]` negates. In a set, a count and the `$` of `[\\s$]` are
members like any other. A set that only holds a few marks too many, as with `A-z`, is a minor finding.

The fix writes the group, ranges or class that was meant. It is unsafe: the pattern then matches other text.
The message names the characters that it takes out of a set, since a script may have come to rely on them.
"""

import re

from hygiene.regex.parsed_site import Faults, Regex
from hygiene.regex.tree import Type
from hygiene.rules.regex.suspect_class.brackets import lone_closers, stray_brackets
from hygiene.rules.regex.suspect_class.operators import misspelled_class, operators_in_set
from hygiene.rules.regex.suspect_class.ranges import accidental_ranges
from hygiene.rules.regex.suspect_class.words import words_in_set
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.py", 'import re\nre.compile("[A-z]+")\n', 'import re\nre.compile("[A-Za-z]+")\n'),
    Example("a.sh", "grep '^[ERROR] disk' log\n", "grep '^\\[ERROR\\] disk' log\n"),
    LookAlike("a.py", 'import re\nre.compile(r"[^~^:][.*][\\[a-z]+]")\n'),
    LookAlike("a.py", 'import re\nre.compile(r"[ -~][!-/:-@][aeiou][Yy|Nn] \\(0-9\\)")\n'),
)

_RANGE = r"(?:0-[1-9]|1-9|a-[fz]|A-[FZ])"
_USUAL_SET = re.compile(rf"\[\^?(?:[^\w|:-]{{1,2}}|{_RANGE}+[_.]*-?)\]")
_RANGES = re.compile(rf"\^?{_RANGE}(?P<more>{_RANGE}+)?[_.-]*")
_MISREADINGS = (misspelled_class, words_in_set, stray_brackets, operators_in_set)


def inspect(regex: Regex) -> Faults:
    for place in regex.places:
        node = place.node.atom
        if node.type is Type.SET and not _USUAL_SET.fullmatch(regex.text, node.start, node.end):
            misread = next(filter(None, (list(find(regex, place)) for find in _MISREADINGS)), None)
            yield from misread or accidental_ranges(regex, node)
    yield from lone_closers(regex)
    yield from _parentheses_for_set(regex)


def _parentheses_for_set(regex: Regex) -> Faults:
    for place in regex.places:
        group = place.node.atom
        if group.type is not Type.GROUP or group.value or len(group.children) > 1:
            continue
        ranges = _RANGES.fullmatch(regex.text, group.children[0].start, group.children[0].end)
        may_be_prose = place.node is group and place.neighbour(-1).is_plain(" ")  # "a digit (0-9)"
        if ranges and (ranges["more"] or not may_be_prose):
            message = f"`{regex.source_of(group.start, group.end)}` is a group that matches this very text"
            repair = f"[{ranges[0]}]" + regex.text[group.end : place.node.end]
            if regex.groups_may_be_read:  # the group must stay, and the run belongs inside it
                repair = regex.operator("(") + repair + regex.operator(")")
            yield regex.fault(group.start, place.node.end, message, repair)
