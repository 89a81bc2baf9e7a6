"""Two backslashes where one was meant, as in the raw string `r"\\\\d+"`.

The pattern asks for a real backslash, and then for letters. Where a Python file holds that very text in
another string, the pattern may be meant to find a regex, and the finding is a warning.

The fix halves the backslashes, unless one of them may be meant. It is unsafe: the pattern then matches
other text.
"""

import re
from itertools import islice

from hygiene.regex.dialects import SHORTHANDS
from hygiene.regex.parsed_site import Faults, Regex
from hygiene.regex.text import occurrences
from hygiene.regex.tree import HOLE, NOTHING, Type
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.py", 'import re\nre.compile(r"v\\\\d+")\n', 'import re\nre.compile(r"v\\d+")\n'),
    LookAlike("a.py", 'import re\nre.compile(r"C:\\\\docs?")\n'),
)

_SUFFIX = re.compile(
    r"""\. (?: [a-z]\w{0,4} | \( (?:\?:)? \w{1,5} (?:\|\w{1,5})* \) ) \$\Z
    | (?<=[*+]\\\\) \. [a-z]\w{1,4} \Z
    | \. \(? \[0-9\]""",
    re.VERBOSE,
)
_SINGLE = re.compile(r"(?<!\\)\\[^\\]")
_IDIOMS = re.compile(
    r"""\[ (?: \^(?:\\\\r)?\\\\n | [ ]\\\\t ) \] [*+]  # a line, blanks
    | (?<!\\) \\\\d\\\\d (?!\w)
    | ^\\\\b [\w(|)]+ \\\\b$""",
    re.VERBOSE,
)
_PAIR = re.compile(r"\\\\")
_PLAINLY_AN_ESCAPE = re.compile(r"[sdwSDWnrt](?![a-z])|b|[^\w\s]")
_PROPERTY = re.compile(r"[pP]\{[A-Z]\w*\}")
_NAME_AND_PAIR = re.compile(r"\w{3,}\\\\")
_LAST_QUOTE = re.compile(rb"""(?P<raw>\b(?i:r[bf]?|[bf]r))?["'][^"'\n]*+\Z""")
_MAX_COPIES = 50


def inspect(regex: Regex) -> Faults:
    if regex.edits_a_regex:
        return
    faults = [*_before_repeats(regex), *_in_sets(regex), *_before_suffixes(regex), *_in_idioms(regex)]
    others = regex.left_over(faults, _PAIR)
    if faults and _is_text_elsewhere(regex):
        yield from (fault.unrepaired()._replace(minor=True) for fault in faults)
    elif not others:
        yield from faults
    elif _SINGLE.search(regex.text) or not all(
        _PLAINLY_AN_ESCAPE.match(regex.text, at.end()) for at in others
    ):
        yield from (fault.unrepaired() for fault in faults)
    else:  # the whole pattern was escaped once too often
        yield regex.with_repairs(faults[0], [(*pair.span(), "\\") for pair in others])
        yield from faults[1:]


def _is_text_elsewhere(regex: Regex) -> bool:
    """A raw `port\\\\d+` beside a plain string that is spelled alike, which is the very text it matches."""
    data, text = regex.site.pattern.data, regex.text.strip(HOLE)
    if regex.dialect.replacement != "python" or not _NAME_AND_PAIR.match(text):
        return False
    copies = islice(occurrences(data, text.encode("ascii", "replace")), _MAX_COPIES)
    quotes = (_LAST_QUOTE.search(data, max(at - 200, 0), at) for at in copies)
    return {bool(quote["raw"]) for quote in quotes if quote} == {True, False}


def _before_repeats(regex: Regex) -> Faults:
    for place in regex.places:
        after = place.neighbour(1)
        if not place.node.is_escaped("\\") or place.neighbour(-1).is_escaped("\\"):
            continue
        if after.type is Type.REPEAT and after.value != "?" and after.atom.is_plain(SHORTHANDS):
            start, letter = place.node.start, after.atom.value
            message = f"`{regex.source_of(start, after.end)}` matches a backslash and then letters {letter}"
            yield regex.fault(
                start, after.end, message, regex.class_for(letter) + regex.text[start + 3 : after.end]
            )


def _before_suffixes(regex: Regex) -> Faults:
    """`\\\\.txt$`, or between numbers. A pattern that also holds a single escape means its backslashes."""
    if _SINGLE.search(regex.text):
        return
    for place in regex.places:
        if place.node.is_escaped("\\") and _SUFFIX.match(regex.text, place.node.end):
            message = "`\\\\.` matches a backslash and then any character"
            yield regex.fault(place.node.start, place.node.end + 1, message, r"\.")


def _in_idioms(regex: Regex) -> Faults:
    if regex.dialect.escapes_in_sets and not _SINGLE.search(regex.text):
        for idiom in _IDIOMS.finditer(regex.text):
            message = f"`{regex.source_of(*idiom.span())}` takes its backslashes for text"
            yield regex.fault(*idiom.span(), message, idiom[0].replace("\\\\", "\\"))


def _in_sets(regex: Regex) -> Faults:
    for members in (each.children for each in regex.sets if regex.dialect.escapes_in_sets):
        for backslash, letter, after in zip(members, members[1:], (*members[2:], NOTHING), strict=False):
            if not backslash.is_escaped("\\"):
                continue
            if found := _PROPERTY.match(regex.text, letter.start):
                end, known = found.end(), "p" in regex.dialect.coded
            elif letter.is_plain(SHORTHANDS) and not (after.is_plain() and after.value.isalpha()):
                end, known = letter.end, True
            else:
                continue
            spelled = regex.text[backslash.start : end]
            message = f"in a set, `{spelled}` is a backslash and `{spelled[2:]}`"
            yield regex.fault(backslash.start, end, message, spelled[1:] if known else None)
