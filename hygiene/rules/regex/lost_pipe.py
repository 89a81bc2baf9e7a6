"""A list of alternatives that runs over several strings, with no `|` at one of the joints.

The last word of one line and the first of the next become one word, and neither is matched. It is reported
where the other joints of the list have their `|`.

The fix adds it. It is unsafe: the pattern then matches more.
"""

from itertools import pairwise

from hygiene.regex.parsed_site import Faults, Regex
from hygiene.regex.tree import Node, Type
from hygiene.rules.rule import Example, LookAlike

_COLOURS = 'import re\nre.compile(\n    "red|green|"\n    "blue|cyan%s"\n    "pink|grey"\n)\n'
EXAMPLES = (
    Example("a.py", _COLOURS % "", _COLOURS % "|"),
    LookAlike("a.py", 'import re\nre.compile(\n    "red|green|bl"\n    "ue|cyan"\n)\n'),
)

_MIN_ALTERNATIVES = 4
_MIN_WORD = 2


def inspect(regex: Regex) -> Faults:
    if regex.site.verbose:
        return
    pattern = regex.site.pattern
    joints = [at for at in range(1, len(regex.text)) if pattern.starts_a_string(at)]
    for group in regex.groups if len(joints) > 1 else ():
        if len(group.children) < _MIN_ALTERNATIVES:
            continue
        pipes = {at for left, right in pairwise(group.children) for at in (left.end, right.start)}
        inner = [at for at in joints if group.children[0].start < at < group.children[-1].end]
        lacking = [at for at in inner if at not in pipes]
        for at in lacking if 2 * len(lacking) <= len(inner) else ():
            if any(_joins_two_words(branch, at) for branch in group.children):
                message = "no `|` stands between this string and the next, so two alternatives are one"
                yield regex.fault(
                    at - 1, at, message, [(at - 1, at, regex.text[at - 1] + regex.operator("|"))]
                )


def _joins_two_words(branch: Node, at: int) -> bool:
    if not branch.start + _MIN_WORD <= at <= branch.end - _MIN_WORD:
        return False
    around = [node for node in branch.children if node.start in (at - 1, at)]
    is_text = all(node.type is Type.CHARACTER for node in branch.children)
    return is_text and len(around) == 2 and all(node.is_word_character for node in around)
