"""Spaces or tabs at the end of a line that are data.

These are the blanks that `trailing-whitespace` keeps: in strings, heredocs, Make values, Markdown hard
breaks and the like. An editor that trims on save would change them unseen, so some projects spell
them out (`\\x20`) or forbid them.

The fix is unsafe: it changes a value.
"""

from collections.abc import Iterator

from hygiene.core.finding import Edit, Finding
from hygiene.languages.regions import Kind
from hygiene.languages.source import Source
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.py", 'menu = """tea \n"""\n', 'menu = """tea\n"""\n'),
    LookAlike("a.py", 'menu = "tea "\n'),
)


def check(source: Source) -> Iterator[Finding]:
    for start, end, kind in source.trailing_blanks:
        if kind is Kind.DATA:
            fuses_line_endings = source.text.endswith(b"\r", 0, start)
            edits = () if fuses_line_endings else (Edit(start, end),)
            message = "Trailing whitespace that is data"
            if source.language.name == "shell" and source.text.startswith(b"\r", end):
                message += ": to the shell, the CR after it is a word"
            yield Finding(start, end, message, edits)
