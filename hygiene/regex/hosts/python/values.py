"""The expressions that a Python name or table lookup may stand for."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from hygiene.regex.hosts.python.bindings import Binding, How
from hygiene.regex.hosts.python.literals import elements, entries, pair, unpacked
from hygiene.regex.hosts.python.members import Members
from hygiene.regex.hosts.python.names import Lookup, Names
from hygiene.regex.hosts.python.outline import Outline
from hygiene.regex.hosts.python.tokens import Expression, Token, Tokenizer, split

_SAME_ITEMS = (b"sorted", b"reversed", b"list", b"tuple", b"set", b"frozenset")
_AFTER_ITERABLE = (b":", b"if", b"for")
# A variable that is also used in one of these ways holds plain text or a glob, at least some of the time.
_TEXT_USE_BEFORE = re.compile(
    rb"(?:(?:escape|with|find|replace|translate)\(|(?:fnmatch|glob)\w*\([^\n]*|[=!]=[ \t]*)\Z"
)
_TEXT_USE_AFTER = re.compile(rb"[ \t]*+(?:(?:not[ \t]++)?in\b|[=!]=)|\.(?:starts|ends)with\(")
_STEP_COST = 10
_MAX_DEPTH = 8
_MAX_CHOICES = 2000


class Values:
    def __init__(self, tokenizer: Tokenizer, outline: Outline, names: Names, members: Members) -> None:
        self._text, self._tokenizer, self._outline, self._names = tokenizer.text, tokenizer, outline, names
        self._members = members
        self.followed: list[Lookup] = []
        """The variables that gave a value, for libcst to confirm."""

    def choices(self, expression: Expression) -> list[Expression]:
        """Empty if nothing more is known than the expression itself."""
        found = list(islice(self._choices(expression, 0), _MAX_CHOICES))
        return [] if found == [expression] else found

    def items(self, expression: Expression) -> list[Expression]:
        """What a loop over the expression sees."""
        return list(islice(self._items(expression, 0), _MAX_CHOICES))

    def _choices(self, expression: Expression, depth: int) -> Iterator[Expression]:
        steps = (
            self._step(expression, depth) if depth < _MAX_DEPTH and self._tokenizer.spend(_STEP_COST) else []
        )
        if not steps:
            yield expression
        for step in steps:
            yield from self._choices(step, depth + 1)

    def _step(self, expression: Expression, depth: int) -> list[Expression]:
        match expression:
            case [Token("(", inside=[_, *_] as inside)] if len(split(inside, b",")) == 1:
                return [inside]
            case [Token("name") as name] if b"." in name.text:
                return self._members.attribute(name)
            case [Token("name") as name] if not name.text[:1].isdigit():
                return self._variable(name, depth)
            case [Token("name"), *_, Token("[", inside=key)] if all(
                each.kind == "[" for each in expression[1:]
            ):
                return self._lookup(expression[:-1], key, depth)
            case [Token("name") as name, Token("(", inside=key)] if name.text.endswith(b".get"):
                return self._lookup([receiver(name)], split(key, b",")[0], depth)
        return []

    def _variable(self, name: Token, depth: int) -> list[Expression]:
        lookup = self._names.lookup(name.text, name.start)
        values = self._bound_values(name, lookup.chosen, depth) if lookup else []
        if lookup and values:
            self.followed.append(lookup)
        return values

    def _bound_values(self, name: Token, binding: Binding, depth: int) -> list[Expression]:
        if binding.how is How.OTHER:
            return []
        if binding.how is How.ASSIGNED:
            return [value] if (value := self._names.value(binding)) else []
        if binding.how is How.PARAMETER:
            function = self._outline.around(binding.offset)
            arguments = self._members.arguments(function, name.text) if function else []
            is_text = arguments and self._is_also_text(name.text, binding, self._outline.span(function))
            return [] if is_text else arguments
        items = self._loop_values(binding, depth)
        return [] if items and self._is_also_text(name.text, binding, self._names.reach(binding)) else items

    def _loop_values(self, loop: Binding, depth: int) -> list[Expression]:
        tokens = (
            self._tokenizer.expression(loop.start)
            if loop.how is How.LOOP
            else self._tokenizer.rest(loop.start)
        )
        target = list(takewhile(lambda token: token.text != b"in", tokens[1:]))
        iterable = list(takewhile(lambda token: token.text not in _AFTER_ITERABLE, tokens[len(target) + 2 :]))
        rows = islice(self._items(iterable, depth + 1), _MAX_CHOICES)
        choices = (each for row in rows for each in self._choices(row, depth + 1))
        return [value for each in choices if (value := unpacked(target, each, loop.offset))]

    def _is_also_text(self, name: bytes, binding: Binding, span: tuple[int, int]) -> bool:
        return any(
            _TEXT_USE_BEFORE.search(self._text, max(at - 60, 0), at)
            or _TEXT_USE_AFTER.match(self._text, at + len(name))
            for at in self._names.mentions(name, *span)
            if at != binding.offset
        )

    def _lookup(self, table: Expression, key: Expression, depth: int) -> list[Expression]:
        if len(key) != 1:
            return []
        wanted = self._text[key[0].start : key[0].end]
        found = []
        for container in self._choices(table, depth + 1):
            for name, value in entries(container):
                if (
                    key[0].kind != "string"
                    or self._text[name[0].start + 1 : name[-1].end - 1] == wanted[1:-1]
                ):
                    found.append(value)
            items = elements(container)
            found += items[int(wanted) :][:1] if wanted.isdigit() and len(wanted) < 9 else items
        return found

    def _items(self, expression: Expression, depth: int) -> Iterator[Expression]:
        for container in self._choices(expression, depth) if depth < _MAX_DEPTH else ():
            match container:
                case [Token("name", text=function), Token("(", inside=inside)] if function in _SAME_ITEMS:
                    yield from self._items(split(inside, b",")[0], depth + 1)
                case [Token("name", text=b"enumerate") as count, Token("(", inside=inside)]:
                    yield from (
                        pair([count], item) for item in self._items(split(inside, b",")[0], depth + 1)
                    )
                case [Token("name") as method, Token("(", inside=[])] if b"." in method.text:
                    yield from self._view([receiver(method)], method.text.rpartition(b".")[2], depth)
                case [Token("{") as table, Token(text=b"."), Token(text=view), Token("(")]:
                    yield from self._view([table], view, depth)
                case _ if len(operands := split(container, b"+")) > 1:
                    yield from (item for each in operands for item in self._items(each, depth + 1))
                case _:
                    yield from elements(container) or [key for key, _ in entries(container)]

    def _view(self, table: Expression, method: bytes, depth: int) -> Iterator[Expression]:
        for container in self._choices(table, depth + 1):
            for key, value in entries(container):
                if item := {b"keys": key, b"values": value, b"items": pair(key, value)}.get(method):
                    yield item


def receiver(method: Token) -> Token:
    """`a.b` of `a.b.c`."""
    name = method.text.rpartition(b".")[0]
    return method._replace(text=name, end=method.start + len(name))
