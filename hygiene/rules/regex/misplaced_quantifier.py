"""A quantifier on the wrong thing: `${name}?`, `http?://`, `//(www)?\\.`, or `([0-9])+` that is read.

After a placeholder it takes only the last character of the value. After a group of one character, the group
keeps only the last of its run, so that version 10 becomes 0. A lazy `(.*?)` that ends a search captures
nothing. In `(:?a|b)`, the `?` and the `:` have changed places.

The fix moves the quantifier; after a placeholder there is none. It is unsafe: the pattern then matches or
captures other text.
"""

import re
from itertools import dropwhile

from hygiene.regex.parsed_site import Faults, Regex
from hygiene.regex.tree import HOLE, Node, Place, Type
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.sh", "sed -E 's/v([0-9])+/\\1/' VERSION\n", "sed -E 's/v([0-9]+)/\\1/' VERSION\n"),
    LookAlike("a.py", 'import re\nname = re.search(r"name=(.*?);", line)\n'),
    LookAlike("a.sh", 'grep -E "^([0-9])+${blank}*(${suffix})?" VERSION\n'),
)

_SWAPPED_OPENER = re.compile(r"(?<![\\\[])\(:\?(?=(?:[$^\"']|[A-Za-z]\w+)\|)")
_SCHEME = re.compile(r"\bhttp\?(?=:\\?/)")
_SUBDOMAIN = re.compile(r"(?<=//)(\((?:\?:)?\w+)\)\?\\\.")
_REFERENCE = re.compile(r"(?:\\|\\g<|\$)(\d)")
_NAME_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
_NAMES_TEXT = {
    *("name", "prefix", "suffix", "path", "dir", "file", "filename", "extension", "ext"),
    *("version", "host", "domain", "word", "keyword", "unit", "tag", "label"),
}
_NAMES_PATTERN = {"re", "rx", "regex", "regexp", "pat", "pattern", "char", "chars", "sep"}


def inspect(regex: Regex) -> Faults:
    if regex.site.whole is False and regex.site.extent_matters:
        yield from _lazy_at_end(regex)
    for opener in _SWAPPED_OPENER.finditer(regex.text) if regex.dialect.extensions else ():
        message = "`(:?` starts a capturing group, and only its first alternative with an optional colon"
        yield regex.fault(*opener.span(), message, "(?:", minor=True)
    if not regex.dialect.basic:
        yield from _in_address(regex)
    for place in regex.places:
        node, atom = place.node, place.node.atom
        if node.type is not Type.REPEAT:
            continue
        quantifier = regex.text[atom.end : node.end]
        if _ends_a_placeholder(regex, place):
            message = f"`{quantifier}` takes only the last character of the value before it; group the value"
            yield regex.fault(atom.end, node.end, message, minor=node.value == "+")
        elif node.value in "+*" and _is_one_of_a_kind(atom) and (atom.value or _is_replaced(regex, atom)):
            inner_end = atom.children[0].end
            repair = regex.text[node.start : inner_end] + quantifier + regex.text[inner_end : atom.end]
            message = f"`{regex.source_of(node.start, node.end)}` captures only the last character"
            yield regex.fault(node.start, node.end, message, repair)


def _lazy_at_end(regex: Regex) -> Faults:
    """As one of several alternatives it may be a catch-all, and in a substitution it does no harm."""
    branches = regex.tree.root.children
    if len(branches) > 1 or regex.site.replacement or not regex.dialect.repeat_suffixes:
        return
    needed = list(dropwhile(_is_optional, reversed(branches[0].children)))
    if len(needed) < 2 or not needed[0].captures or len(needed[0].children) > 1:
        return
    nodes = needed[0].children[0].children
    if not nodes or nodes[-1].atom.value == "s":  # one blank may be all that is wanted
        return
    start, end = nodes[-1].atom.end, nodes[-1].end
    if regex.text[start:end] in ("*?", "+?"):
        taken = "one character" if nodes[-1].low else "nothing"
        message = f"nothing has to follow the lazy `{regex.text[start:end]}`, so it captures {taken}"
        yield regex.fault(start, end, message, regex.text[start])


def _is_optional(node: Node) -> bool:
    return node.type is Type.REPEAT and node.low == 0 and node.atom.type is not Type.OPAQUE


def _in_address(regex: Regex) -> Faults:
    for scheme in _SCHEME.finditer(regex.text):
        yield regex.fault(*scheme.span(), "`http?` makes the p optional", "https?")
    for subdomain in _SUBDOMAIN.finditer(regex.text):
        message = "the subdomain is optional, but its dot is not"
        yield regex.fault(*subdomain.span(), message, rf"{subdomain[1]}\.)?")


def _ends_a_placeholder(regex: Regex, place: Place) -> bool:
    """One that stands for a word. Others often stand for a set or a group, which can be repeated."""
    atom, pattern = place.node.atom, regex.site.pattern
    if atom.value == HOLE:
        return _names_text(pattern.spelling(atom.start), is_shell_like=regex.site.in_shell)
    if not (atom.is_plain() and atom.is_word_character and place.neighbour(-1).is_word_character):
        return False
    # The value is known: a constant, with the quantifier in another piece of the source.
    before, last, quantifier = pattern.characters[atom.start - 1 : atom.end + 1]
    return before.end == last.start and last.end != quantifier.start and atom.value != "s"


def _names_text(placeholder: str, is_shell_like: bool) -> bool:
    """Where patterns are put together from named patterns, only `re.escape` shows that a name is text."""
    _, escape, argument = placeholder.rpartition("escape(")
    if not (escape or is_shell_like or placeholder.startswith("$")):
        return False
    parts = {part.lower() for part in _NAME_PART.findall(argument)}
    return bool(parts & _NAMES_TEXT) and not parts & _NAMES_PATTERN


def _is_one_of_a_kind(group: Node) -> bool:
    """A group that captures one digit, letter or the like. Of `([ _])+`, any one may be enough."""
    if not group.captures or len(group.children) != 1 or len(group.children[0].children) != 1:
        return False
    (node,) = group.children[0].children
    members = node.children if node.type is Type.SET else [node]
    is_kind = any(each.type is Type.RANGE or each.value in ("d", "w", "S", "digit") for each in members)
    return node.type in (Type.SET, Type.CLASS) and (is_kind or node.value == "^")


def _is_replaced(regex: Regex, group: Node) -> bool:
    """Whether the replacement refers to this group."""
    number, replacement = regex.group_numbers.get(group.start), regex.site.replacement
    if not replacement or not number or number > 9:
        return False
    return str(number) in _REFERENCE.findall(replacement.value)
