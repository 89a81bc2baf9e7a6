"""The commands of the POSIX shell and bash. Each ends in `;`, however the script ends it."""

import re

from hygiene.verify.readers.shell_lines import Lines
from hygiene.verify.tokens import Misread, Token, unsure

_WORD_END = r"(?=(?:\\\n)*+(?:[ \t\n;&|()<>]|\Z))"
_OPENER = re.compile(rf"(?:if|while|until|for|select|case|function|\{{|\[\[|@test){_WORD_END}")
_CLOSER = re.compile(rf"(?:then|elif|else|fi|do|done|esac|\}}){_WORD_END}")
_KEYWORD = re.compile(rf"{_OPENER.pattern}|{_CLOSER.pattern}|(?:in|\]\]){_WORD_END}")
_PREFIX = re.compile(rf"(?:!(?!\()|time(?:[ \t]+-p)?|coproc){_WORD_END}")
_CONNECTOR = re.compile(r"&&|\|\||\|&?")
_TERMINATOR = re.compile(r"&|;(?![;&])")
_CASE_END = re.compile(r";;&?|;&")
_PARENTHESES = re.compile(r"\([ \t]*\)")
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*(?:\[.*\])?\+?=")
_TEST_OPERATOR = re.compile(r"&&|\|\||[()]|[<>](?!\()")
_SYNONYMS = {"-h": "-L", "-a": "-e"}
_SYNONYM = re.compile(r"-[ha](?=[ \t])")
_IN_REGEX = re.compile(r"""[^ \t\n;&()<>'"`$\\]+""")
_OWN_PATH = re.compile(r'"?\$\{?(?:0|BASH_SOURCE(?:\[0\])?)\}?"?')
_READ_FILES = {"sed", "awk", "gawk", "grep", "egrep", "head", "tail", "cat", "cut", "dd", "perl", "tac", "wc"}


def _reads_the_script(words: list[str], redirection: str) -> bool:
    if redirection:
        return bool(_OWN_PATH.fullmatch(redirection.removeprefix("<")))
    return bool(words and words[0].rpartition("/")[2] in _READ_FILES and _OWN_PATH.fullmatch(words[-1]))


