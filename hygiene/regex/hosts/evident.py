"""Strings that no known call takes, and whose syntax or name shows them to be patterns."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from hygiene.languages.regions import Kind
from hygiene.languages.source import Source
from hygiene.regex.dialects import REGEX_PACKAGE
from hygiene.regex.hosts import given_as_regex, regex_marks
from hygiene.regex.hosts.intent import is_test
from hygiene.regex.site import Site
from hygiene.regex.text import Character, Text, hole, with_fields

_ANY_ENGINE = REGEX_PACKAGE._replace(name="the engine")
_MAX_ALPHABET = 64
_DATA = re.compile(re.escape(bytes([Kind.DATA])) + b"+")
_NOT_DATA = [kind for kind in Kind if kind is not Kind.DATA]
# Text that holds a pattern among other things. Each is searched for in the string, less its opening quote.
_OTHER_TEXTS = {
    "a shell command": rb"""\b(?:e?grep|sed|g?awk|perl|find)\b.* ['"\\-]""",
    "a call of `re`": rb"re\.\w+\(",
    "a raw string in source code": rb"""[ =(][rR]["']""",
    "a call or a table in source code": rb"""\w[({]\\?["'](?!\|)| \{["']""",
    "the end of a line or statement of source code": rb"""\\n["']$|[("']\)+;""",
    "CMake": rb"MATCHES ",
    "XPath": rb"re:\w++\(|\[@\w",
    "a message that quotes a pattern": rb"""[\w:] '\(|["']\^|\$'[ "]|\w '[^']*+'.$|`.*`""",
    "a pattern between slashes": rb"/\^|\$/|[)\]*+]/[gim]{1,3}\b",
    "a sed command": rb"^s(?P<delimiter>[/|#,]).*(?P=delimiter).*(?P=delimiter)",
    "a pattern behind a label, as in `re:...`": rb"^\w++(?::(?![/ \\:])| \(\^)",
    "the end of a set that another string opens": rb"^[^\[]*[^\[\\]\]",
}
_OTHER_TEXT = b"|".join(_OTHER_TEXTS.values())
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
_COMPARED_TO = re.compile(rb"[=!]=\s*+R?\Z")
_COMPARED_WITH = re.compile(rb"[ \t]*+(?:[=!]=|(?:not[ ]++)?in\b)")
_END_OF_VALUE = re.compile(rb"[ \t]*+(?:#[^\n]*+)?(?:\s*+[,)};]|\r?\n(?!\s*+(?:[-+%.#</]|\w{0,2}['\"]))|\Z)")


class Evident(NamedTuple):
    start: int
    end: int
    name: re.Match[bytes] | None
    """Of the variable, key or function that it is all the value of, if that speaks of a pattern."""
    is_guess: bool


def evident_strings(source: Source, judged: Container[int]) -> Iterator[Evident]:
    """`judged` are the starts of the strings that a known call takes."""
    text = source.scannable
    marked = set(_strings_at(source, sorted(regex_marks(text))))
    # What a test calls a regex is as often odd input for the code under test.
    named = set() if is_test(source.name) else set(_strings_at(source, sorted(given_as_regex(text))))
    for start, end in sorted(marked | named):
        if start in judged or _is_compared(text, start, end):
            continue
        if not _is_other_text(text[start:end].lstrip(b"rRbBuU")[1:300]):
            name = _name_of(text, start, end)
            yield Evident(start, end, name, is_guess=not name and (start, end) not in named)


def evident_site(source: Source, string: Evident, characters: list[Character], is_whole: bool) -> Site:
    """It may be a template or a part, for any engine and with any flags. A test may break it on purpose."""
    characters = with_fields(characters, _PLACEHOLDER)
    if not is_whole:
        characters = [hole(string.start, string.start + 1), *characters, hole(string.end - 1, string.end)]
    pattern, in_test = Text(characters, source.text), is_test(source.name)
    return Site(_ANY_ENGINE, pattern, verbose=None, expects_error=in_test, is_guess=string.is_guess)


def _is_compared(text: bytes, start: int, end: int) -> bool:
    """Then it is taken as text, and reaches no engine."""
    return bool(_COMPARED_TO.search(text, max(start - 20, 0), start) or _COMPARED_WITH.match(text, end))


def _is_other_text(string: bytes) -> bool:
    """Encoded data holds any mark by chance, and uses far more characters than a pattern."""
    return len(set(string)) > _MAX_ALPHABET or bool(re.search(_OTHER_TEXT, string))


def _strings_at(source: Source, offsets: list[int]) -> Iterator[tuple[int, int]]:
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
