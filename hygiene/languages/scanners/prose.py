"""Plain text and reStructuredText: only doctests and the line above a mail's signature are data."""

import re

from hygiene.core.encoding import BOM
from hygiene.languages.regions import Regions

_LINE_START = rb"(?: ^ | \A%b )" % BOM
# An example and its expected output run to the next blank line.
_DOCTEST = rb"[ \t]*+ >>> (?![^\s]) .*+ (?: \n [ \t]*+ \S .*+ )*+"
_SIGNATURE_SEPARATOR = rb"--[ ] (?= \r?$ )"
_DATA = re.compile(rb"%b (?: %b | %b )" % (_LINE_START, _DOCTEST, _SIGNATURE_SEPARATOR), re.X | re.M)


def scan(text: bytes) -> Regions:
    regions = Regions(len(text))
    if b">>>" in text or b"-- " in text:
        for data in _DATA.finditer(text):
            regions.mark(*data.span())
    return regions
