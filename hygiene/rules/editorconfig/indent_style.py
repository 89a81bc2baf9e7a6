"""Indentation of the other kind than `indent_style` asks for.

Blanks that are data, such as those in a string or a Make recipe, are no finding. With `tab`, neither are
spaces that align a line: in a block comment, under an open bracket, or short of a tab where `indent_size`
is less than `tab_width`. Formats in which a tab would mean something else, such as YAML, Markdown and Make,
may keep their spaces.

The fix writes the same width in the other way. It is safe, except in formats that count characters, where a
literal may be open, or where Python's blocks would change. Spaces short of a whole tab have none.
"""

from collections.abc import Iterator

from hygiene.core.finding import Finding
from hygiene.languages.regions import Kind
from hygiene.languages.source import Source
from hygiene.rules.editorconfig.alignment import aligned_lines
from hygiene.rules.indentation import Indent, indents
from hygiene.rules.prose import is_prose
from hygiene.rules.rule import Example, LookAlike
from hygiene.rules.whitespace.safety import tab_width

EXAMPLES = (
    Example("a.py", "if x:\n\ty = 1\n", "if x:\n    y = 1\n", "indent_style = space"),
    Example("a.c", "int f() {\n    return 0;\n}\n", "int f() {\n\treturn 0;\n}\n", "indent_style = tab"),
    LookAlike("Makefile", "all:\n\tcc a.c\n", "indent_style = space"),
    LookAlike("a.c", "int f(int a,\n      int b);\n", "indent_style = tab"),
)

_NEEDS_SPACES = ("yaml", "markdown", "make", "fortran-fixed")


def check(source: Source) -> Iterator[Finding]:
    if source.style.indent_style == "space":
        for indent in indents(source, b"\t"):
            message = "Indented with tabs; `indent_style` asks for spaces"
            yield indent.finding(source, message, indent.with_spaces(source))
    elif source.style.indent_style == "tab" and source.language.name not in _NEEDS_SPACES:
        yield from _spaces_for_tabs(source)


def _spaces_for_tabs(source: Source) -> Iterator[Finding]:
    suspects = [indent for indent in indents(source, b" ") if not _continues_comment(source, indent)]
    aligned = dict(aligned_lines(source)) if suspects and not is_prose(source) else {}
    width = tab_width(source)
    fills_up_with_spaces = (source.style.indent_size or width) % width != 0
    for indent in suspects:
        blanks = indent.with_tabs(source)
        if indent.start in aligned and indent.blanks.startswith(b"\t" * aligned[indent.start]):
            continue
        if fills_up_with_spaces and blanks == indent.blanks:
            continue
        is_valid = fills_up_with_spaces or indent.start in aligned or b" " not in blanks
        message = "Indented with spaces; `indent_style` asks for tabs"
        yield indent.finding(source, message, blanks if is_valid else None)


def _continues_comment(source: Source, indent: Indent) -> bool:
    is_starred = indent.blanks.lstrip(b"\t") == b" " and source.text.startswith(b"*", indent.end)
    return is_starred or source.regions.at(indent.start) is Kind.COMMENT
