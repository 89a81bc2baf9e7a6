"""Words and alternatives in a set, for `regex-suspect-class`."""

import re

from hygiene.regex.parsed_site import Faults, Regex
from hygiene.regex.tree import NOTHING, Node, Place

_WORDS = re.compile(r"\w++(?:\|\w++)+")
_GROUP = re.compile(r"\((?:\?:)?[^|()]+(?:\|[^|()]+)+\)")
_MEMBER = r"(?:\\.|\w-\w|[^|\\])"
_KIND = r"(?:\\[dsw]|\w-\w)"
_PIPED_MEMBERS = re.compile(rf"{_MEMBER}(?:\|{_MEMBER}){{2,}}|{_KIND}++(?:\|{_KIND}++)+(?:\|{_MEMBER})*")
_PIPED_QUOTES = re.compile(r"""\\?["']\|\\?["']""")
_WORD = re.compile(r"[A-Z]{2,}(?![a-z])|[A-Z]?[a-z]+")
_UNSPEAKABLE = re.compile(r"[^aeiouy]{4}|[aeiou]{3}|(.)\1\1|^[^aeiouy]+$")
_TWO_SYLLABLES = re.compile(r"[aeiouy][^aeiouy]+[aeiouy]")
_KNOWN_TEXT = re.compile(
    r"(?i)info|warn|debug|fail|failed|trace|notice|fatal|done|skip|todo|y/n|yes/no|</[a-z]+>"
    r"|main|core|user|mysqld|sudo|(?-i:OK|Unit)"
)
_COMMA_LIST = re.compile(r"(?:\w-\w|[^\W_])(?:,(?:\w-\w|[^\W_])){2,}")
_BRACKET = re.compile(r"\\?([\[\]])")
_WORDS_IN_PARENTHESES = re.compile(r"(?:\((?:\?:)?[a-z]{3,}\))+", re.IGNORECASE)


def words_in_set(regex: Regex, place: Place) -> Faults:
    node = place.node.atom
    inside, spelled = regex.inside(node), regex.source_of(node.start, node.end)
    message = f"`{spelled}` matches one character, and no word"
    listed = "".join(member.value if member.is_character() else "\0" for member in node.children)
    if _are_alternatives(listed) or _WORDS_IN_PARENTHESES.fullmatch(inside):
        may_group = _WORDS.fullmatch(inside) and not node.value and not regex.dialect.basic
        brackets = regex.brackets_for_group(node.end) if may_group else None
        yield regex.fault(node.start, node.end, message, brackets and inside.join(brackets))
    elif _PIPED_MEMBERS.fullmatch(inside) or (node.value and _PIPED_QUOTES.fullmatch(inside)):
        yield from _pipes(regex, node)
    elif _COMMA_LIST.fullmatch(inside):
        message = f"in `{spelled}` the commas are members, and part nothing"
        repair = f"[{node.value}{inside.replace(',', '')}]"
        yield regex.fault(node.start, node.end, message, repair, minor=not node.value)
    elif (node.value or place.node.high == 1) and _is_text(listed, place):
        may_escape = not node.value and place.node is node and _has_brackets_as_text(inside, place)
        escaped = _BRACKET.sub(r"\\\1", f"[{inside}]")
        yield regex.fault(node.start, node.end, message, escaped if may_escape else None)


def _has_brackets_as_text(inside: str, place: Place) -> bool:
    """A tag or a section stands apart from other words. `lib[static]` may as well mean a group."""
    is_glued = any(place.neighbour(step).atom.is_word_character for step in (-1, 1))
    return not is_glued or "]" in inside


def _pipes(regex: Regex, node: Node) -> Faults:
    members = re.findall(rf"({_MEMBER})\|?", regex.inside(node))
    message = f"in `{regex.source_of(node.start, node.end)}` the pipes are members, and part no alternatives"
    has_dash = "-" in members[1:-1]  # `|-|` is a range, and the dash is lost
    members.sort(key=lambda member: member == "-")
    repair = None if members[0] == "^" else f"[{node.value}{''.join(members)}]"
    yield regex.fault(node.start, node.end, message, repair, minor=not node.value and not has_dash)


def _are_alternatives(listed: str) -> bool:
    """`[Yy|Nn]` has a needless pipe, and does what was meant."""
    if _GROUP.fullmatch(listed) and any(map(str.isalnum, listed)):
        return True
    parts = listed.split("|")
    words = sum(any(len(set(run)) > 1 for run in re.findall(r"[^\W_]+", part.lower())) for part in parts)
    return all(parts) and (words > 1 or (words == 1 and len(parts) > 2 and "\0" not in listed))


def _is_text(listed: str, place: Place) -> bool:
    """Nobody lists a member twice, but a long list of flags or of the alphabet may have a slip."""
    text = listed.strip(" ")
    if _KNOWN_TEXT.fullmatch(text):
        return True
    words = _WORD.findall(text)
    speakable = [word for word in words if _is_speakable(word)]
    letters = "".join(words)
    repeats = len(letters) - len(set(letters))
    if not speakable or "\0" in text:
        return False
    if [text] != speakable:
        return repeats >= (1 if len(speakable) > 1 else 2)
    # A section or a tag stands alone, as in `^[default]`, or has a capital.
    is_alone = place.neighbour(1) is NOTHING and place.neighbour(-1).value == "^"
    is_name = text.istitle() and text[0].lower() != text[1]
    has_shape = len(text) > 4 and bool(_TWO_SYLLABLES.search(text.lower())) and (is_alone or is_name)
    return repeats > 0 or has_shape


def _is_speakable(word: str) -> bool:
    letters = word.lower()
    return 4 <= len(word) <= 12 and not _UNSPEAKABLE.search(letters) and list(letters) != sorted(letters)
