"""Strings that no known call takes, and whose syntax, name or company shows them to be patterns."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from hygiene.languages.regions import Kind
from hygiene.languages.source import Source
from hygiene.regex.dialects import REGEX_PACKAGE
from hygiene.regex.hosts import REGEX_MARKS
from hygiene.regex.hosts.evident_company import Span, in_company
from hygiene.regex.hosts.intent import is_test
from hygiene.regex.site import Site
from hygiene.regex.text import Character, Text, hole, occurrences, with_fields

_ANY_ENGINE = REGEX_PACKAGE._replace(name="the engine")
_MAX_ALPHABET = 64
_DATA = re.compile(re.escape(bytes([Kind.DATA])) + b"+")
_NOT_DATA = [kind for kind in Kind if kind is not Kind.DATA]
_ONLY_HOLDS_ONE = re.compile(
    rb"""\b(?:e?grep|sed|g?awk|perl|find)\b.*[ ]['"\\-]  # a command
    | re\.\w+\( | [ =(]r["'] | \w[({]\\?["'](?!\|) | \\n["']$ | [ ]\{["']  # a program
    | MATCHES[ ] | [("']\)+; | re:\w++\( | \[@\w
    | [\w:][ ]'\( | ["']\^ | \$'[ "] | \w[ ]'[^']*+'.$ | `.*`  # a pattern that is quoted
    | /\^ | \$/ | [)\]*+]/[gim]{1,3}\b | ^s([/|\#,]).*\1.*\1  # or delimited
    | ^\w++(?: :(?![/ \\:]) | [ ]\(\^ )  # or behind a label, as in `re:...`
    | ^[^\[]*[^\[\\]\]  # the end of a set that another string opens""",
    re.VERBOSE,
)
_PLACEHOLDER = re.compile(
    r"""%(?:\(\w+\))?[sdr] | [%$]\d | \$\(\w+\) | \$\{?[A-Za-z_]\w*\}? | (?<!\\[pPN])\{(?:[A-Za-z_]\w*|0)?\}
    | (?: (?<=[^\[\\(|])\^ | (?<!\\)\$(?=[<"' ,;]) )  # an inner anchor may bound a pattern within other text
      (?![^\[\]]{0,80}\])  # unless it is a member of a set""",
    re.VERBOSE,
)
_GIVEN_A_NAME = re.compile(
    rb"""(?<![\w.])(?: (?P<variable>\w++) [ \t]*+ = | (?P<key>\w++) ["'] : | [\w.]*?(?P<function>\w++) \( )
    \s*+ (?: R | (?P<wrapper> QStringLiteral | QLatin1String )\( )? \Z""",
    re.VERBOSE,
)
_SAYS_PATTERN = re.compile(rb"(?i)(?:pattern|regexp?|(?<![a-z])r[ex]|valid_url)_*\Z")
_END_OF_VALUE = re.compile(rb"[ \t]*+(?:#[^\n]*+)?(?:\s*+[,)};]|\r?\n(?!\s*+(?:[-+%.#</]|\w{0,2}['\"]))|\Z)")
# "pattern" is no such name, as it is as often a glob's or a template's.
_ASSIGNED = rb"""[pP]?["']?[ \t]*+[:=][ \t]*+[rbuR]{0,2}["'](?![\w/.-]*+\*(?:\.\w|["'])|\*)"""
# By a word that the file must hold.
_LEADS_TO_A_REGEX = {
    **{name: name + _ASSIGNED for name in (b"egex", b"EGEX", b"egEx")},
    b"pexpect": rb"""\.expect\([rbu]{0,2}["']""",
    b"QReg": rb'setPattern\([\w( ]*+"',
}


class Evident(NamedTuple):
    start: int
    end: int
    name: re.Match[bytes] | None
    """Of the variable, key or function that it is all the value of, if that speaks of a pattern."""
    is_guess: bool


def evident_strings(source: Source, known: Container[int]) -> Iterator[Evident]:
    """`known` are the starts of the strings that have been read already."""
    text = source.scannable
    offsets = (at for mark in REGEX_MARKS for at in occurrences(text, mark))
    marked = [span for span in _strings_at(source, sorted(offsets)) if span[0] not in known]
    # What a test calls a regex is as often odd input for the code under test.
    leads = [
        lead for word, lead in _LEADS_TO_A_REGEX.items() if source.holds(word) and not is_test(source.name)
    ]
    led = set(
        _strings_at(source, sorted(each.end() - 1 for lead in leads for each in re.finditer(lead, text)))
    )
    for start, end in sorted({*marked, *led, *_strings_at(source, sorted(in_company(text, marked)))}):
        if start not in known and not _is_other_text(text[start:end].lstrip(b"rRbBuU")[1:300]):
            name = _name_of(text, start, end)
            yield Evident(start, end, name, is_guess=not name and (start, end) not in led)


def evident_site(source: Source, string: Evident, characters: list[Character], is_whole: bool) -> Site:
    """It may be a template or a part, for any engine and with any flags. A test may break it on purpose."""
    characters = with_fields(characters, _PLACEHOLDER)
    if not is_whole:
        characters = [hole(string.start, string.start + 1), *characters, hole(string.end - 1, string.end)]
    pattern, in_test = Text(characters, source.text), is_test(source.name)
    return Site(_ANY_ENGINE, pattern, verbose=None, expects_error=in_test, is_guess=string.is_guess)


def _is_other_text(string: bytes) -> bool:
    """Encoded data holds any mark by chance, and uses far more characters than a pattern."""
    return len(set(string)) > _MAX_ALPHABET or bool(_ONLY_HOLDS_ONE.search(string))


def _strings_at(source: Source, offsets: list[int]) -> Iterator[Span]:
    end = 0
    for offset in offsets:
        if offset >= end and (run := _DATA.match(source.regions.kinds, offset)):
            yield max(source.regions.kinds.rfind(kind, end, offset) + 1 for kind in _NOT_DATA), run.end()
            end = run.end()


def _name_of(text: bytes, start: int, end: int) -> re.Match[bytes] | None:
    named = _GIVEN_A_NAME.search(text, max(start - 100, 0), start)
    if not named or not _END_OF_VALUE.match(text, end + 1 if named["wrapper"] else end):
        return None
    return named if _SAYS_PATTERN.search(named["variable"] or named["key"] or named["function"]) else None
