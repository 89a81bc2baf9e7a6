"""The shell's lists, pipelines and simple commands. A newline that ends one counts as `;`."""

import re
from abc import abstractmethod

from hygiene.verify.readers.shell.lines import Lines
from hygiene.verify.tokens import Misread, Token, Weight, line_number, unsure

_WORD_END = r"(?=(?:\\\n)*+(?:[ \t\n;&|()<>]|\Z))"
_OPENER = re.compile(rf"(?:if|while|until|for|select|case|function|\{{|\[\[|@test){_WORD_END}")
_CLOSER = re.compile(rf"(?:then|elif|else|fi|do|done|esac|\}}){_WORD_END}")
_KEYWORD = re.compile(rf"{_OPENER.pattern}|{_CLOSER.pattern}|(?:in|\]\]){_WORD_END}")
_PREFIX = re.compile(rf"(?:!(?!\()|time(?:[ \t]+-p)?|coproc){_WORD_END}")
_CONNECTOR = re.compile(r"&&|\|\||\|&?")
_TERMINATOR = re.compile(r"&|;(?![;&])")
_PARENTHESES = re.compile(r"\([ \t]*\)")
_LINENO = re.compile(r"\bLINENO\b")
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*(?:\[.*\])?\+?=")


class Commands(Lines):
    def substituted_commands(self) -> None:
        outer, self.awaited = self.awaited, []
        self.commands(may_be_empty=True)
        if self.awaited:
            raise Misread(f"shells differ on where a heredoc starts: line {self.line}")
        self.awaited = outer

    def quoted_commands(self, source: str, line: int) -> None:
        inner = type(self)(source, line, self.depth)
        inner.commands(may_be_empty=True)
        if not inner.at_end:
            raise inner.unexpected()
        self.tokens += inner.tokens
        self.bodies += inner.bodies

    def commands(self, may_be_empty: bool = False) -> None:
        """Up to whatever ends the list."""
        with self.nested():
            self.skip_lines()
            if not may_be_empty:
                self.statement()
                self.skip_lines()
            while not (self.at_end or self.at(")", ";;", ";&") or self.peek(_CLOSER)):
                self.statement()
                self.skip_lines()

    def statement(self) -> None:
        """Pipelines, and the `;` or `&` after them."""
        takes_keyword = self._command()
        while connector := self.take(_CONNECTOR):
            self.mark(connector)
            self.skip_lines()
            takes_keyword = self._command()
        terminator = self.take(_TERMINATOR)
        self.mark(terminator or ";")
        if self.tokens[-2].weight is Weight.COMMENT:  # `a # b` is `a; # b`
            self.tokens[-2:] = self.tokens[-1], self.tokens[-2]
        is_ended = terminator or self.at_end or self.at("\n", ")", ";")
        if not is_ended and not (takes_keyword and self.peek(_CLOSER)):
            raise self.unexpected()

    def _command(self) -> bool:
        """Returns whether a reserved word may follow at once, as in `fi done`."""
        while prefix := self.take(_PREFIX):
            self.mark(" ".join(prefix.split()))
            self.skip_blanks()
        if self.starts_arithmetic("(("):
            start, first_line = self.position, self.line
            self.arithmetic("((", "))")
            self.end_word()
            self._note_line_numbers(start, first_line)
        elif self.at("("):
            self.mark(self.skip("("))
            self.commands()
            self.expect(")")
        elif opener := self.take(_OPENER):
            self.mark(opener)
            self.skip_blanks()
            self.compound(opener)
        else:
            return self._simple_command()
        self.skip_blanks()
        takes_keyword = True
        while self.redirection():
            self.skip_blanks()
            takes_keyword = False
        return takes_keyword

    def _simple_command(self) -> bool:
        words: list[str] = []
        start, first_line = self.position, self.line
        if self.peek(_KEYWORD):
            raise self.unexpected()
        redirections: list[Token] = []  # where they stand among the words is layout
        while True:
            count = len(self.tokens)
            if self.redirection():
                redirections += self.tokens[count:]
                del self.tokens[count:]
            elif not (word := self._word_or_array(may_assign=not words)):
                break
            elif words or not _ASSIGNMENT.match(word):
                words.append(word)
            self.skip_blanks()
        self.tokens += redirections
        self._note_line_numbers(start, first_line)
        if self.position == start:
            raise self.unexpected()
        if len(words) == 1 and self.peek(_PARENTHESES):
            return self.function_body()
        if words[:1] in (["alias"], ["shopt"]) and self.at(";") and not self.depth:
            reason = "an alias or a shell option holds only from the next line on"
            self.tokens.append(unsure(words[0], self.line, reason))
        return False

    def _note_line_numbers(self, start: int, first_line: int) -> None:
        """`$LINENO` can be the first or the last line of its command."""
        if _LINENO.search(self.source, start, self.position):
            self.tokens += (line_number("$LINENO", line) for line in (first_line, self.line))

    def _word_or_array(self, may_assign: bool) -> str:
        word = self.word(may_assign)
        if word.endswith("=") and self.at("("):
            self.mark(self.skip("("))
            with self.nested():
                self.skip_lines()
                while self.word(may_assign=True):
                    self.skip_lines()
            self.expect(")")
            if rest := self.word():  # `a=(b)c` is no array
                self.mark(f"(joined to {rest})")
        return word

    def function_body(self) -> bool:
        if self.take(_PARENTHESES):
            self.mark("()")
        self.skip_lines()
        with self.nested():
            return self._command()

    @abstractmethod
    def compound(self, opener: str) -> None:
        """The rest of the command that this reserved word opens."""

    def accept(self, syntax: str) -> bool:
        is_next = self.at(")") if syntax == ")" else self.peek(_KEYWORD) == syntax
        if is_next:
            self.mark(self.skip(syntax))
        return is_next

    def expect(self, syntax: str) -> None:
        if not self.accept(syntax):
            raise self.unexpected()
