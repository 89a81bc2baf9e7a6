"""The ends of a shell script's lines, where heredocs start."""

import re
from typing import NamedTuple

from hygiene.core.errors import Rejected
from hygiene.verify.readers.shell.words import Words
from hygiene.verify.tokens import Misread, Token

_REDIRECTION = re.compile(r"&>>?|(?:\d+|\{\w+\})?(?:<<<|<<-?|>>|<>|>\||[<>]&|[<>](?!\())")
_DELIMITER = re.compile(r"""(?:[^ \t\n;&|()<>'"`\\]|\\[^\n]|'[^'\n]*+'|"[^"\n\\]*+")++(?![\\`'"(])""")
_QUOTING = re.compile(r"""\\(.)|'([^']*)'|"([^"]*)\"""")
_LINE = re.compile(r"[^\n]*+\n?")
_CONTINUED_LINE = re.compile(r"(?s)(?:[^\n\\]|\\.?)*+\n?")
_ESCAPE = re.compile(r"(?s)\\\n|(\\.)")
_IN_BODY = re.compile(r"[^`$\\]+")


class _Heredoc(NamedTuple):
    delimiter: str
    expands: bool
    strips_tabs: bool


class Lines(Words):
    def __init__(self, source: str, line: int = 1, depth: int = 0) -> None:
        super().__init__(source, line, depth)
        self.awaited: list[_Heredoc] = []
        self.bodies: list[Token] = []
        """Kept apart, as the line that a body follows is a matter of layout."""

    def skip_lines(self) -> None:
        self.skip_blanks()
        while self.at("\n"):
            self.newline()
            self.skip_blanks()

    def newline(self) -> None:
        self.skip("\n")
        awaited, self.awaited = self.awaited, []
        for heredoc in awaited:
            line = self.line
            body = self._body(heredoc)
            self.bodies += self._expanded(body, line) if heredoc.expands else [Token(body, line, "heredoc")]
            self.bodies.append(Token("(end of the heredoc)", self.line - 1))

    def redirection(self) -> bool:
        """Returns whether there is one."""
        if not (operator := self.take(_REDIRECTION)):
            return False
        self.mark(operator)
        self.skip_blanks()
        if operator.endswith(("<<", "<<-")) and not operator.endswith("<<<"):
            target = self.take(_DELIMITER)
            delimiter = _QUOTING.sub(r"\1\2\3", target)
            self.awaited.append(_Heredoc(delimiter, delimiter == target, operator.endswith("-")))
            self.mark(target)
        else:
            target = "" if self.peek(_REDIRECTION) and not operator.endswith("&") else self.word()
        if not target:
            raise self.unexpected()
        return True

    def _body(self, heredoc: _Heredoc) -> str:
        lines = []
        while line := self.take(_CONTINUED_LINE if heredoc.expands else _LINE):
            if heredoc.expands:
                line = _ESCAPE.sub(r"\1", line)
            if heredoc.strips_tabs:
                line = line.lstrip("\t")
            if line.removesuffix("\n") == heredoc.delimiter:
                break
            if self.depth and line.startswith(heredoc.delimiter) and ")" in line and "(" not in line:
                raise Misread(f"shells differ on where a heredoc ends: line {self.line - 1}")
            lines.append(line)
        return "".join(lines)

    def _expanded(self, body: str, line: int) -> list[Token]:
        inner = type(self)(body, line, self.depth + 1)
        try:
            with inner.nested():
                while inner.part(_IN_BODY, in_quotes=True):
                    pass
        except Rejected:  # an error only if the command runs
            return [Token(body, line, "heredoc")]
        inner.end_word()
        return inner.tokens + inner.bodies
