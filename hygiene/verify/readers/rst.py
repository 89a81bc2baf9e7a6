"""reStructuredText: its code, its directives and its prose, told apart by indentation."""

import re
import textwrap
from collections.abc import Iterator

from hygiene.verify.readers.doctests import examples
from hygiene.verify.readers.text import as_text
from hygiene.verify.tokens import Token, documentation, numbered_lines, unsure

UNKNOWN_DIRECTIVE = "a directive differs, and its effect is up to the builder"
_TABLE_BORDER = re.compile(r" *(?:=+(?: +=+)+|\+(?:[-=]+\+)+)")
_DIRECTIVE = re.compile(r" *(?:[-*+] +)?\.\. +(?:\|[^|]+\| +)?([\w:.+-]+?) ?::(?: |$)")
_CODE = re.compile(r"code(?:-block)?|sourcecode|test(?:code|setup|cleanup|output)|doctest|ipython|plot|raw")
_PROSE = re.compile(
    r"note|warning|tip|hint|important|caution|attention|danger|error|admonition|seealso|todo|topic|sidebar"
    r"|rubric|epigraph|glossary|deprecated|version\w+|(?:\w+:)?(?:function|class|method|attribute|data|option)"
)
_TARGET = re.compile(r" *\.\. _")
_LIST_MARK = re.compile(r" *(?:(?:[-*+]|#\.|\d+[.)]) +)?")


def read(data: bytes) -> Iterator[Token]:
    text = as_text(data)
    lines = [line for _, line in numbered_lines(text.expandtabs(8))]  # docutils reads them so
    index = 0
    while index < len(lines):
        line, end = lines[index], index + 1
        directive = _DIRECTIVE.match(line)
        if directive and not _PROSE.fullmatch(directive[1]):
            end = _block_end(lines, index)
            block = textwrap.dedent("\n".join(lines[index:end]))
            if _CODE.fullmatch(directive[1]):
                yield Token(block, index + 1, "code")
            else:
                yield unsure(block, index + 1, UNKNOWN_DIRECTIVE)
        elif line.endswith("::") and not directive:
            end = _block_end(lines, index)
            if block := textwrap.dedent("\n".join(lines[index + 1 : end])):
                yield Token(block, index + 2, "literal block")
        elif _TABLE_BORDER.fullmatch(line):
            end = _table_end(lines, index)
            table = textwrap.dedent("\n".join(lines[index:end]))
            yield unsure(table, index + 1, "a table differs, whose columns say where a cell ends")
        elif _TARGET.match(line):
            yield unsure(line.strip(), index + 1, "a link's target or inline code differs")
        yield from (documentation(lines[each], each + 1) for each in range(index, end))
        index = end
    yield from examples(text, 1)


def _block_end(lines: list[str], start: int) -> int:
    """Past the lines that are indented further than the text of the first."""
    mark = _LIST_MARK.match(lines[start])
    indent = " " * ((mark.end() if mark else 0) + 1)
    end = start + 1
    for index in range(start + 1, len(lines)):
        if lines[index].startswith(indent):
            end = index + 1
        elif lines[index]:
            break
    return end


def _table_end(lines: list[str], start: int) -> int:
    """Past the first border that no text follows."""
    for index in range(start + 1, len(lines) - 1):
        if _TABLE_BORDER.fullmatch(lines[index]) and not lines[index + 1]:
            return index + 1
    return len(lines)
