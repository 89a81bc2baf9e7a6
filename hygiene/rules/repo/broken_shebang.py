"""A byte order mark before `#!`, or a carriage return at the end of that line.

With the mark, the system does not see the line. With the CR, it looks for an interpreter whose name ends
in one. CRLF that git itself wrote (`core.autocrlf`) is no finding, and neither is PowerShell's mark.

The fix removes the mark, or ends every line in LF. It is unsafe: the script starts to run differently.
There is none where the repository asks for what is at fault.
"""

import re
from collections.abc import Iterator

from hygiene.core.encoding import BOM
from hygiene.core.finding import Edit, Finding
from hygiene.languages.lines import line_end, text_start
from hygiene.languages.source import Source
from hygiene.rules.bom import needs_bom
from hygiene.rules.repo.shebang import starts_with_shebang
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.sh", "#!/bin/sh\r\nmake\r\n", "#!/bin/sh\nmake\n"),
    Example("a.py", "\ufeff#!/usr/bin/env python3\n", "#!/usr/bin/env python3\n"),
    LookAlike("a.rs", "#![no_std]\r\n"),
)


def check(source: Source) -> Iterator[Finding]:
    data, style, start = source.data, source.style, text_start(source.data)
    end = line_end(data, start)
    if not starts_with_shebang(data[start:end]):
        return
    if start and not needs_bom(source):
        edits = () if style.charset == "utf-8-bom" else (Edit(0, len(BOM)),)
        yield Finding(start, start + 2, "A byte order mark hides this `#!` from the system", edits)
    if data.endswith(b"\r", 0, end) and not (style.git_wrote_crlf and style.git_wrote_crlf()):
        yield Finding(
            end - 1, end, "The `#!` line ends in CR, which the system takes as part of it", _to_lf(source)
        )


def _to_lf(source: Source) -> tuple[Edit, ...]:
    if source.style.line_ending == b"\r\n":
        return ()
    return tuple(Edit(*ending.span(), b"\n") for ending in re.finditer(rb"\r(?:\n|\Z)", source.data))
