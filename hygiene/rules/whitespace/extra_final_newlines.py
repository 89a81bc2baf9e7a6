"""Blank lines at the end of a file.

They carry nothing, and `git diff --check` objects to them.

The fix is safe. Blank lines that are data, or that complete a continued line, stay.
"""

from collections.abc import Iterator

from hygiene.core.finding import Edit, Finding
from hygiene.languages.language import CarriageReturn
from hygiene.languages.lines import line_start, text_start
from hygiene.languages.regions import Kind
from hygiene.languages.source import Source
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.py", "x = 1\n\n\n", "x = 1\n"),
    LookAlike("a.yml", "text: |+\n  kept\n\n\n"),
)


def check(source: Source) -> Iterator[Finding]:
    text = source.text
    start = end = text.rfind(b"\n") + 1
    if text[end:].strip(b" \t"):
        return
    cr_is_text = source.language.carriage_return is CarriageReturn.KEPT
    while start > text_start(text):
        line = line_start(text, start - 1)
        content = text[line : start - 1]
        if (content if cr_is_text else content.removesuffix(b"\r")).strip(b" \t"):
            break
        if source.line_end_regions.firmest(line, start) >= Kind.DATA:
            break
        if start < end and source.in_focus(start) and not source.in_focus(line):
            break
        if line and source.is_continued(line - 1):
            break
        start = line
    if start < end and (kind := source.line_end_regions.firmest(start, len(text) + 1)) < Kind.DATA:
        edits = (Edit(start, end),)
        message = "Blank lines at the end of the file"
        yield Finding(start, end, message, edits, kind <= Kind.COMMENT)
