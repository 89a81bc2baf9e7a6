"""Raw strings whose syntax shows them to be patterns, though no call in the file takes them."""

import re
from collections.abc import Iterator

from hygiene.languages.regions import Kind
from hygiene.languages.source import Source
from hygiene.regex.dialects import REGEX_PACKAGE
from hygiene.regex.hosts import REGEX_GROUPS
from hygiene.regex.hosts.python_file import PythonFile
from hygiene.regex.hosts.python_strings import with_fields
from hygiene.regex.hosts.python_tokens import Token
from hygiene.regex.site import Site
from hygiene.regex.text import Text, hole, occurrences

_DATA = re.compile(re.escape(bytes([Kind.DATA])) + b"+")
_RAW_STRING = re.compile(
    rb"""[rR](?: (?P<triple>'''|\"\"\") \s*+ \(\?x\) (?s:.*) (?P=triple)  # any other may be a program
               | (?P<quote>["']) (?!\w++:(?!//))  # `re:...` is a pattern behind a label
                 (?:(?!(?P=quote))[^\\\n]|\\.)*+ (?P=quote)
    )""",
    re.VERBOSE,
)
_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[sdr]|\$\{?[A-Za-z_]\w*\}?|(?<!\\[pPN])\{(?:[A-Za-z_]\w*|0)?\}")


def evident_sites(source: Source, file: PythonFile) -> Iterator[Site]:
    """Each may be a template, or a part of a pattern, for any engine and with any flags."""
    marks = sorted(at for group in REGEX_GROUPS for at in occurrences(file.text, group))
    end = 0
    for mark in marks:
        if mark < end or source.regions.at(mark) is not Kind.DATA:
            continue
        start = source.regions.kinds.rfind(Kind.CODE, end, mark) + 1
        run = _DATA.match(source.regions.kinds, mark)
        end = run.end() if run else mark
        if start not in file.strings.literals and _RAW_STRING.fullmatch(file.text, start, end):
            characters = file.strings.literal(Token("string", start, end, b"r", []))
            characters = with_fields(characters, _PLACEHOLDER)
            pattern = Text([hole(start, start + 1), *characters, hole(end - 1, end)], source.text)
            yield Site(REGEX_PACKAGE, pattern, verbose=None)
