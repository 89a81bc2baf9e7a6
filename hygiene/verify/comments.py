"""Turns the comments that may act into unsure tokens, tied to what they apply to."""

import re
from collections import defaultdict
from collections.abc import Iterator

from hygiene.core.encoding import BOM
from hygiene.core.lazy import lazy
from hygiene.verify.directives import Directive, directive_in
from hygiene.verify.tokens import Token, unsure

_OWN_LINE = re.compile(rb"\s*+(?:#|//)")
_REASON = "a comment that a tool may read differs, or applies to other code"


def _spelling(directive: Directive, marked: str, words: str) -> str:
    if directive in (Directive.FOR_ITS_LINE, Directive.FOR_THE_NEXT_LINE):
        return " ".join(words.replace("type:", "type: ").split())
    return marked if directive is Directive.VERBATIM else words


class Comments:
    def __init__(self, program: list[Token], data: bytes) -> None:
        self._program, self._data = program, data

    def acting(self, comments: list[Token]) -> Iterator[Token]:
        has_sentences = b"RUN:" not in self._data  # there, any label can be a check of FileCheck's
        sentence_place = None
        for each in comments:
            for number, line in enumerate(each.value.split("\n"), each.line):
                marked = line.strip()
                words = (
                    marked.removeprefix("<!--").removesuffix("-->").removesuffix("*/").lstrip("#/*!;").strip()
                )
                directive = directive_in(marked if number == each.line else "", words, has_sentences)
                if directive is Directive.SENTENCE or (
                    not directive and words and sentence_place == each.key
                ):
                    sentence_place = each.key
                    yield from (
                        unsure(word, number, _REASON)._replace(key=each.key) for word in words.split()
                    )
                    continue
                sentence_place = None
                if directive:
                    text = _spelling(directive, marked, words)
                    key = hash((each.key, self._surroundings(directive, number)))
                    yield unsure(text, number, _REASON)._replace(key=key)

    def _surroundings(self, directive: Directive, line: int) -> object:
        source = b"".join(self._lines[line - 1 : line])
        match directive:
            case Directive.VERBATIM:
                return line == 1, source[:1].isspace()
            case Directive.FOR_ITS_LINE:
                return self._code_on.get(line), bool(_OWN_LINE.match(source))
            case Directive.FOR_THE_NEXT_LINE:
                return self._code_on.get(line), self._code_on.get(line + 1)
        return None

    @lazy
    def _lines(self) -> list[bytes]:
        return self._data.removeprefix(BOM).splitlines()

    @lazy
    def _code_on(self) -> dict[int, int]:
        """For each line, a hash of which tokens start on it."""
        indexes = defaultdict(list)
        for index, token in enumerate(self._program):
            indexes[token.line].append(index)
        return {line: hash(tuple(on_it)) for line, on_it in indexes.items()}
