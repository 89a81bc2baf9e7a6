"""The evident patterns among the strings of a C or C++ file."""

import re
from collections.abc import Container, Iterator

from hygiene.languages.source import Source
from hygiene.regex.hosts.cpp.literals import literal
from hygiene.regex.hosts.evident import evident_site, evident_strings
from hygiene.regex.hosts.intent import is_test
from hygiene.regex.site import Site

_ONE_LINE = re.compile(rb'"[^\n]*"')
_TYPE = re.compile(rb"[\w>](?<!return)(?<!new) \Z")


def evident_sites(source: Source, known: Container[int] = ()) -> Iterator[Site]:
    if is_test(source.name):
        return  # a regex library's own tests are full of odd patterns, in any syntax
    for evident in evident_strings(source, known):
        start, end, name, _ = evident
        if _ONE_LINE.fullmatch(source.text, start, end):
            is_whole = name is not None and not _is_variable(source.text, name)
            yield evident_site(source, evident, literal(source.text, start, end), is_whole)


def _is_variable(text: bytes, name: re.Match[bytes]) -> bool:
    """More may be appended to it. In `QString pattern("(?:")` it only looks like a function."""
    return bool(name["variable"] or _TYPE.search(text, max(name.start() - 20, 0), name.start()))
