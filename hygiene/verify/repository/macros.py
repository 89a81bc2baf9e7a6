"""What the other C files of a repository do with a file's text.

A header's macros count everywhere. Those of a source file count in the files compiled with it.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from hygiene.core.encoding import BOM, decode
from hygiene.core.errors import Rejected
from hygiene.languages.detect import detect
from hygiene.verify.readers.cpp.lexer import Piece, pieces
from hygiene.verify.readers.cpp.macros import NAMED_AS_QUOTING, Arguments, Macros, OtherFiles, spellings
from hygiene.verify.repository import Repository

_NOT_C = r"s|sx|asm|lds?|dts[io]?|overlay|f(?:pp|or|\d\d)?"  # they use its preprocessor
_SOURCE_FILE = re.compile(rf"(?i)\.(?:c|cc|cpp|cxx|c\+\+|cu|hip|mm?|yy?|ll?|{_NOT_C})(?:\.in)?$")
_READ_BY_LINE = re.compile(rf"(?i)\.(?:{_NOT_C})(?:\.in)?$")
_DEFINITION = re.compile(
    r"(?m)(?:^|\*/)[ \t]*+#[ \t]*+define[ \t]++(\w++)((?:\\[ \t]*\n|/\*(?s:.*?)\*/|[^\n])*+)"
)
_INCLUDE = re.compile(r"""(?m)^[ \t]*+#[ \t]*+(?:include|import)\w*[ \t]*+["<](?:[^">\n]*/)?([^">/\n]+)""")
_QUOTES = re.compile(r"(?<!#)#(?!#)|_Pragma")
_NAME = re.compile(r"[A-Za-z_]\w*")
_PARENTHESIS = re.compile(r"[()]")
_LONGEST_CALL = 5000  # characters
# Beside one of these, a line's number is a place in a log.
_PLACE = {"__FILE__", "__FILE_NAME__", "__func__", "__FUNCTION__", "__PRETTY_FUNCTION__"}


class _Definition(NamedTuple):
    name: str
    rest: str


class _Definitions:
    """Indexed by their words, so that few need to be split into tokens."""

    def __init__(self, texts: Iterable[str]) -> None:
        found = {_Definition(*each) for text in texts for each in _DEFINITION.findall(text)}
        self.quoting = {each for each in found if _QUOTES.search(each.rest)}
        self.words: dict[str, set[str]] = defaultdict(set)
        self.users: dict[str, set[_Definition]] = defaultdict(set)
        for definition in found:
            for word in _NAME.findall(definition.rest):
                self.words[definition.name].add(word)
                self.users[word].add(definition)


