"""A last line without a line ending.

Tools that read by line can drop it, and the next line that someone adds makes it show in their diff.

The fix adds the file's own line ending, and is safe. Nothing is reported where a newline would join a
value or follow a dangling backslash.
"""

from collections.abc import Iterator

from hygiene.core.encoding import BOM
from hygiene.core.finding import Edit, Finding
from hygiene.languages.language import CarriageReturn
from hygiene.languages.regions import Kind
from hygiene.languages.source import Source
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.py", "x = 1", "x = 1\n"),
    LookAlike("a.yml", "text: |\n  no newline"),
)


def check(source: Source) -> Iterator[Finding]:
    text, end = source.text, len(source.text)
    if text.endswith((b"\n", b"\r")) or text in (b"", BOM):
        return
    kind = source.line_end_regions.at(end)
    if kind >= Kind.DATA or source.is_continued(end):
        return
    adds_word_character = source.newline != b"\n" and source.language.carriage_return is CarriageReturn.KEPT
    # A last line of blanks needs no ending once they are gone, so this edit gives way to that one.
    last_line = text[text.rfind(b"\n") + 1 :].removeprefix(BOM)
    blanks = b"" if last_line.strip(b" \t") else last_line
    edit = Edit(end - len(blanks), end, blanks + source.newline)
    safe = kind <= Kind.COMMENT and not adds_word_character
    yield Finding(end, end, "No newline at the end of the file", (edit,), safe)
