"""A pattern that matches any text: one with an empty alternative, a test for `[0-9]*`, or `...` as a filter.

A test with such a pattern cannot fail, and an exclusion turns the tool off. `lib(64|)` is meant, and so is
`(a)|` where the program reads the group. `||` in a long list of words is reported.

The fix removes a spare `|`, or escapes the dots or a leading `|`. It is unsafe: the pattern then matches
less.
"""

from collections.abc import Sequence

from hygiene.regex.parsed_site import Faults, Regex, Repair
from hygiene.regex.tree import Node, Type
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.sh", "grep -Eq 'error|warning|' log\n", "grep -Eq 'error|warning' log\n"),
    LookAlike("a.sh", "grep -Eq 'lib(64|)' log\ngrep -Ex 'yes|' log\n"),
)

_LONG_LIST = 5


def inspect(regex: Regex) -> Faults:
    if regex.text == "..." and regex.site.subject:
        yield regex.fault(0, 3, "`...` matches any three characters", r"\.\.\.")
    elif regex.tree.problems:
        return
    elif regex.text in (regex.operator("|"), regex.operator("|") * 2):
        message = f"`{regex.text}` parts empty alternatives, so it matches everywhere"
        pipe = "|" if regex.dialect.basic else "[|]"
        yield regex.fault(0, len(regex.text), message, pipe * regex.text.count("|"))
    elif _tests_for_nothing(regex):
        message = "every part of this pattern is optional, so it matches any text"
        yield regex.fault(0, len(regex.text), message)
    else:
        yield from _empty_alternatives(regex)


def _tests_for_nothing(regex: Regex) -> bool:
    """`.*` says so on purpose."""
    site, branches = regex.site, regex.tree.root.children
    if site.extent_matters or site.whole is not False or len(branches) > 1 or not site.pattern.is_constant:
        return False
    nodes = [node for node in branches[0].children if not _is_start(node)]
    if not all(node.type is Type.REPEAT and node.low == 0 for node in nodes):
        return False
    return bool(nodes) and not any(node.atom.type in (Type.ANY, Type.GROUP) for node in nodes)


def _empty_alternatives(regex: Regex) -> Faults:
    deciding = _deciding_group(regex)
    for group in regex.groups:
        branches = group.children
        empty = [index for index, branch in enumerate(branches) if not branch.children]
        if not empty or len(empty) == len(branches):
            continue
        index, is_last = empty[0], empty[0] == len(branches) - 1
        # Where the match is used, a group may be optional, and `grep --color 'a|'` is an idiom.
        is_idiom = group is not regex.tree.root or regex.dialect.takes_longest
        # With `(a)|` a match is never None, and the caller tests the group. `(a) |` is a row of a table.
        is_idiom |= is_last and regex.tree.groups > 0 and not regex.text.endswith((" |", r"\s*|", r"\s+|"))
        is_idiom |= regex.text.endswith("$|") or (is_last and regex.site.must_match)
        if group is deciding and not (is_idiom and regex.site.extent_matters):
            effect = "so the pattern matches any text"
        elif len(branches) >= _LONG_LIST and index > 0 and not is_last:
            effect = "so the list also matches where none of its words stands"
        else:
            continue
        start, end = _spare_pipe(branches, index)
        yield regex.fault(start, end, f"an alternative is empty, {effect}", _repair(regex, group, index))


def _deciding_group(regex: Regex) -> Node | None:
    """The group whose match is enough for a match: the whole pattern, or all that follows its `^`."""
    if regex.site.whole is not False:
        return None
    group = regex.tree.root
    while len(group.children) == 1:
        nodes = [node for node in group.children[0].children if not _is_start(node)]
        if len(nodes) != 1 or not nodes[0].is_plain_group:
            return None
        group = nodes[0]
    return group


def _is_start(node: Node) -> bool:
    return node.type is Type.ASSERTION and node.value in ("^", "A")


def _spare_pipe(branches: Sequence[Node], empty: int) -> tuple[int, int]:
    before = max(empty - 1, 0)
    return branches[before].end, branches[before + 1].start


def _repair(regex: Regex, group: Node, empty: int) -> list[Repair]:
    """An edit cannot be empty, so one that removes the pipe takes in its neighbour."""
    branches, text = group.children, regex.text
    start, end = _spare_pipe(branches, empty)
    if empty > 0:
        return [(start - 1, end, text[start - 1])]
    if group is regex.tree.root and len(branches) == 2:
        return [(start, end, "|" if regex.dialect.basic else r"\|")]  # no list, so the pipe is text
    return [(start, end + 1, text[end])]
