"""A shell word: its quotes and expansions. Only the code embedded in it loses its layout."""

import re
from abc import ABC, abstractmethod

from hygiene.verify.readers.shell.cursor import Cursor
from hygiene.verify.tokens import line_number, unsure

SUBSCRIPT_SPACING = "the spacing of a subscript differs, which counts in an associative array"
OLD_ARITHMETIC = "`$[` came or went, which not every shell knows"

_UNQUOTED = re.compile(r"""[^ \t\n;&|()<>'"`$\\]+""")
_IN_QUOTES = re.compile(r"""[^"`$\\]+""")
_IN_BRACES = re.compile(r"""[^}'"`$\\]+""")
_IN_PARENTHESES = re.compile(r"""[^()'"`$\\]+""")
_IN_ARITHMETIC = re.compile(r"[\w#@.]+")
_ESCAPE = re.compile(r"(?s)\\.?")
_SINGLE_QUOTED = re.compile(r"""(?s)'[^']*+'|\$'(?:[^'\\]|\\.)*+'""")
_BACKTICKS = re.compile(r"(?s)`(?:[^`\\]|\\.)*+`")
_DOLLAR = re.compile(r"\$[$#?!*-]?")
_LINENO = re.compile(r"\$\{?LINENO\b")
_SIGN_AT_A_VARIABLE = re.compile(r"[-+]\$(?![#?]|\{#)")
_PARAMETER = re.compile(r"\$\{[#!]?(?:\w+|[@*])?")
_SLICE = re.compile(r":(?![-=?+])")
_VARIABLE = r"\$\{#?\w+(?:\[[\w@*]+\])?\}|\$#"
_SUBSCRIPT = re.compile(rf"""\[(?:{_VARIABLE}|[^][\n'"`(){{}}\\])*+\]""")
_SUBSCRIPTED_NAME = re.compile(rf"\w*+(?={_SUBSCRIPT.pattern}\+?=)")
_OPERATOR = re.compile(r"<<=?|>>=?|\+\+|--|\*\*|&&|\|\||[-+*/%&|^<>=!]=|.")
_IN_SUBSCRIPT = re.compile(rf"(?:{_VARIABLE}|[\w$#])+|(?![ \t])(?:{_OPERATOR.pattern})")
_IN_PATTERN = re.compile(r"""[^}/'"`$\\]+""")
_REPLACE = re.compile(r"/[/#%]?")
_ARITHMETIC_BLANKS = re.compile(r"(?:[ \t\n]|\\\n)*+")
_PARENTHESIS = re.compile(r"[()]")