class Commands(Lines):
    reads_itself = False

    def substituted_commands(self) -> None:
        outer, self.awaited = self.awaited, []
        self.commands(may_be_empty=True)
        if self.awaited:
            raise Misread(f"shells differ on where a heredoc starts: line {self.line}")
        self.awaited = outer

    def quoted_commands(self, source: str, line: int) -> None:
        inner = Commands(source, line, self.depth)
        inner.commands(may_be_empty=True)
        if not inner.at_end:
            raise inner.unexpected()
        self.tokens += inner.tokens
        self.bodies += inner.bodies
        self.reads_itself |= inner.reads_itself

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
        is_ended = terminator or self.at_end or self.at("\n", ")", ";")
        if not is_ended and not (takes_keyword and self.peek(_CLOSER)):
            raise self.unexpected()

    def _command(self) -> bool:
        """Returns whether a reserved word may follow at once, as in `fi done`."""
        while prefix := self.take(_PREFIX):
            self.mark(" ".join(prefix.split()))
            self.skip_blanks()
        if self.starts_arithmetic("(("):
            self.arithmetic("((", "))")
            self.end_word()
        elif self.at("("):
            self.mark(self.skip("("))
            self.commands()
            self._expect(")")
        elif opener := self.take(_OPENER):
            self.mark(opener)
            self.skip_blanks()
            self._compound(opener)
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
        start = self.position
        if self.peek(_KEYWORD):
            raise self.unexpected()
        redirections: list[Token] = []  # where they stand among the words is layout
        while True:
            count = len(self.tokens)
            if redirection := self.redirection():
                redirections += self.tokens[count:]
                del self.tokens[count:]
            elif not (word := self._word_or_array(may_assign=not words)):
                break
            elif words or not _ASSIGNMENT.match(word):
                words.append(word)
            self.reads_itself |= _reads_the_script(words, redirection)
            self.skip_blanks()
        self.tokens += redirections
        if self.position == start:
            raise self.unexpected()
        if len(words) == 1 and self.peek(_PARENTHESES):
            return self._function_body()
        if words[:1] in (["alias"], ["shopt"]) and self.at(";") and not self.depth:
            reason = "an alias or a shell option holds only from the next line on"
            self.tokens.append(unsure(words[0], self.line, reason))
        return False

    def _word_or_array(self, may_assign: bool) -> str:
        word = self.word(may_assign)
        if word.endswith("=") and self.at("("):
            self.mark(self.skip("("))
            with self.nested():
                self.skip_lines()
                while self.word(may_assign=True):
                    self.skip_lines()
            self._expect(")")
            if rest := self.word():  # `a=(b)c` is no array
                self.mark(f"(joined to {rest})")
        return word

    def _function_body(self) -> bool:
        if self.take(_PARENTHESES):
            self.mark("()")
        self.skip_lines()
        with self.nested():
            return self._command()

    def _compound(self, opener: str) -> None:
        match opener:
            case "{":
                self.commands()
                self._expect("}")
            case "if":
                self._if()
            case "while" | "until":
                self.commands()
                self._loop_body()
            case "for" | "select":
                self._for()
            case "case":
                self._case()
            case "[[":
                self._test()
            case _:  # a function, or a test of Bats
                self._one_word()
                self._function_body()

    def _if(self) -> None:
        while True:
            self.commands()
            self._expect("then")
            self.commands()
            if not self._accept("elif"):
                break
        if self._accept("else"):
            self.commands()
        self._expect("fi")

    def _for(self) -> None:
        if self.at("(("):
            self.arithmetic("((", "))")
            self.end_word()
            self.skip_blanks()
        else:
            self._one_word()
            self.skip_lines()
            if self._accept("in"):
                self.skip_blanks()
                while self.word():
                    self.skip_blanks()
        if self.at(";"):
            self.skip(";")
        self.skip_lines()
        self._loop_body()

    def _loop_body(self) -> None:
        opener, closer = ("{", "}") if self.at("{") else ("do", "done")
        self._expect(opener)
        self.commands()
        self._expect(closer)

    def _case(self) -> None:
        self._one_word()
        self.skip_lines()
        self._expect("in")
        self.skip_lines()
        while not self._accept("esac"):
            if self.at("("):
                self.skip("(")
            self._one_word()
            while self.at("|"):
                self.mark(self.skip("|"))
                self._one_word()
            self._expect(")")
            self.commands(may_be_empty=True)
            self.mark(self.take(_CASE_END) or ";;")
            self.skip_lines()

    def _test(self) -> None:
        operands: list[str] = []
        while not self._accept("]]"):
            if self.at("\n"):
                is_whole = len(operands) in (0, 3) or (len(operands) == 2 and operands[0].startswith("-"))
                if not is_whole:
                    raise self.unexpected()
                self.newline()
            elif operands[1:] == ["=~"]:
                self._regex()
                operands.append("")
            elif operator := self.take(_TEST_OPERATOR):
                self.mark(operator)
                operands = [*operands, operator] if operator in "<>" else []
            elif not operands and (synonym := self.take(_SYNONYM)):
                self.extend_word(_SYNONYMS[synonym])
                self.end_word()
                operands = [synonym]
            elif len(operands) < 3 and (word := self.word()):
                operands = [*operands, word] if operands or word != "!" else []
            else:
                raise self.unexpected()
            self.skip_blanks()

    def _regex(self) -> None:
        while True:
            if self.at("("):
                self.parenthesized()
            elif not self.part(_IN_REGEX):
                return self.end_word()

    def _one_word(self) -> None:
        self.skip_blanks()
        if not self.word():
            raise self.unexpected()
        self.skip_blanks()

    def _accept(self, syntax: str) -> bool:
        is_next = self.at(")") if syntax == ")" else self.peek(_KEYWORD) == syntax
        if is_next:
            self.mark(self.skip(syntax))
        return is_next

    def _expect(self, syntax: str) -> None:
        if not self._accept(syntax):
            raise self.unexpected()
