"""Where the preprocessor turns tokens back into text, so that the blanks between them count."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import chain
from typing import NamedTuple

from hygiene.verify.readers.cpp.lexer import INCLUDES, Piece

# Macros from outside the repository that make a string of their argument, by their name.
NAMED_AS_QUOTING = re.compile(
    r"(?:\w*_)?(?:X?STR|STRINGI[FZ]\w*|TO_?STR(?:ING)?|QUOTE)_*|(?i:\w*stringi[fz][ye])"
)
_BUILT_IN = ("__has_include", "__has_include_next", "_Pragma")  # each takes one piece of text
_CHECK = re.compile(r"(?:^|_)(?:D?CHECK|ASSERT|EXPECT|REQUIRE|ENFORCE|VERIFY)(?:_|$)")
_LINE_NUMBERS = ("__LINE__", "__builtin_LINE", "source_location")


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


class OtherFiles(NamedTuple):
    """What their macros do with a file."""

    quoting: frozenset[Arguments] = frozenset()
    quoted: frozenset[str] = frozenset()
    """Its own macros, of whose bodies they may make a string."""
    numbering: frozenset[str] = frozenset()
    """Their macros whose value comes from `__LINE__`. One that takes arguments ends in `(`."""
    are_assembly: bool = False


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
        self._aliases: dict[str, list[str]] = defaultdict(list)
        # Those that name a macro without calling it, and so may call it with any argument of their own.
        self._handers: dict[str, set[str]] = defaultdict(set)
        for index, owner in self._owners.items():
            is_uncalled = code[index].kind == "word" and code[index + 1].text != "("
            if owner.parameters and is_uncalled and code[index].text not in owner.parameters:
                self._handers[code[index].text].add(owner.name)
        for macro in chain.from_iterable(self._defined.values()):
            if macro.body and not macro.parameters:
                self._aliases[code[macro.body[-1]].text].append(macro.name)

    def quoting_beyond_checks(self, known: Collection[Arguments]) -> frozenset[Arguments]:
        """A check quotes its condition in the message of a failure, as a traceback does."""
        pragma = Arguments("_Pragma")
        return frozenset(
            self._follow(self._quoted(), [*known, pragma], False, skips_checks=True)[1] - {pragma}
        )

    def shown_as_text(self, others: OtherFiles) -> tuple[set[int], set[int]]:
        """The tokens for which a blank before them is certain to count, and those for which it may."""
        code = self._code
        headers = [span[2:] for span in self._named(INCLUDES) if len(span) > 2]
        computed = [macro.body for span in headers for macro in self._defined.get(code[span[0]].text, ())]
        built_in = list(map(Arguments, _BUILT_IN))
        certain, quoting = self._follow([*self._quoted(), *headers, *computed], built_in, expands=False)

        bodies = [macro.body for macros in self._defined.values() for macro in macros if macro.body]
        spans = [*self._quoted(), *headers, *(span[2:] for span in self._named(("error", "warning")))]
        spans += [body for body in bodies if code[body[0]].text == "<"]  # another file may include it
        spans += [macro.body for name in others.quoted for macro in self._defined.get(name, ())]
        guessed = [
            *others.quoting,
            *map(Arguments, ["assert", *filter(NAMED_AS_QUOTING.fullmatch, self._calls)]),
        ]
        # The file's own definition holds, unless it is only a default.
        defaults = {code[index].text for span in self._named(("ifndef", "if", "ifdef")) for index in span}
        guessed = [each for each in guessed if each.macro not in self._defined.keys() - defaults]
        spans += self._calls_handed({each.macro for each in (*quoting, *guessed)})
        return certain, self._follow(spans, guessed, expands=True)[0] - certain

    def line_numbers(self, others: OtherFiles) -> dict[int, str]:
        """The tokens whose line a macro may take for a value, each with that macro's name."""
        code = self._code
        names = {
            *_LINE_NUMBERS,
            *others.numbering,
            *(name for name in self._calls if f"{name}(" in others.numbering),
        }
        users = defaultdict(set)
        for index, owner in self._owners.items():
            users[code[index].text].add(owner.name)
        pending = list(names)
        while pending:
            new = users.pop(pending.pop(), set()) - names
            names |= new
            pending += new
        named = {index for span in self._named(("define", "undef", "ifdef", "ifndef")) for index in span}
        found = {
            index: each.text for index, each in enumerate(code) if each.text in names and index not in named
        }
        # Compilers differ on whether a call is where it starts or where it ends.
        ends = {
            marks[-1]: name for name in names for marks in self._calls.get(name, ()) if marks[0] - 1 in found
        }
        return ends | found

    def _named(self, names: Collection[str]) -> list[range]:
        return [span for span in self._directives if len(span) > 1 and self._code[span[1]].text in names]

    def _quoted(self) -> list[range]:
        """The `x` of each `#x`."""
        code, options = self._code, {marks[0]: marks[-1] for marks in self._calls.get("__VA_OPT__", ())}
        starts = (index + 1 for index in self._owners if code[index].text in ("#", "%:"))
        starts = (index + 1 if code[index].text == "@" else index for index in starts)  # Microsoft's `#@x`
        return [range(index, options.get(index + 1, index) + 1) for index in starts]

    def _definition(self, span: range) -> _Macro:
        name, rest = self._code[span[2]].text, span[3:]
        words = [self._code[index].text for index in rest]
        if words[:1] != ["("] or self._code[rest[0]].is_spaced or ")" not in words:
            return _Macro(name, [], rest, False)
        end = words.index(")")
        parameters = [each.removesuffix("...") or "__VA_ARGS__" for each in "".join(words[1:end]).split(",")]
        return _Macro(name, parameters, rest[end + 1 :], "..." in words[:end])

    def _follow(
        self, spans: list[range], wanted: list[Arguments], expands: bool, skips_checks: bool = False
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
                    wanted += [
                        arguments._replace(macro=name) for name in self._aliases.get(arguments.macro, ())
                    ]
                    for name in spellings(arguments.macro) if expands or skips_checks else ():
                        wanted += map(Arguments, self._handers.get(name, ()))
                continue
            span = spans.pop()
            if not span or span[0] in inner:  # it lies within one that is done
                continue
            inner.update(span[1:])
            for index in span:
                name, owner = self._code[index].text, self._owners.get(index)
                if owner and name in owner.parameters:
                    if skips_checks and self._is_checked(owner, name):
                        continue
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

    def _is_checked(self, macro: _Macro, parameter: str) -> bool:
        """Whether a macro that is named as a check uses the argument besides quoting it."""
        uses = [index for index in macro.body if self._code[index].text == parameter]
        return len(uses) > 1 and bool(_CHECK.search(macro.name))

    def _calls_handed(self, names: set[str]) -> list[range]:
        """Those with one of these macros for an argument, which they may apply to anything."""
        code = self._code
        handed = {
            index - 1
            for index in range(1, len(code) - 1)
            if code[index].text in names and code[index + 1].text in (",", ")")
        }
        return [
            range(marks[0] - 1, _end_of_calls(code, marks[-1]))
            for name, calls in (self._calls.items() if handed else ())
            for marks in calls
            if name != "defined" and not handed.isdisjoint(marks)
        ]


def directives(code: list[Piece]) -> Iterator[range]:
    """Each from its `#` up to its end."""
    start = 0
    for index, piece in enumerate(code):
        if piece.kind == "directive":
            start = index
        elif piece.kind == "end":
            yield range(start, index)


def spellings(macro: str) -> set[str]:
    """A macro that counts its arguments pastes the number to a stem."""
    return {macro, macro.rstrip("0123456789")}


def _end_of_calls(code: list[Piece], end: int) -> int:
    """What a call expands to may take the parentheses that follow it."""
    depth = 0
    while end + 1 < len(code) and (depth or code[end + 1].text == "("):
        end += 1
        depth += {"(": 1, ")": -1}.get(code[end].text, 0)
    return end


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
