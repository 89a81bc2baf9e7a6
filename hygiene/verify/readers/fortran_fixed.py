"""Fortran in fixed form, by the standard's rules for columns. tree-sitter's grammar reads free form only."""

import re
from collections.abc import Iterator

from hygiene.verify.readers.text import as_text
from hygiene.verify.tokens import Token, comment, unsure

_LABEL_COLUMNS, _LAST_COLUMN = 5, 72
_COMMENT_LINE = re.compile(r"[cC*!]|(?! {5}!)[ \t]*!")
_TAB_FORMAT = re.compile(r"([ \d]{0,5})\t([1-9]?)")
_PART = re.compile(r"""(?P<literal>'[^']*+'?|"[^"]*+"?)|(?P<comment>!.*)|[^'"!]+""")
_HOLLERITH = re.compile(r"(?<![\w.])\d+ *[hH]")
_COLUMNS = "columns differ that only some compilers read"


class _Statement:
    def __init__(self, label: str, line: int) -> None:
        self.line, self.parts = line, ["".join(label.split()), ":"]
        self.open_quote = ""

    def add(self, field: str, line: int) -> Iterator[Token]:
        """Blanks count only in literals, where a short line is padded to the last column."""
        reopened, self.open_quote = self.open_quote, ""
        for part in _PART.finditer(reopened + field.ljust(_LAST_COLUMN - _LABEL_COLUMNS - 1)):
            if part["comment"]:
                yield comment(part[0], line)
            elif part["literal"]:
                self.parts.append(part[0].removeprefix(reopened) if part.start() == 0 else part[0])
                if len(part[0]) == 1 or part[0][-1] != part[0][0]:
                    self.open_quote = part[0][0]
            else:
                self.parts.append("".join(part[0].split()) or "\0")  # `'a' 'b'` is not `'a''b'`
        if self.open_quote or _HOLLERITH.search(field):
            yield unsure(field, line, "the blanks of a continued or counted string differ")

    def token(self) -> Token:
        text = re.sub(r"""(?<=['"])\0+(?=['"])""", " ", "".join(self.parts))
        return Token(text.replace("\0", "").removeprefix(":"), self.line)


def read(data: bytes) -> Iterator[Token]:
    statement = None
    for number, line in enumerate(as_text(data).split("\n"), 1):
        if not line.strip():
            continue
        if _COMMENT_LINE.match(line):
            yield comment("!" + line.lstrip()[1:], number)
            continue
        if line.startswith("#"):
            yield Token(line.rstrip(), number, "directive")
            continue
        if tabbed := _TAB_FORMAT.match(line):
            line = tabbed[1].ljust(_LABEL_COLUMNS) + (tabbed[2] or " ") + line[tabbed.end() :]
        label, mark = line[:_LABEL_COLUMNS], line[_LABEL_COLUMNS : _LABEL_COLUMNS + 1]
        if not statement or not mark.strip(" 0") or label.strip():
            if statement:
                yield statement.token()
            statement = _Statement(label + mark.strip(" 0"), number)
        is_long = bool(line[_LAST_COLUMN:].strip())
        yield from statement.add(line[_LABEL_COLUMNS + 1 : _LAST_COLUMN], number)
        if is_long or label.strip(" 0123456789"):  # it may be free form under this name
            yield unsure(line.rstrip(), number, _COLUMNS)
    if statement:
        yield statement.token()
