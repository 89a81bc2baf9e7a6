"""Which statement gave a name its value, judged from the text and its indentation."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from hygiene.regex.hosts.python.bindings import Binding, How, binding_at
from hygiene.regex.hosts.python.imports import Imports
from hygiene.regex.hosts.python.outline import Block, Outline
from hygiene.regex.hosts.python.tokens import Expression, Tokenizer, split
from hygiene.regex.text import occurrences

_WORD_START = re.compile(rb"(?<![\w\x80-\xff])|(?<=\A\xef\xbb\xbf)")
_WORD_END = re.compile(rb"(?![\w\x80-\xff])")
_MAX_PASSES = 1000
"""Over the whole file, by all searches for names together."""


class Lookup(NamedTuple):
    use: int
    chosen: Binding
    known: list[Binding]


class Names:
    def __init__(self, tokenizer: Tokenizer, outline: Outline, imports: Imports) -> None:
        self._text, self._tokenizer, self._outline, self._imports = (
            tokenizer.text,
            tokenizer,
            outline,
            imports,
        )
        self._bindings: dict[tuple[bytes, Block | None], list[Binding]] = {}
        self._budget = _MAX_PASSES * len(self._text)

    def lookup(self, name: bytes, use: int) -> Lookup | None:
        """The one binding that is sure to reach this use."""
        for scope in self._scopes(use):
            known = self.bindings(name, scope)
            index = bisect_left(known, use, key=lambda each: each.offset)
            nearby = known[max(index - 2, 0) : index + 1]
            chosen = next((each for each in reversed(nearby) if self._comprehends(each, use)), None)
            if not chosen and all(each.how is How.COMPREHENSION for each in known):
                continue
            if not chosen and len(known) == 1 and known[0].how is not How.LOOP:
                chosen = known[0]
            elif not chosen and scope == self._outline.around(use):
                chosen = self._latest(known[max(index - 8, 0) : index], use)
            return Lookup(use, chosen, known) if chosen else None
        return None

    def is_shadowed(self, module: bytes, use: int) -> bool:
        """`regex = None` after a failed import leaves it the module wherever it is called."""
        return any(
            each.how is not How.ASSIGNED or [token.text for token in self.value(each)] != [b"None"]
            for scope in self._scopes(use)
            for each in self.bindings(module, scope)
        )

    def value(self, assignment: Binding) -> Expression:
        return split(self._tokenizer.expression(assignment.start), b"=")[-1]

    def reach(self, loop: Binding) -> tuple[int, int]:
        """The text in which a loop's variable holds an item."""
        if loop.how is How.LOOP:
            return loop.start, self._outline.end(loop.start)
        opener = self._outline.opener_before(loop.start)
        return opener, self._tokenizer.call_end(opener)

    def mentions(self, name: bytes, start: int, end: int) -> Iterator[int]:
        """In code, as a whole word."""
        self._budget -= end - start
        for at in occurrences(self._text, name, start, end) if self._budget > 0 else ():
            is_word = _WORD_START.match(self._text, at) and _WORD_END.match(self._text, at + len(name))
            if is_word and self._outline.is_code(at):
                yield at

    def bindings(self, name: bytes, scope: Block | None) -> list[Binding]:
        """Those in the scope itself. The name may be an attribute, such as `self.x`."""
        if (name, scope) not in self._bindings:
            mentions = (
                at
                for at in self.mentions(name, *self._outline.span(scope))
                if at not in self._imports.offsets
            )
            found = (binding_at(at, at + len(name), scope, self._tokenizer, self._outline) for at in mentions)
            self._bindings[name, scope] = [
                each
                for each in found
                if each and (b"." in name or self._outline.around(each.offset) == scope)
            ]
        return self._bindings[name, scope]

    def _scopes(self, use: int) -> Iterator[Block | None]:
        """From the inside out. A function does not see the names of its class."""
        scope = self._outline.around(use)
        yield scope
        while scope:
            scope = self._outline.around(scope.start)
            if not scope or not scope.is_class:
                yield scope

    def _comprehends(self, binding: Binding, use: int) -> bool:
        if binding.how is not How.COMPREHENSION:
            return False
        start, end = self.reach(binding)
        return start < use < end

    def _latest(self, earlier: list[Binding], use: int) -> Binding | None:
        """The last binding before the use, unless it stands in a block that has ended."""
        for each in reversed(earlier):
            value = self.value(each) if each.how is How.ASSIGNED else []
            if each.how is How.COMPREHENSION or (value and use < value[-1].end):
                continue
            indent = self._outline.indent(each.offset)
            if each.how is How.LOOP:
                return each if use < self._outline.end(each.start) else None
            if each.how is not How.ASSIGNED:
                return each
            is_conditional = self._text[max(each.offset - 9, 0) : each.offset].rstrip(b" \t").endswith(b":")
            has_ended = indent > 0 and self._outline.dedent(each.offset, indent - 1, use + 1) < use
            return None if is_conditional or has_ended else each
        return None
