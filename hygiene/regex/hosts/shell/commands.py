"""The words of a shell command, with constants and a caller's arguments put in for variables."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tree_sitter import Node

from hygiene.regex.hosts.parsed import text_of
from hygiene.regex.hosts.shell.script import Script, Word
from hygiene.regex.hosts.shell.variables import Scope
from hygiene.regex.hosts.shell.words import decode_word
from hygiene.regex.text import joined
from hygiene.regex.tree import HOLE

Span = tuple[int, int]

_VARIABLE = re.compile(rb"\$(?:(\w++|@)|\{(\w++|@)\})")
_OPTION_LIKE = re.compile(rb"(?i)opt|flag|arg|param|mode|[@*]")
_ESCAPED_IN_BACKTICKS = re.compile(rb"\\[\\$]|`")
_MAX_VALUE = 2000


class Command(NamedTuple):
    node: Node
    scope: Scope
    spans: list[Span]
    in_backticks: bool


def word_spans(text: bytes, command: Node, statement: Node | None) -> list[Span]:
    """The grammar splits some words, and leaves others with the redirection before them."""
    parts = [*command.children_by_field_name("name"), *command.children_by_field_name("argument")]
    if statement and statement.type == "redirected_statement":
        for redirect in statement.children_by_field_name("redirect"):
            parts += redirect.children_by_field_name("destination")[1:]
    spans: list[Span] = []
    for part in parts:
        touches = spans and not text[spans[-1][1] : part.start_byte].replace(b"\\\n", b"")
        spans.append((spans.pop()[0] if touches else part.start_byte, part.end_byte))
    return spans


class WordReader:
    def __init__(self, script: Script) -> None:
        self._script, self._text = script, script.text

    def is_readable(self, command: Command) -> bool:
        """Between backticks, the shell removes a level of backslashes, and the grammar joins `a` `b`."""
        return not (command.in_backticks and _ESCAPED_IN_BACKTICKS.search(text_of(self._text, command.node)))

    def words(self, command: Command, first: int, arguments: Sequence[Word] = ()) -> list[Word] | None:
        """From the one at index `first`. None if options may hide in a variable."""
        words: list[Word] = []
        has_operand = options_ended = False
        for span in command.spans[first:]:
            if arguments and self._text[slice(*span)] == b'"$@"':
                added = list(arguments)
            else:
                added = [self.word(span, command.node, command.scope, arguments)]
            for text in map(joined, added):
                if text == HOLE and not options_ended and (not has_operand or self._is_option(span, command)):
                    return None
                options_ended |= text == "--"
                has_operand |= not text.startswith("-")
            words += added
        return words

    def word(
        self, span: Span, node: Node, scope: Scope, arguments: Sequence[Word] = (), splits: bool = True
    ) -> Word:
        """A constant only counts as the whole word. An argument may also be a part of it."""
        decoded = decode_word(self._text, *span, node)
        if len(decoded) == 1 and (value := self._constant(decoded, scope)):
            constant = decode_word(self._text, value.start_byte, value.end_byte, value)
            is_split = splits and not self._text.startswith(b'"', span[0]) and " " in joined(constant)
            if constant and not is_split:
                decoded = constant
        if not arguments:
            return self._script.located(decoded)
        word: Word = []
        for character in decoded:
            number = self.parameter([character], scope)
            is_passed = number.isdigit() and 0 < int(number) <= len(arguments)
            word += arguments[int(number) - 1] if is_passed else self._script.located([character])
        return word

    def uses_parameter(self, command: Command) -> bool:
        words = (decode_word(self._text, *span, command.node) for span in command.spans[1:])
        return any(self.parameter([each], command.scope) for word in words for each in word)

    def parameter(self, hole: Word, scope: Scope) -> bytes:
        """`1` for `$1`, or for a variable that the function sets to it; `@` for `$@`; else empty."""
        if (value := self._constant(hole, scope)) and value.start_byte > scope.node.start_byte:
            hole = decode_word(self._text, value.start_byte, value.end_byte, value)
        name = self._name(hole)
        return name if len(name) == 1 and name in b"123456789@" else b""

    def _name(self, word: Word) -> bytes:
        is_hole = len(word) == 1 and word[0].value == HOLE
        variable = _VARIABLE.fullmatch(self._text, word[0].start, word[0].end) if is_hole else None
        return variable[1] or variable[2] if variable else b""

    def _constant(self, word: Word, scope: Scope) -> Node | None:
        name = self._name(word)
        value = scope.constant(name, word[0].start) if name else None
        return value if value and value.end_byte - value.start_byte < _MAX_VALUE else None

    def _is_option(self, span: Span, command: Command) -> bool:
        """After the pattern a variable is a file, unless its name or its value says otherwise."""
        name = self._text[slice(*span)].strip(b'"${}')
        scope = command.scope
        while scope.outer:
            scope = scope.outer
        values = (text_of(self._text, value)[:9] for value in scope.values.get(name, ())[:20])
        if any(value.lstrip(b"\"'(").startswith(b"-") for value in values):
            return True
        return b"(" not in name and bool(_OPTION_LIKE.search(self._script.spelling(*span)))
