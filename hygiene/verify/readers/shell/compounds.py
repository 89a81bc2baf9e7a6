"""The compound commands of the POSIX shell and bash."""

import re

from hygiene.verify.readers.shell.commands import Commands
from hygiene.verify.tokens import unsure

_CASE_END = re.compile(r";;&?|;&")
_TEST_OPERATOR = re.compile(r"&&|\|\||[()]|[<>](?!\()")
_SYNONYMS = {"-h": "-L", "-a": "-e"}  # shfmt prefers these spellings
_SYNONYM = re.compile(r"-[ha](?=[ \t])")
_IN_REGEX = re.compile(r"""[^ \t\n;&()<>'"`$\\]+""")


class Script(Commands):
    def compound(self, opener: str) -> None:
        match opener:
            case "{":
                self.commands()
                self.expect("}")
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
                self.function_body()

    def _if(self) -> None:
        while True:
            self.commands()
            self.expect("then")
            self.commands()
            if not self.accept("elif"):
                break
        if self.accept("else"):
            self.commands()
        self.expect("fi")

    def _for(self) -> None:
        if self.at("(("):
            self.arithmetic("((", "))")
            self.end_word()
            self.skip_blanks()
        else:
            self._one_word()
            line = self.line
            self.skip_lines()
            if self.accept("in"):
                if self.line != line:
                    reason = "a line break before `in` differs, which bash rejects inside a `case`"
                    self.tokens.append(unsure("in", self.line, reason))
                self.skip_blanks()
                while self.word():
                    self.skip_blanks()
        if self.at(";"):
            self.skip(";")
        self.skip_lines()
        self._loop_body()

    def _loop_body(self) -> None:
        opener, closer = ("{", "}") if self.at("{") else ("do", "done")
        self.expect(opener)
        self.commands()
        self.expect(closer)

    def _case(self) -> None:
        self._one_word()
        self.skip_lines()
        self.expect("in")
        self.skip_lines()
        while not self.accept("esac"):
            if self.at("("):
                self.skip("(")
            self._one_word()
            while self.at("|"):
                self.mark(self.skip("|"))
                self._one_word()
            self.expect(")")
            self.commands(may_be_empty=True)
            self.mark(self.take(_CASE_END) or ";;")
            self.skip_lines()

    def _test(self) -> None:
        operands: list[str] = []
        while not self.accept("]]"):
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
