"""A path that Windows cannot check out, such as `aux.c`, `a:b.txt` or a name that ends in a dot.

git refuses such a path there, so the whole clone fails. Folders count too.

There is no fix: rename it with `git mv`.
"""

import re
from collections.abc import Iterator

from hygiene.core.finding import Finding
from hygiene.languages.source import Source
from hygiene.rules.rule import LookAlike, about_the_file

EXAMPLES = (LookAlike("auxiliary.c", "int a;\n"),)

_FAULT = re.compile(
    r"""
      (?<![^/]) (?P<device> con | conin\$ | conout\$ | prn | aux | nul | (?:com|lpt) [0-9¹²³] ) [ ]* (?![^./])
    | (?P<character> [<>:"\\|?*\x00-\x1f] )
    | [. ] (?![^/])
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)


def check(source: Source) -> Iterator[Finding]:
    if fault := _FAULT.search(source.name):
        if fault["device"]:
            cause = f"`{fault['device']}` is the name of a device, whatever the extension"
        elif fault["character"]:
            cause = f"a name cannot hold `{fault['character']}`"
        else:
            cause = "a name cannot end in a dot or a space"
        yield about_the_file(f"Windows cannot check this path out: {cause}")
