"""A UTF-8 byte order mark.

UTF-8 has no byte order, and many tools take the mark for part of the first line. PowerShell needs it, so
there it is no finding, and neither is it with `charset = utf-8-bom`.

The fix removes it. That is safe in Python and CMake, and in C and C++ that is all ASCII, unless a
`#!` line follows. Elsewhere a reader may tell the encoding by it.
"""

from collections.abc import Iterator

from hygiene.core.encoding import BOM
from hygiene.core.finding import Edit, Finding
from hygiene.languages.source import Source
from hygiene.rules.bom import bom_is_idle, needs_bom
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (Example("a.py", "\ufeffx = 1\n", "x = 1\n"), LookAlike("a.ps1", "\ufeffWrite-Host 'café'\n"))


def check(source: Source) -> Iterator[Finding]:
    if source.data.startswith(BOM) and not needs_bom(source) and source.style.charset != "utf-8-bom":
        yield Finding(0, len(BOM), "UTF-8 byte order mark", (Edit(0, len(BOM)),), bom_is_idle(source))