class Words(Cursor, ABC):
    @abstractmethod
    def substituted_commands(self) -> None:
        """Those after `$(`, up to its `)`."""

    @abstractmethod
    def quoted_commands(self, source: str, line: int) -> None:
        """Those between backticks."""

    def word(self, may_assign: bool = False) -> str:
        """Returns its source, which is empty if there is none."""
        start = self.position
        if may_assign and _SUBSCRIPTED_NAME.match(self.source, start):
            self.extend_word(name := self.take(_SUBSCRIPTED_NAME))
            self._subscript(name)
        while True:
            if self.at("<(", ">("):
                self._substitution()
            elif self.at("(") and self.position > start and self.source[self.position - 1] in "?*+@!":
                self.parenthesized()
            elif not self.part(_UNQUOTED):
                self.end_word()
                return self.source[start : self.position]

    def part(self, plain: re.Pattern[str], in_quotes: bool = False) -> bool:
        """Reads one part of a word, if there is one. `plain` matches the text that is nothing special."""
        if self.at("\\\n"):
            self.skip("\\\n")
        elif (
            text := self.take(plain) or self.take(_ESCAPE) or ("" if in_quotes else self.take(_SINGLE_QUOTED))
        ):
            self.extend_word(text)
        elif self.at('"') and not in_quotes:
            self._enclosed('"', _IN_QUOTES, '"')
        elif self.at("`"):
            self._backticks(in_quotes and plain is _IN_QUOTES)
        elif self.at("$"):
            self._expansion()
        else:
            return False
        return True

    def parenthesized(self) -> None:
        """A group in a pattern, where blanks are text."""
        self._enclosed("(", _IN_PARENTHESES, ")")

    def starts_arithmetic(self, opener: str) -> bool:
        """`((a) )` is two subshells."""
        if not self.at(opener):
            return False
        depth = 1
        for each in _PARENTHESIS.finditer(self.source, self.position + len(opener)):
            depth += 1 if each[0] == "(" else -1
            if not depth:
                return self.source.startswith(")", each.end())
        return False

    def arithmetic(self, opener: str, closer: str, shown_as: tuple[str, str] | None = None) -> None:
        shown_opener, shown_closer = shown_as or (opener, closer)
        self.skip(opener)
        self.extend_word(shown_opener)
        depth = 0
        with self.nested():
            while True:
                self.end_word()
                self.take(_ARITHMETIC_BLANKS)
                if not depth and self.at(closer):
                    break
                start = self.position
                while self.part(_IN_ARITHMETIC):
                    self._subscript(self.source[start : self.position] if self.at("[") else "")
                if self.position == start:
                    if self.peek(_SIGN_AT_A_VARIABLE):  # with b=-1, `a-$b` is `a--1`
                        self.tokens.append(
                            unsure("", self.line, "a sign may join that of a variable's value")
                        )
                    if not (operator := self.take(_OPERATOR)):
                        raise self.unexpected()
                    depth += {"(": 1, "[": 1, ")": -1, "]": -1}.get(operator, 0)
                    self.mark(operator)
        self.skip(closer)
        self.extend_word(shown_closer)

    def _enclosed(self, opener: str, plain: re.Pattern[str], closer: str) -> None:
        self.extend_word(self.skip(opener))
        with self.nested():
            while not self.at(closer):
                if closer == ")" and self.at("("):
                    self.parenthesized()
                elif not self.part(plain, in_quotes=closer == '"'):
                    raise self.unexpected()
        self.extend_word(self.skip(closer))

    def _expansion(self) -> None:
        if self.peek(_LINENO):
            self.tokens.append(line_number("$LINENO", self.line))
        if self.starts_arithmetic("$(("):
            self.arithmetic("$((", "))")
        elif self.at("$["):
            self.tokens.append(unsure("$[", self.line, OLD_ARITHMETIC))
            self.arithmetic("$[", "]", shown_as=("$((", "))"))
        elif self.at("$("):
            self._substitution()
        elif self.at("${"):
            self._parameter()
        else:
            self.extend_word(self.take(_DOLLAR))

    def _parameter(self) -> None:
        self.extend_word(start := self.take(_PARAMETER))
        self._subscript(start.lstrip("${#!"))
        if self.peek(_SLICE):
            return self.arithmetic(":", "}")
        if operator := self.take(_REPLACE):
            self.extend_word(operator)
            with self.nested():
                has_pattern = False
                while self.part(_IN_PATTERN):
                    has_pattern = True
            if has_pattern and self.at("}"):
                self.extend_word("/")  # ${a/b} is ${a/b/}
        self._enclosed("", _IN_BRACES, "}")

    def _subscript(self, array: str) -> None:
        if text := self.take(_SUBSCRIPT):
            self.extend_word(f"[{' '.join(_IN_SUBSCRIPT.findall(text[1:-1]))}]")
            self.tokens.append(unsure(array + text, self.line, SUBSCRIPT_SPACING))

    def _substitution(self) -> None:
        self.extend_word(self.skip(self.source[self.position : self.position + 2]))
        self.end_word()
        self.substituted_commands()
        if not self.at(")"):
            raise self.unexpected()
        self.extend_word(self.skip(")"))

    def _backticks(self, in_quotes: bool) -> None:
        line, quoted = self.line, self.take(_BACKTICKS)
        if not quoted:
            raise self.unexpected()
        escapable = '$`\\"' if in_quotes else "$`\\"

        def unescaped(escape: re.Match[str]) -> str:
            if escape[0] == "\\\n":
                return ""
            return escape[0][1] if escape[0][1] in escapable else escape[0]

        self.extend_word("$(")
        self.end_word()
        self.quoted_commands(_ESCAPE.sub(unescaped, quoted[1:-1]), line)
        self.extend_word(")")
