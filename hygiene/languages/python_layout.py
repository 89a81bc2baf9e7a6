"""The block structure of Python code, which a change of indentation must keep."""

import re

from hygiene.languages.lines import lines
from hygiene.languages.regions import Kind, Regions

_BRACKET = re.compile(rb"[][(){}]")
_TAB_STOPS = (8, 1)  # Python 3 rejects indentation on which these two disagree


def block_structure(text: bytes, regions: Regions, tab_stop: int) -> list[int]:
    """The depth of each statement; -1 for one that returns to no enclosing block's column."""
    depths = []
    columns = [0]
    brackets, continued = 0, False
    for start, line in lines(text):
        statement = line.lstrip(b" \t\f")
        indent = len(line) - len(statement)
        inside_string = start and regions.at(start - 1) >= Kind.DOCUMENTATION
        if statement[:1] not in b"#" and not (brackets or continued or inside_string):
            column = len(line[:indent].rpartition(b"\f")[2].expandtabs(tab_stop))
            if column > columns[-1]:
                columns.append(column)
            while column < columns[-1]:
                columns.pop()
            depths.append(len(columns) if column == columns[-1] else -1)
        for bracket in _BRACKET.finditer(line):
            if regions.at(start + bracket.start()) == Kind.CODE:
                brackets += 1 if bracket[0] in b"([{" else -1
        continued = line.endswith(b"\\") and regions.at(start + len(line) - 1) == Kind.CODE
    return depths


def same_blocks(old: tuple[bytes, Regions], new: tuple[bytes, Regions]) -> bool:
    wanted = block_structure(*old, _TAB_STOPS[0])
    return all(block_structure(*new, tab_stop) == wanted for tab_stop in _TAB_STOPS)
