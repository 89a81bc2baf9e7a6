"""Words and alternatives in a set, for `regex-suspect-class`."""

import re

from hygiene.regex.parsed_site import Faults, Regex
from hygiene.regex.tree import Place

_WORDS = re.compile(r"\w++(?:\|\w++)+")
_MEMBER = r"(?:\\.|\w-\w|[^|\\])"
_PIPED_MEMBERS = re.compile(rf"{_MEMBER}(?:\|{_MEMBER}){{2,}}")
_PIPED_QUOTES = re.compile(r"""\\?["']\|\\?["']""")
_WORD = re.compile(r" *([A-Z]{4,12}|[A-Za-z][a-z]{3,11}) *")
_UNSPEAKABLE = re.compile(r"[^aeiouy]{4}|[aeiou]{3}|(.)\1\1")
_LOG_TAGS = ("info", "warn", "debug", "fail", "failed", "trace", "notice")


def words_in_set(regex: Regex, place: Place) -> Faults:
    node = place.node.atom
    inside, spelled = regex.inside(node), regex.source_of(node.start, node.end)
    message = f"`{spelled}` matches one character, and no word"
    if _are_words(inside):
        brackets = None if node.value or regex.dialect.basic else regex.brackets_for_group(node.end)
        yield regex.fault(node.start, node.end, message, brackets and inside.join(brackets))
    elif _PIPED_MEMBERS.fullmatch(inside) or (node.value and _PIPED_QUOTES.fullmatch(inside)):
        members = re.findall(rf"({_MEMBER})\|?", inside)
        message = f"in `{spelled}` the pipes are members, and part no alternatives"
        has_dash = "-" in members[1:-1]  # `|-|` is a range, and the dash is lost
        members.sort(key=lambda member: member == "-")
        repair = None if members[0] == "^" else f"[{node.value}{''.join(members)}]"
        yield regex.fault(node.start, node.end, message, repair, minor=not node.value and not has_dash)
    elif place.node is node and _is_word(inside):
        yield regex.fault(node.start, node.end, message, None if node.value else rf"\[{inside}\]")


def _are_words(inside: str) -> bool:
    # `[Yy|Nn]` has a needless pipe, and does what was meant.
    return (
        bool(_WORDS.fullmatch(inside)) and sum(len(set(word.lower())) > 1 for word in inside.split("|")) > 1
    )


def _is_word(inside: str) -> bool:
    """Nobody lists a member twice, but a long list of flags or of the alphabet may have a slip."""
    word = _WORD.fullmatch(inside)
    if not word:
        return False
    letters = word[1].lower()
    if letters in _LOG_TAGS:
        return True
    has_repeat = len(set(word[1])) < len(letters)
    return has_repeat and not _UNSPEAKABLE.search(letters) and list(letters) != sorted(letters)
