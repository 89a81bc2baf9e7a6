"""Tab characters.

Their width differs from one viewer to the next. Tabs that are data, such as those in literals and
Make recipes, are no finding, and neither are files with `indent_style = tab`.

The fix expands every tab to the next tab stop (`tab-width`, else what `.gitattributes` or
`.editorconfig` asks for, else 4). It is safe, except where a literal may be open, where Python's blocks
would change, in text that may be data, such as columns parted by tabs, in Go, and on a `#!` line.
reStructuredText has tab stops of 8: the fix uses those, and is safe only if the tab width is 8 too.
"""

import re
from collections.abc import Iterator

from hygiene.core.encoding import decode
from hygiene.core.finding import Edit, Finding
from hygiene.languages.lines import lines
from hygiene.languages.regions import Kind
from hygiene.languages.source import Source
from hygiene.rules.rule import Example, LookAlike
from hygiene.rules.whitespace.safety import kind_for_tabs, tab_width

EXAMPLES = (
    Example("a.py", 'if x:\n\ty = "\t"\t# tab\n', 'if x:\n    y = "\t"   # tab\n'),
    LookAlike("Makefile", "all:\n\techo done\n"),
    LookAlike("a.ini", "[table]\nheader = id\tname\n"),
)


def check(source: Source) -> Iterator[Finding]:
    if b"\t" not in source.text:
        return
    for start, line in lines(source.text):
        if b"\t" in line:
            yield from _line_findings(source, start, line)


def _line_findings(source: Source, start: int, line: bytes) -> Iterator[Finding]:
    width = tab_width(source)
    content_end = start + len(line.rstrip(b" \t"))
    trailing_kind = source.kind_of_trailing(content_end, start + len(line)) if line[-1] in b" \t" else None
    edits: dict[bool, list[Edit]] = {True: [], False: []}
    column = position = 0
    for tab in re.finditer(rb"\t", line):
        column += len(decode(line[position : tab.start()], source.codec or "utf-8"))
        spaces = width - column % width
        column, position, offset = column + spaces, tab.end(), start + tab.start()
        kind = source.regions.at(offset) if offset < content_end or trailing_kind is None else trailing_kind
        kind = kind_for_tabs(source, kind)
        if not start and line.startswith(b"#!") and offset < content_end:
            kind = max(kind, Kind.UNKNOWN)  # the kernel passes the rest of the line on as one argument
        if kind < Kind.DATA:
            edits[kind <= Kind.COMMENT].append(Edit(offset, offset + 1, b" " * spaces))
    for safe, group in edits.items():
        if group:
            yield Finding(group[0].start, group[0].end, "Tab character", tuple(group), safe)
