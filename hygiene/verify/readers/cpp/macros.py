"""Where the preprocessor turns tokens back into text, so that the blanks between them count."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from hygiene.verify.readers.cpp.lexer import INCLUDES, Piece

# Macros from other files that make a string of their argument, by the standard or by their name.
_MAKES_A_STRING = re.compile(
    r"assert|(?:\w*_)?(?:X?STR|STRINGI[FZ]\w*|TO_?STR(?:ING)?|QUOTE)_*|(?i:\w*stringi[fz][ye])"
)


class _Macro(NamedTuple):
    name: str
    parameters: list[str]
    body: range
    is_variadic: bool


class Arguments(NamedTuple):
    """Those that a macro shows as text."""

    macro: str
    first: int = 0
    and_the_rest: bool = True


class Macros:
    """The definitions and calls of one file. Positions are indexes into `code`, which has no comments."""

    def __init__(self, code: list[Piece]) -> None:
        self._code = code
        self._directives = list(directives(code))
        self._defined: dict[str, list[_Macro]] = defaultdict(list)
        self._owners: dict[int, _Macro] = {}
        for span in self._named(("define",)):
            if len(span) > 2:
                macro = self._definition(span)
                self._defined[macro.name].append(macro)
                self._owners.update(dict.fromkeys(macro.body, macro))
        self._calls = _calls(code)

    def stringified_arguments(self) -> frozenset[Arguments]:
        return frozenset(self._follow(self._quoted(), [], expands=False)[1])

    def shown_as_text(self, in_headers: Collection[Arguments]) -> tuple[set[int], set[int]]:
        """The tokens for which a blank before them is certain to count, and those for which it may."""
        code = self._code
        headers = [span[2:] for span in self._named(INCLUDES) if len(span) > 2]
        computed = [macro.body for span in headers for macro in self._defined.get(code[span[0]].text, ())]
        probes = [Arguments("__has_include"), Arguments("__has_include_next")]
        certain, stringified = self._follow([*self._quoted(), *headers, *computed], probes, expands=False)

        bodies = [macro.body for macros in self._defined.values() for macro in macros if macro.body]
        spans = [*self._quoted(), *headers, *(span[2:] for span in self._named(("error", "warning")))]
        spans += [body for body in bodies if code[body[0]].text == "<"]  # another file may include it
        guessed = [*in_headers, *map(Arguments, filter(_MAKES_A_STRING.fullmatch, self._calls))]
        guessed = [arguments for arguments in guessed if arguments.macro not in self._defined]
        if self._is_passed_around({arguments.macro for arguments in stringified}):
            spans += bodies
            guessed += map(Arguments, self._defined)
        return certain, self._follow(spans, guessed, expands=True)[0] - certain

    def _named(self, names: Collection[str]) -> list[range]:
        return [span for span in self._directives if len(span) > 1 and self._code[span[1]].text in names]

    def _quoted(self) -> list[range]:
        """The `x` of each `#x`."""
        return [
            range(index + 1, index + 2) for index in self._owners if self._code[index].text in ("#", "%:")
        ]

    def _definition(self, span: range) -> _Macro:
        name, rest = self._code[span[2]].text, span[3:]
        words = [self._code[index].text for index in rest]
        if words[:1] != ["("] or self._code[rest[0]].is_spaced or ")" not in words:
            return _Macro(name, [], rest, False)
        end = words.index(")")
        parameters = [each.removesuffix("...") or "__VA_ARGS__" for each in "".join(words[1:end]).split(",")]
        return _Macro(name, parameters, rest[end + 1 :], "..." in words[:end])

    def _follow(
        self, spans: list[range], wanted: list[Arguments], expands: bool
    ) -> tuple[set[int], set[Arguments]]:
        """From text to its parameters' arguments and, if it `expands`, to its macros' bodies."""
        inner: set[int] = set()
        done: set[Arguments] = set()
        expanded: set[str] = set()
        while spans or wanted:
            if wanted:
                if (arguments := wanted.pop()) not in done:
                    done.add(arguments)
                    spans += reversed(list(self._spans_of(arguments)))  # outer calls first
                continue
            span = spans.pop()
            if not span or span[0] in inner:  # it lies within one that is done
                continue
            inner.update(span[1:])
            for index in span:
                name, owner = self._code[index].text, self._owners.get(index)
                if owner and name in owner.parameters:
                    is_rest = owner.is_variadic and name == owner.parameters[-1]
                    wanted.append(Arguments(owner.name, owner.parameters.index(name), is_rest))
                elif expands and name in self._defined and name not in expanded:
                    expanded.add(name)
                    spans += [macro.body for macro in self._defined[name]]
        return inner, done

    def _spans_of(self, arguments: Arguments) -> Iterator[range]:
        for marks in self._calls.get(arguments.macro, ()):
            if arguments.first + 1 < len(marks):
                end = marks[-1] if arguments.and_the_rest else marks[arguments.first + 1]
                yield range(marks[arguments.first] + 1, end)

    def _is_passed_around(self, names: set[str]) -> bool:
        """Whether one of these is named without a call, so that any macro may call it."""
        code = self._code
        return any(
            code[index].text in names
            and code[index + 1].text != "("
            and code[index - 1].text not in ("undef", "ifdef", "ifndef", "defined", "define")
            and code[index].text in self._defined
            for index in range(len(code) - 1)
        )


def directives(code: list[Piece]) -> Iterator[range]:
    """Each from its `#` up to its end."""
    start = 0
    for index, piece in enumerate(code):
        if piece.kind == "directive":
            start = index
        elif piece.kind == "end":
            yield range(start, index)


def _calls(code: list[Piece]) -> dict[str, list[list[int]]]:
    """For each name that is called: the positions of the parentheses and commas of each call."""
    calls: dict[str, list[list[int]]] = defaultdict(list)
    outside: list[list[int]] = []
    open_calls = outside
    for index, piece in enumerate(code):
        if piece.kind in ("directive", "end"):
            open_calls = [] if piece.kind == "directive" else outside
        elif piece.text == "(":
            open_calls.append([index])
            if index and code[index - 1].kind == "word" and code[index - 2].text != "define":
                calls[code[index - 1].text].append(open_calls[-1])
        elif open_calls and piece.text in (",", ")"):
            open_calls[-1].append(index)
            if piece.text == ")":
                open_calls.pop()
    return calls