class RepositoryMacros:
    def __init__(self, repository: Repository) -> None:
        self._texts: dict[str, list[str]] = defaultdict(list)
        self._includers: dict[str, set[str]] = defaultdict(set)  # by the base name that they include
        for name, data in repository.files_with("#[ \t]*(define|include|import)", _may_be_c):
            text = decode(data.removeprefix(BOM)).replace("\r", "")
            self._texts[name].append(text)
            for included in _INCLUDE.findall(text):
                self._includers[included].add(name)
        self._headers = [name for name in self._texts if not _SOURCE_FILE.search(name)]
        self._shared = _Definitions(text for name in self._headers for text in self._texts[name])
        self._quoting = self._spread(self._shared, frozenset())
        self._numbering = _numbering(self._shared)
        self._of_source = cache(self._read_source)
        self._quoted_in_headers = cache(self._read_headers)

    def around(self, name: str, text: str) -> OtherFiles:
        """Only as far as it bears on this text."""
        words = set(_NAME.findall(text))
        defined = {macro for macro, _ in _DEFINITION.findall(text)}
        quoting, numbering = set(self._quoting), set(self._numbering)
        quoted = set(self._quoted_in_headers()) if defined else set()
        for source in self._sources_with(name, text):
            other = self._of_source(source)
            quoting.update(other.quoting)
            quoted.update(other.quoted)
            numbering.update(other.numbering)
        includers = self._includers.get(posixpath.basename(name), ())
        return OtherFiles(
            frozenset(each for each in quoting if each.macro in words),
            frozenset(_reached(quoted, self._shared.words) & defined if defined else ()),
            frozenset(each for each in numbering if each.removesuffix("(") in words),
            any(map(_READ_BY_LINE.search, includers)),
        )

    def _sources_with(self, name: str, text: str) -> list[str]:
        """Those compiled along with the file. An `#include` is matched by its last part alone."""
        found, pending = {name}, [name]
        while pending:
            base = posixpath.basename(pending.pop()).removesuffix(".in")
            includers = self._includers.get(base, set()) - found
            found |= includers
            pending += includers
        if included := set(filter(_SOURCE_FILE.search, _INCLUDE.findall(text))):
            found.update(each for each in self._texts if posixpath.basename(each) in included)
        return [each for each in found - {name} if _SOURCE_FILE.search(each)]

    def _read_headers(self) -> set[str]:
        texts = (text for name in self._headers for text in self._texts[name])
        return _names_in_calls(texts, self._quoting)

    def _read_source(self, name: str) -> OtherFiles:
        own = _Definitions(self._texts[name])
        quoting = self._spread(own, self._quoting)
        quoted = _reached(_names_in_calls(self._texts[name], quoting), own.words)
        return OtherFiles(quoting - self._quoting, frozenset(quoted), frozenset(_numbering(own)))

    def _spread(self, own: _Definitions, known: frozenset[Arguments]) -> frozenset[Arguments]:
        """From each `#x` to the macros that hand it an argument, and on to theirs."""
        names = {each.macro for each in known}
        guessed = set(filter(NAMED_AS_QUOTING.fullmatch, own.users)) - own.words.keys()
        pending = own.quoting.union(*(own.users[word] for word in own.users.keys() & (names | guessed)))
        seeds = [*known, *map(Arguments, guessed)]
        done: set[_Definition] = set()
        code: list[Piece] = []
        while pending:
            done |= pending
            code += _code_of(pending)
            known = Macros(code).quoting_beyond_checks(seeds)
            new = {each.macro for each in known} - names
            names |= new
            words = set().union(*map(spellings, new))
            users = (each.users.get(word, set()) for word in words for each in (own, self._shared))
            pending = set().union(*users) - done
        return known


def _may_be_c(name: str) -> bool:
    return bool(_SOURCE_FILE.search(name)) or detect(name, b"").name in ("cpp", "cmake", "unknown")


def _code_of(definitions: set[_Definition]) -> Iterator[Piece]:
    for name, rest in sorted(definitions):
        with suppress(Rejected):  # it may be an example in a comment
            yield from [piece for piece in pieces(f"#define {name}{rest}") if piece.kind != "comment"]


def _numbering(definitions: _Definitions) -> set[str]:
    """The macros whose value comes from the line that uses them."""
    found, pending = set(), ["__LINE__"]
    while pending:
        for name, rest in definitions.users.get(pending.pop(), ()):
            use = f"{name}(" if rest.startswith("(") else name
            if use not in found and _PLACE.isdisjoint(definitions.words[name]):
                found.add(use)
                pending.append(name)
    return found


def _reached(start: set[str], words: dict[str, set[str]]) -> set[str]:
    found, pending = set(start), list(start)
    while pending:
        new = words.get(pending.pop(), set()) - found
        found |= new
        pending += new
    return found


def _names_in_calls(texts: Iterable[str], quoting: Collection[Arguments]) -> set[str]:
    """Those handed to a macro that quotes, and those that are handed such a macro, as lists are."""
    macros = {each.macro for each in quoting}
    found: set[str] = set()
    for text in texts:
        words = set(_NAME.findall(text))
        used = (words & macros).union(filter(NAMED_AS_QUOTING.fullmatch, words))
        for mention in re.finditer(rf"\b(?:{'|'.join(used)})\b\s*(\()?", text) if used else ():
            if mention[1]:
                found.update(_NAME.findall(_arguments_at(text, mention.end())))
            else:
                found.update(_callee_around(text, mention.start()))
    return found


def _arguments_at(text: str, start: int) -> str:
    depth = 1
    for each in _PARENTHESIS.finditer(text, start, start + _LONGEST_CALL):
        depth += 1 if each[0] == "(" else -1
        if not depth:
            return text[start : each.start()]
    return text[start : start + _LONGEST_CALL]


def _callee_around(text: str, position: int) -> list[str]:
    before, depth = text[max(position - _LONGEST_CALL, 0) : position], 1
    if not before.rstrip(" \t\n\\").endswith(("(", ",")):
        return []
    for each in reversed(list(_PARENTHESIS.finditer(before))):
        depth += 1 if each[0] == ")" else -1
        if not depth:
            return _NAME.findall(before[: each.start()][-200:])[-1:]
    return []
