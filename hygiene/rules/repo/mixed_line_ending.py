"""LF and CRLF line endings in one file.

Editors settle the matter in different ways, and the next one to save the file changes many lines.

The fix takes the ending that the repository asks for, else the commoner one, else LF. It is safe where
that of `line-ending` is: where no value changes. Under `--changed-lines`, unchanged lines that agree
count as the commoner.
"""

import re
from collections.abc import Iterator

from hygiene.core.finding import Edit, Finding
from hygiene.languages.source import Source
from hygiene.rules.rule import Example, LookAlike
from hygiene.rules.whitespace.safety import can_change_line_endings

EXAMPLES = (
    Example("a.py", "x = 1\ny = 2\r\nz = 3\n", "x = 1\ny = 2\nz = 3\n"),
    LookAlike("a.py", "x = 1\r\ny = 2\r\n"),
)


def check(source: Source) -> Iterator[Finding]:
    crlf = source.data.count(b"\r\n")
    lf = source.data.count(b"\n") - crlf
    if not crlf or not lf:
        return
    wanted = source.style.line_ending or _of_old_lines(source) or (b"\r\n" if crlf > lf else b"\n")
    endings = list(re.finditer(rb"\r\n" if wanted == b"\n" else rb"\n(?<!\r\n)", source.data))
    endings = [ending for ending in endings if source.in_focus(ending.start())] or endings
    edits = tuple(Edit(*ending.span(), wanted) for ending in endings)
    name = "LF" if wanted == b"\n" else "CRLF"
    message = f"Mixed line endings ({lf} LF, {crlf} CRLF); this line should end in {name}"
    yield Finding(*endings[0].span(), message, edits, can_change_line_endings(source, edits))


def _of_old_lines(source: Source) -> bytes | None:
    """A change that brings in the other ending is at fault, however many lines it has."""
    if source.focus is None:
        return None
    endings = {each[0] for each in re.finditer(rb"\r?\n", source.data) if not source.in_focus(each.start())}
    return endings.pop() if len(endings) == 1 else None
