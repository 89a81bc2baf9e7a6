"""The evident patterns among the strings of a Python file."""

import re
from collections.abc import Iterator

from hygiene.languages.source import Source
from hygiene.regex.hosts.evident import evident_site, evident_strings
from hygiene.regex.hosts.python.file import PythonFile
from hygiene.regex.hosts.python.tokens import Token
from hygiene.regex.site import Site

_STRING = re.compile(
    rb"""(?P<prefix>[bBuU]?[rR]?|[rR][bB])
    (?: (?P<triple>'''|\"\"\") \s*+ \(\?x\) (?s:.*) (?P=triple)  # any other may be a program
      | (?P<quote>["']) (?:(?!(?P=quote))[^\\\n]|\\.)*+ (?P=quote)
    )""",
    re.VERBOSE,
)


def evident_sites(source: Source, file: PythonFile) -> Iterator[Site]:
    for evident in evident_strings(source, file.strings.literals):
        start, end, name, _ = evident
        if string := _STRING.fullmatch(file.text, start, end):
            characters = file.strings.literal(Token("string", start, end, string["prefix"].lower(), []))
            # The file may build a longer pattern from a variable.
            is_whole = name is not None and not (name["variable"] and file.is_read(name["variable"]))
            yield evident_site(source, evident, characters, is_whole)
