"""Anchors around a list of words that has no parentheses, as in `^on|off|auto$`.

`|` binds last, so `^` belongs to the first word alone and `$` to the last. The others match anywhere:
here `coffee` passes. Two alternatives, as in `^a|b$`, are often meant and are not reported.

The fix puts the words in a group. It is unsafe: the pattern then matches less.
"""

from collections.abc import Sequence

from hygiene.regex.parsed_site import Faults, Regex
from hygiene.regex.tree import Node, Type
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.sh", "grep -E '^on|off|auto$' log\n", "grep -E '^(on|off|auto)$' log\n"),
    LookAlike("a.sh", "grep -E '^lib|so$|^$' log\ngrep -E '^_|__|_$' log\n"),
)

_PAIRS = (("^", "$"), ("A", "Z"), ("A", "z"), ("b", "b"), ("<", ">"))


def inspect(regex: Regex) -> Faults:
    branches = regex.tree.root.children
    if len(branches) < 3 or regex.site.whole or not all(branch.children for branch in branches):
        return
    opener, *first = branches[0].children
    *last, closer = branches[-1].children
    if not (opener.type is closer.type is Type.ASSERTION and (opener.value, closer.value) in _PAIRS):
        return
    if all(map(_is_word, (first, *(branch.children for branch in branches[1:-1]), last))):
        before, after = (regex.text[each.start : each.end] for each in (opener, closer))
        message = f"`{before}` binds only the first alternative and `{after}` only the last; group them"
        repairs = []
        if brackets := regex.brackets_for_group(opener.end):
            repairs.append((opener.start, opener.end, before + brackets[0]))
            repairs.append((closer.start, closer.end, brackets[1] + after))
        yield regex.fault(opener.start, opener.end, message, repairs)


def _is_word(nodes: Sequence[Node]) -> bool:
    """An alternative that starts or ends with punctuation may well be meant to match in the middle."""
    if len(nodes) == 1 and nodes[0].is_plain_group:
        return all(_is_word(branch.children) for branch in nodes[0].children)
    if not nodes or any(node.type is Type.ASSERTION for node in nodes):
        return False
    return _is_alphanumeric(nodes[0].atom) and _is_alphanumeric(nodes[-1].atom)


def _is_alphanumeric(node: Node) -> bool:
    if node.type in (Type.SET, Type.RANGE):
        return not node.value and all(map(_is_alphanumeric, node.children))
    if node.type is Type.CLASS:
        return node.value in ("d", "digit")
    return node.is_character() and node.value.isalnum()
