"""Line endings other than the one that the repository asks for.

The ending comes from the `line-ending` setting, else from `eol` in `.gitattributes`, else from
`end_of_line` in `.editorconfig`. Where none names one, and for an ending that git itself writes on
checkout (`text=auto`, `core.autocrlf`), nothing is reported.

The fix is safe unless a value would change. It is unsafe in shell scripts, where CR is an ordinary
character, on a `#!` line that would gain a CR, in literals that keep their line endings, and in files
that may be data, such as a `.conf` that a script may source.
"""

import re
from collections.abc import Iterator

from hygiene.core.finding import Edit, Finding
from hygiene.languages.source import Source
from hygiene.rules.rule import Example, LookAlike
from hygiene.rules.whitespace.safety import can_change_line_endings

EXAMPLES = (
    Example("a.py", "x = 1\r\ny = 2\n", "x = 1\ny = 2\n", "end_of_line = lf"),
    LookAlike("a.py", "x = 1\r\ny = 2\r\n", "end_of_line = crlf"),
)

_NAMES = {b"\n": "LF", b"\r\n": "CRLF", b"\r": "CR"}


def check(source: Source) -> Iterator[Finding]:
    wanted = source.style.line_ending
    if wanted is None or (wanted == b"\n" and not source.has_cr):
        return
    wrong = rb"\r" if source.cr_only else rb"\r\n" if wanted == b"\n" else rb"\n(?<!\r\n)"
    endings = list(re.finditer(wrong, source.data))
    # The engine drops a finding on other lines, once a suppression has had the chance to claim it.
    endings = [ending for ending in endings if source.in_focus(ending.start())] or endings
    if not endings:
        return
    if endings[0][0] == b"\r\n" and source.style.git_wrote_crlf and source.style.git_wrote_crlf():
        return
    edits = tuple(Edit(*ending.span(), wanted) for ending in endings)
    count = "1 line ends" if len(edits) == 1 else f"{len(edits)} lines end"
    message = f"{count} in {_NAMES[endings[0][0]]}; this file should use {_NAMES[wanted]}"
    yield Finding(*endings[0].span(), message, edits, can_change_line_endings(source, edits))
