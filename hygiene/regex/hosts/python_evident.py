"""Strings whose syntax shows them to be patterns, though no known call in the file takes them."""

import re
from collections.abc import Iterator

from hygiene.languages.regions import Kind
from hygiene.languages.source import Source
from hygiene.regex.dialects import REGEX_PACKAGE
from hygiene.regex.hosts import REGEX_MARKS
from hygiene.regex.hosts.python_file import PythonFile
from hygiene.regex.hosts.python_strings import with_fields
from hygiene.regex.hosts.python_tokens import Token
from hygiene.regex.site import Site
from hygiene.regex.text import Text, hole, occurrences

_ANY_ENGINE = REGEX_PACKAGE._replace(name="Python")
_DATA = re.compile(re.escape(bytes([Kind.DATA])) + b"+")
_STRING = re.compile(
    rb"""(?P<prefix>[bBuU]?[rR]?|[rR][bB])
    (?: (?P<triple>'''|\"\"\") \s*+ \(\?x\) (?s:.*) (?P=triple)  # any other may be a program
      | (?P<quote>["']) (?!\w++:(?![/ \\]))  # `re:...` is a pattern behind a label
        (?:(?!(?P=quote))[^\\\n]|\\.)*+ (?P=quote)
    )""",
    re.VERBOSE,
)
_ONLY_HOLDS_ONE = re.compile(
    rb"""\b(?:e?grep|sed|g?awk|perl|find)\b.*[ ]['"\\-]  # a command
    | re\.\w+\( | [ =(]r["'] | \w[({]["']\w | [ ]\{["'] | MATCHES[ ]  # a program
    | [\w:][ ]'\( | ["']\^ | \$'[ ] | `.*`  # a pattern that is quoted
    | /\^ | \$/ | ^s([/|\#,]).*\1.*\1  # or delimited""",
    re.VERBOSE,
)
_PLACEHOLDER = re.compile(
    r"""%(?:\(\w+\))?[sdr] | \$\{?[A-Za-z_]\w*\}? | (?<!\\[pPN])\{(?:[A-Za-z_]\w*|0)?\}
    | (?: (?<=[^\[\\])\^ | (?<!\\)\$(?=[<"' ,;]) )  # an inner anchor may bound a pattern within other text
      (?![^\[\]]{0,80}\])  # unless it is a member of a set""",
    re.VERBOSE,
)
_GIVEN_A_NAME = re.compile(
    rb"""(?<![\w.])(?: (?P<variable>\w++) [ \t]*+ = | (?P<key>\w++) ["'] : | [\w.]*?(?P<function>\w++) \( )
    \s*+ \Z""",
    re.VERBOSE,
)
_SAYS_PATTERN = re.compile(rb"(?i)(?:pattern|regexp?|(?<![a-z])re|valid_url)_*\Z")
_END_OF_VALUE = re.compile(rb"[ \t]*+(?:#[^\n]*+)?(?:\s*+[,)}]|\r?\n(?!\s*+(?:[-+%.#]|\w{0,2}['\"]))|\Z)")


def evident_sites(source: Source, file: PythonFile) -> Iterator[Site]:
    """Each may be a template, or a part of a pattern, for any engine and with any flags."""
    for string in _marked_strings(source, file):
        characters = with_fields(file.strings.literal(string), _PLACEHOLDER)
        if not _is_whole(file, string):
            characters = [hole(string.start, string.start + 1), *characters, hole(string.end - 1, string.end)]
        yield Site(_ANY_ENGINE, Text(characters, source.text), verbose=None)


def _marked_strings(source: Source, file: PythonFile) -> Iterator[Token]:
    end = 0
    for mark in sorted(at for each in REGEX_MARKS for at in occurrences(file.text, each)):
        if mark < end or source.regions.at(mark) is not Kind.DATA:
            continue
        start = source.regions.kinds.rfind(Kind.CODE, end, mark) + 1
        run = _DATA.match(source.regions.kinds, mark)
        end = run.end() if run else mark
        string = start not in file.strings.literals and _STRING.fullmatch(file.text, start, end)
        if string and not _ONLY_HOLDS_ONE.search(file.text[string.end("prefix") + 1 : end][:300]):
            yield Token("string", start, end, string["prefix"].lower(), [])


def _is_whole(file: PythonFile, string: Token) -> bool:
    """Whether it is all that a name such as `URL_PATTERN` is given, and the file builds nothing from that."""
    named = _GIVEN_A_NAME.search(file.text, max(string.start - 100, 0), string.start)
    if not named or not _END_OF_VALUE.match(file.text, string.end):
        return False
    name = named["variable"] or named["key"] or named["function"]
    if not _SAYS_PATTERN.search(name):
        return False
    return not named["variable"] or not file.is_read(name)
