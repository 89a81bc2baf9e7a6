"""A space before a tab in a line's indentation.

The tab swallows the space at some widths and not at others. Blanks that are data, such as those in a string
or a Make recipe, are no finding.

The fix writes the same width with tabs first, or with only spaces where `indent_style = space`. It is safe,
except in formats that count characters, such as Make, where a literal may be open, or where Python's blocks
would change.
"""

from collections.abc import Iterator

from hygiene.core.finding import Finding
from hygiene.languages.source import Source
from hygiene.rules.indentation import indents
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.c", "int f() {\n \treturn 0;\n}\n", "int f() {\n\treturn 0;\n}\n"),
    LookAlike("a.sh", "cat <<END\n \ttext\nEND\n"),
)


def check(source: Source) -> Iterator[Finding]:
    for indent in indents(source, b" \t"):
        if source.style.indent_style == "space":
            blanks = indent.with_spaces(source)
        else:
            # The spaces after the last tab align the line, whatever a tab's width.
            indent = indent._replace(blanks=indent.blanks.rstrip(b" "))
            blanks = indent.with_tabs(source)
        yield indent.finding(source, "Space before a tab in the indentation", blanks)
