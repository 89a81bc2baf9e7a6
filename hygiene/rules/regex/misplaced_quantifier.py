"""A quantifier on the wrong thing: `${name}?`, `http?://`, `//(www)?\\.`, or `([0-9])+` that is read.

After a placeholder it takes only the last character of the value. After a group of one character, the group
keeps only the last of its run, so that version 10 becomes 0. A lazy `(.*?)` that ends a search captures
nothing.

The fix moves the quantifier; after a placeholder there is none. It is unsafe: the pattern then matches or
captures other text.
"""

import re

from hygiene.regex.parsed_site import Faults, Regex
from hygiene.regex.tree import HOLE, Node, Place, Type
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.sh", "sed -E 's/v([0-9])+/\\1/' VERSION\n", "sed -E 's/v([0-9]+)/\\1/' VERSION\n"),
    LookAlike("a.py", 'import re\nname = re.search(r"name=(.*?);", line)\n'),
    LookAlike("a.sh", 'grep -E "^([0-9])+${blank}*(${suffix})?" VERSION\n'),
)

_SUSPECT = re.compile(rf"[\w){HOLE}]\\?[*+?{{]")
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
    if regex.text.endswith("?)") and regex.site.whole is False and regex.site.extent_matters:
        yield from _lazy_at_end(regex)
    if not _SUSPECT.search(regex.text):
        return
    if "//" in regex.text.replace("\\", "") and not regex.dialect.basic:
        yield from _in_address(regex)
    for place in regex.places:
        node, atom = place.node, place.node.atom
        if node.type is not Type.REPEAT:
            continue
        quantifier = regex.text[atom.end : node.end]
        if _ends_a_placeholder(regex, place):
            message = f"`{quantifier}` takes only the last character of the value before it; group the value"
            yield regex.fault(atom.end, node.end, message)
        elif node.value in "+*" and _is_one_digit(atom) and _is_replaced(regex, atom):
            inner_end = atom.children[0].end
            repair = regex.text[node.start : inner_end] + quantifier + regex.text[inner_end : atom.end]
            message = f"`{regex.source_of(node.start, node.end)}` captures only the last digit"
            yield regex.fault(node.start, node.end, message, repair)


def _lazy_at_end(regex: Regex) -> Faults:
    """As one of several alternatives it may be a catch-all, and in a substitution it does no harm."""
    branches = regex.tree.root.children
    if len(branches) > 1 or len(branches[0].children) < 2 or regex.site.replacement:
        return
    group = branches[0].children[-1]
    if not group.captures or len(group.children) > 1 or not regex.dialect.repeat_suffixes:
        return
    nodes = group.children[0].children
    if len(nodes) != 1 or regex.text.endswith(r"\s+?)"):  # one blank may be all that is wanted
        return
    start, end = nodes[0].atom.end, nodes[0].end
    if regex.text[start:end] in ("*?", "+?"):
        taken = "one character" if nodes[0].low else "nothing"
        message = f"nothing follows the lazy `{regex.text[start:end]}`, so its group captures {taken}"
        yield regex.fault(start, end, message, regex.text[start])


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


def _is_one_digit(group: Node) -> bool:
    if group.type is not Type.GROUP or group.value or len(group.children) != 1:
        return False
    nodes = group.children[0].children
    if len(nodes) == 1 and nodes[0].type is Type.SET and not nodes[0].value:
        nodes = nodes[0].children
    if len(nodes) != 1:
        return False
    if nodes[0].type is Type.RANGE:
        return [end.value for end in nodes[0].children] == ["0", "9"]
    return nodes[0].type is Type.CLASS and nodes[0].value in ("d", "digit")


def _is_replaced(regex: Regex, group: Node) -> bool:
    """Whether the replacement refers to this group."""
    number, replacement = regex.group_numbers.get(group.start), regex.site.replacement
    if not replacement or not number or number > 9:
        return False
    return str(number) in _REFERENCE.findall(replacement.value)
