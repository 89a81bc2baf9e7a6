"""What a Python name may stand for, by the look of the text alone. It errs towards too much."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple, Protocol

from hygiene.languages.lines import line_start
from hygiene.languages.regions import Kind
from hygiene.languages.source import Source
from hygiene.regex.hosts.intent import is_test
from hygiene.regex.hosts.python.tokens import Expression, Token, Tokenizer, bind, listed, split

MODULES = ("re", "regex", "pytest")

_IMPORT = re.compile(rb"import(?:[ \t\f]|\\\r?\n)*+(\([^()]*+\)|(?:[\w.,* \t\f]++|\\\r?\n)*)")
_FROM = re.compile(rb"from[\s\\]++([\w.]++)[\s\\]++\Z")
_ALIAS = re.compile(rb"\#[^\n]*+|(?P<name>[\w.*]++)(?:[\s\\]++as[\s\\]++(?P<alias>\w++))?")
_NAMES_A_MODULE = re.compile(rb"\b(?:re|regex|pytest)\b")
_BINDS = re.compile(rb"[ \t]*+(?::[^=\n]{1,80})?=(?!=)|(?P<loop>[\w\s,()*]{0,200}?\bin\b)")
_DEFINITION = re.compile(rb"def (\w++)\(")
_TESTS_TRUTH = re.compile(rb"\b(?:if|elif|while|assert\w*|not|and|or|bool|any|all)[ \t(]++\Z")
_ENDS_A_TEST = re.compile(rb"[ \t]*+(?:[:),#\r\n]|\Z|(?:and|else|for)\b|or[ \t]++\w)")
_NEAREST = 2
"""How many bindings on each side of a use are tried."""


class Use(NamedTuple):
    """What the code does with the result of a call."""

    only_tests: bool
    reads_groups: bool = False
    only_starts: bool = False
    """It asks at most where the match starts."""
    counts_on_a_match: bool = False
    """It reads the match, and never asks whether there is one."""


class Names(Protocol):
    """The questions that `Guesses` answers for every call, and `Scopes` for those that seem faulty."""

    def qualified(self, name: Token) -> str:
        """Such as `re.sub`; empty for a name that comes from none of `MODULES`."""

    def values(self, name: Token) -> list[Expression]:
        """What a variable or an attribute may hold; empty if that is not known."""

    def items(self, expression: Expression) -> list[Expression]:
        """What a loop over the expression sees."""

    def use(self, start: int, end: int) -> Use | None:
        """None if the text that looks like a call is in a comment or a string."""

    def expects_error(self, offset: int) -> bool: ...


class Guesses:
    def __init__(self, source: Source, tokenizer: Tokenizer) -> None:
        self._source, self._text, self._tokenizer = source, tokenizer.text, tokenizer
        self._bindings: dict[bytes, list[re.Match[bytes]]] = {}
        self.imports: dict[bytes, str] = {}
        """What each local name stands for. The key `*` is a star import."""
        for statement in _IMPORT.finditer(self._text):
            line = max(statement.start() - 100, 0)
            if _NAMES_A_MODULE.search(self._text, line, statement.end()):
                origin = _FROM.search(self._text, line, statement.start())
                for entry in _ALIAS.finditer(self._text, *statement.span(1)):
                    self._add_import(origin[1] + b"." if origin else b"", entry)

    def _add_import(self, package: bytes, entry: re.Match[bytes]) -> None:
        qualified, local = (package + (entry["name"] or b"")).decode(), entry["alias"] or entry["name"]
        module = qualified.partition(".")[0]
        # Of a fallback pair, `regex` wins, as it accepts more.
        if module == "regex" and self._is_code(entry.start()):
            self.imports[local] = qualified
        elif module in ("re", "pytest") and local:
            self.imports.setdefault(local, qualified)

    def _is_code(self, offset: int) -> bool:
        return self._source.regions.at(offset) is Kind.CODE

    def qualified(self, name: Token) -> str:
        head, dot, rest = name.text.partition(b".")
        if head in self.imports:
            return self.imports[head] + (dot + rest).decode("latin-1")
        return self.imports.get(b"*", "").replace("*", name.text.decode("latin-1"))

    def values(self, name: Token, depth: int = 0) -> list[Expression]:
        word = name.text.rpartition(b".")[2]
        if depth > 2 or word[:1].isdigit() or not self._tokenizer.spend(1):
            return []
        found = [] if b"." in name.text else list(self._arguments(name))
        bindings = self._bindings_of(word)
        index = bisect_left(bindings, name.start, key=re.Match.start)
        for binding in bindings[max(index - _NEAREST, 0) : index + _NEAREST]:
            value = split(self._tokenizer.expression(binding.end()), b"=")[-1]
            if binding["loop"]:
                found += self.items(list(takewhile(lambda token: token.text != b":", value)), depth)
            elif value:
                found.append(value)
        return found

    def items(self, expression: Expression, depth: int = 0) -> list[Expression]:
        """Every cell of the tables that it holds or names, whatever its column."""
        found: list[Expression] = []
        for token in expression:
            if token.kind == "name":
                table = token._replace(text=re.sub(rb"\.(?:items|keys|values)\Z", b"", token.text))
                for value in self.values(table, depth + 1):
                    found += self.items([token._replace(kind="(", inside=value)], depth + 1)
            for cell in (cell for row in listed(token) for cell in split(row, b":") if cell):
                is_nested = cell[0].kind in ("(", "[", "{") or (len(cell) == 1 and cell[0].kind == "name")
                found += self.items(cell, depth) if is_nested else [cell]
        return found

    def _bindings_of(self, word: bytes) -> list[re.Match[bytes]]:
        """Each `word =` and `for word in`."""
        if word not in self._bindings:
            self._bindings[word] = [
                binding
                for at in self._mentions(word)
                if (binding := _BINDS.match(self._text, at + len(word)))
                and (not binding["loop"] or b"for" in self._text[line_start(self._text, at) : at])
            ]
        return self._bindings[word]

    def _arguments(self, name: Token) -> Iterator[Expression]:
        """What the file passes for it, if it is a parameter of the last function above."""
        definition = _DEFINITION.match(self._text, self._text.rfind(b"def ", 0, name.start))
        header = definition and self._tokenizer.group(definition.end() - 1)
        declared = [each[0].text for each in listed(header)] if header else []
        if not definition or name.text not in declared:
            return
        parameters = [each.decode("latin-1") for each in declared if each not in (b"self", b"cls")]
        for at in self._mentions(definition[1]):
            opener = at + len(definition[1])
            is_call = at != definition.start(1) and self._text.startswith(b"(", opener)
            call = is_call and self._tokenizer.group(opener)
            if call and (argument := bind(call, parameters).get(name.text.decode("latin-1"))):
                yield argument

    def _mentions(self, word: bytes) -> list[int]:
        if not self._tokenizer.spend(len(self._text) // 1000):
            return []
        # With the word first, `re` finds it quickly.
        whole_word = rb"%b(?<!\w%b)\b" % (re.escape(word), re.escape(word))
        return [each.start() for each in re.finditer(whole_word, self._text)]

    def use(self, start: int, end: int) -> Use | None:
        follows_a_keyword = _TESTS_TRUTH.search(self._text, max(start - 20, 0), start)
        return Use(only_tests=bool(follows_a_keyword and _ENDS_A_TEST.match(self._text, end)))

    def expects_error(self, offset: int) -> bool:
        return False


class LiteralsOnly(Guesses):
    """The last word on a file that has no syntax tree: no guess at a name becomes a finding."""

    def values(self, name: Token, depth: int = 0) -> list[Expression]:
        return []

    def items(self, expression: Expression, depth: int = 0) -> list[Expression]:
        return []

    def use(self, start: int, end: int) -> Use | None:
        return Use(only_tests=False) if self._is_code(start) else None

    def expects_error(self, offset: int) -> bool:
        return is_test(self._source.name) or self._source.holds(b"re.error")
