"""Anchors around a list of words with no parentheses, as in `^on|off|auto$` or `\\.gif|png|svg$`.

`|` binds last, so `^` belongs to the first word alone and `$` to the last. The others match anywhere:
here `coffee` passes. Two alternatives, as in `^a|b$`, are often meant and are not reported. The same
befalls the text around a `"|".join(words)`, and the number in `Version|Release (\\d+)`.

If it is plain where the list ends, the fix puts it in a group. It is unsafe: the pattern then matches less.
"""

import re
from collections.abc import Sequence
from itertools import dropwhile

from hygiene.regex.parsed_site import Faults, Regex
from hygiene.regex.tree import HOLE, Node, Type
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.sh", "grep -E '^on|off|auto$' log\n", "grep -E '^(on|off|auto)$' log\n"),
    LookAlike("a.py", 'import re\nre.compile("^(?:" + "|".join(words) + ")$")\n'),
    LookAlike("a.sh", "grep -E '^lib|so$|^$' log\ngrep -E '^_|__|_$' log\n"),
)

_JOIN = re.compile(r"""\{?r?["']\|["']\.join\(""")
_PAIRS = (("^", "$"), ("A", "Z"), ("A", "z"), ("b", "b"), ("<", ">"))


def inspect(regex: Regex) -> Faults:
    if len(regex.tree.root.children) > 1 and all(branch.children for branch in regex.tree.root.children):
        yield from list(_written_out(regex)) or _lopsided(regex)
    if not regex.site.pattern.is_constant:
        yield from _joined(regex)


def _joined(regex: Regex) -> Faults:
    """`"^" + "|".join(words) + "$"`, where the words are only known at run time."""
    branches = regex.tree.root.children
    if len(branches) > 1 or len(branches[0].children) < 2 or regex.site.whole:
        return
    nodes = branches[0].children
    placeholders = [node for node in nodes if node.value == HOLE]
    if len(placeholders) == 1 and _is_join(regex, placeholders[0]):  # another might hold a bracket
        message = "what stands around these joined alternatives binds only the outer ones; group them"
        yield regex.fault(placeholders[0].start, placeholders[0].end, message)


def _is_join(regex: Regex, placeholder: Node) -> bool:
    return bool(_JOIN.match(regex.site.pattern.spelling(placeholder.start)))


def _written_out(regex: Regex) -> Faults:
    branches = regex.tree.root.children
    if len(branches) < 3 or regex.site.whole:
        return
    opener, *first = branches[0].children
    *last, closer = branches[-1].children
    are_anchors = opener.type is closer.type is Type.ASSERTION and (opener.value, closer.value) in _PAIRS
    are_suffixes = opener.is_escaped(".") and closer.type is Type.ASSERTION and closer.value == "$"
    if not (are_anchors or are_suffixes):
        return
    if all(map(_is_word, (first, *(branch.children for branch in branches[1:-1]), last))):
        before, after = (regex.text[each.start : each.end] for each in (opener, closer))
        message = f"`{before}` binds only the first alternative and `{after}` only the last; group them"
        repairs = []
        if brackets := regex.brackets_for_group(opener.end):
            repairs.append((opener.start, opener.end, before + brackets[0]))
            repairs.append((closer.start, closer.end, brackets[1] + after))
        yield regex.fault(opener.start, opener.end, message, repairs)


def _lopsided(regex: Regex) -> Faults:
    """One alternative holds all the context, and the others are bare, as in `Version|Release (\\d+)`."""
    branches = regex.tree.root.children
    first, *middle, last = (branch.children for branch in branches)
    if not regex.site.pattern.is_constant or regex.site.verbose:
        return
    if _shares_what_follows(regex, [first, *middle], last) or _shares_a_start(first, [*middle, last]):
        message = "`|` binds last, so what stands around these alternatives belongs to one alone; group them"
        yield regex.fault(branches[0].end, branches[1].start, message)


def _shares_what_follows(regex: Regex, bare: list[Sequence[Node]], last: Sequence[Node]) -> bool:
    """The program reads a value that only the last alternative captures."""
    bare = [list(dropwhile(lambda node: node.value in ("^", "<"), bare[0])), *bare[1:]]
    if not regex.site.extent_matters or regex.site.replacement:
        return False
    if all(len(nodes) == 1 and nodes[0].value == "?:" for nodes in bare):
        return last[0].value == "?:" and any(map(_captures_a_value, last[1:]))
    rest = list(dropwhile(_is_letter, last))
    starts_with_word = len(last) - len(rest) > 1 and bool(rest) and rest[0].atom.value in (" ", "s", ":", "=")
    return starts_with_word and all(map(_is_name, bare)) and any(map(_captures_a_value, rest))


def _shares_a_start(first: Sequence[Node], bare: list[Sequence[Node]]) -> bool:
    """`^NS|MX|PTR|SRV`, `\\.gif|png|svg` or `^(on)|(off)`."""
    if not (first[0].value == "^" or first[0].is_escaped(".")):
        return False
    choices = [first[1:], *bare]
    if all(len(nodes) == 1 and nodes[0].captures for nodes in choices):
        return all(_is_name(branch.children) for (group,) in choices for branch in group.children)
    # `^Filesystem|tmpfs|cdrom` is meant: its first word is of another kind.
    is_one_list = len({nodes[0].value.isupper() for nodes in choices if nodes}) == 1
    return is_one_list and len(choices) > (3 if first[0].value == "^" else 2) and all(map(_is_name, choices))


def _captures_a_value(node: Node) -> bool:
    return node.captures and _has_a_run(node)


def _has_a_run(node: Node) -> bool:
    return node.high != 1 or any(map(_has_a_run, node.children))


def _is_name(nodes: Sequence[Node]) -> bool:
    return len(nodes) > 1 and all(map(_is_letter, nodes))


def _is_letter(node: Node) -> bool:
    return node.is_plain() and node.value.isalnum()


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
