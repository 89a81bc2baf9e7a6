"""Spaces or tabs at the end of a line.

They are invisible, and they turn up as noise in the diff of whoever saves the file next.

Blanks that are data, such as those in a string or a heredoc, are no finding. The fix is safe, except
where a literal of a language that hygiene only knows roughly may be open, and in text that may be data.
"""

from collections.abc import Iterator

from hygiene.core.finding import Edit, Finding
from hygiene.languages.regions import Kind
from hygiene.languages.source import Source
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.py", 'menu = """tea \n"""  \n', 'menu = """tea \n"""\n'),
    LookAlike("a.sh", "cat <<EOF\nName: \nEOF\n"),
    LookAlike("a.rst", ">>> print('a ')\na \n"),
)

_SURE = "Trailing whitespace"
_UNSURE = "Trailing whitespace, which may be data in this kind of file"


def check(source: Source) -> Iterator[Finding]:
    for start, end, kind in source.trailing_blanks:
        if kind < Kind.DATA:
            safe = kind <= Kind.COMMENT
            # Blanks that are the whole last line can be what completes a continued statement.
            completes = end == len(source.text) and source.text.endswith(b"\n", 0, start)
            text = source.newline if completes and source.is_continued(start - 1) else b""
            edits = (Edit(start, end, text),)
            yield Finding(start, end, _SURE if safe else _UNSURE, edits, safe)
