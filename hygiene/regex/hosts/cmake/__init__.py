"""CMake. Its reader waits until a file holds a pattern that is worth judging: many are only plain words."""

import re
from collections.abc import Iterator

from hygiene.languages.source import Source
from hygiene.regex.hosts import CMAKE_KEYWORDS

_PARTS = {b"text": rb"(?:[\w /=:,'<>#-]|\\\\\.)++", b"word": rb"\w++"}
_PARTS[b"plain"] = rb'"(?: \^?%(text)b\$? | \^\( %(word)b (?:\|%(word)b)++ \)\$ )"' % _PARTS
_HARMLESS = re.compile(
    rb"""\w*+\}  # the end of a variable's name
    |(?:MATCHES|REGEX(?:\s++MATCH(?:ALL)?)?) \s++ %(plain)b
    |REGEX \s++ REPLACE \s++ %(plain)b \s++ "(?:%(text)b|;)?" """
    % _PARTS,
    re.VERBOSE,
)
# The order of these only matters where the match is read.
_ALTERNATIVES = re.compile(rb'MATCHES\s++"\w++(?:\|\w++)++"')


def suspects(source: Source) -> Iterator[int]:
    """The offsets of the keywords that something more than a plain pattern may follow, in no order."""
    text, reads_groups = source.text, source.holds(b"CMAKE_MATCH_")
    for keyword in CMAKE_KEYWORDS:
        at = -1
        while (at := text.find(keyword, at + 1)) >= 0:
            if not _HARMLESS.match(text, at) and (reads_groups or not _ALTERNATIVES.match(text, at)):
                yield at
