"""The inside of a shell word: quotes, escapes and expansions."""

import re
from abc import ABC, abstractmethod

from hygiene.core.errors import MAX_NESTING, NestedTooDeeply
from hygiene.languages.patterns import verbose
from hygiene.languages.regions import Kind, Regions

_WORD_STOP = re.compile(rb"""[ \t\n;&|<>()\\'"`$]""")
_QUOTED_STOP = re.compile(rb'[\\"`$]')
_GROUP_STOP = re.compile(rb"""[][(){}\\'"`$]""")
_ANSI_QUOTED = re.compile(rb"' [^'\\]*+ (?: \\. [^'\\]*+ )* '", re.VERBOSE | re.DOTALL)
_BACKTICKED = re.compile(rb"` [^`\\]*+ (?: \\. [^`\\]*+ )* `", re.VERBOSE | re.DOTALL)
_DEFAULT_OPERATOR = verbose(rb"[\w@*]++ (?&subscript)? :? [-=+?]", subscript=rb"\[ [^][]*+ \]")
_HARMLESS_QUOTES = verbose(rb"""' (?: [^'"}`\\\n] | (?&variable) )* '""", variable=rb"\$ \{ \w++ \}")
GLOB_FLAGS = re.compile(rb"\(\#[A-Za-z][\w,.@/*^-]*+\)")  # zsh's, such as (#i)
_TABS_AND_LAST_BLANKS = re.compile(rb"\t| (?=\n)")
_PARTNER = {b")": b"(", b"]": b"[", b"}": None}


class Unreadable(Exception):
    """A literal is unterminated, or shells disagree on where it ends."""


class WordReader(ABC):
    """Each method takes the offset where its construct starts, marks it, and returns its end."""

    def __init__(self, text: bytes, depth: int = 0) -> None:
        self.text = text
        self.regions = Regions(len(text))
        self._depth = depth
        self._not_arithmetic: set[int] = set()

    @abstractmethod
    def substitution(self, position: int) -> int:
        """Commands, from just after `$(` to just after its `)`."""

    @abstractmethod
    def script(self, text: bytes, depth: int) -> Regions:
        """The regions of the commands between backticks."""

    def descend(self) -> None:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise NestedTooDeeply("shell quotes and substitutions are")

    def ascend(self) -> None:
        self._depth -= 1

    def word(self, position: int, *, regex: bool = False) -> int:
        start = position
        while stop := _WORD_STOP.search(self.text, position):
            position, character = stop.start(), stop[0]
            if character in b"\\'\"`$":
                position = self._quoting(position, in_quotes=False)
            elif character == b"(" and (regex or self._opens_pattern(start, position)):
                position = self.group(position, b")")
            elif character == b"|" and regex:
                position += 1
            else:
                return position
        return len(self.text)

    def _opens_pattern(self, word: int, parenthesis: int) -> bool:
        is_extglob = parenthesis > word and self.text[parenthesis - 1] in b"?*+@!"
        return is_extglob or bool(GLOB_FLAGS.match(self.text, parenthesis))

    def group(self, start: int, closer: bytes, *, literal_apostrophes: bool = False) -> int:
        """A bracketed part that is data as a whole: `${...}`, a subscript, a pattern or arithmetic."""
        self.descend()
        position, open_brackets = start + 1, 1
        while open_brackets:
            stop = _GROUP_STOP.search(self.text, position)
            if not stop:
                raise Unreadable
            if stop[0] == b"'" and literal_apostrophes:
                # In "${x:-'...'}" bash pairs the apostrophes and dash does not.
                if not _HARMLESS_QUOTES.match(self.text, stop.start()):
                    raise Unreadable
                position = self._quoting(stop.start(), in_quotes=False)
            elif stop[0] in b"\\'\"`$":
                position = self._quoting(stop.start(), in_quotes=literal_apostrophes)
            else:
                position = stop.end()
                if stop[0] == closer:
                    open_brackets -= 1
                elif stop[0] == _PARTNER[closer]:
                    open_brackets += 1
        self.ascend()
        self.regions.mark(start, position)
        return position

    def arithmetic(self, start: int) -> int | None:
        """From `((` to after `))`; None if the parentheses open two subshells instead."""
        if start not in self._not_arithmetic:
            end = self.group(start + 1, b")")
            if self.text.startswith(b")", end):
                return end + 1
            self._not_arithmetic.add(start)
            self.regions.mark(start, end, Kind.CODE)
        return None

    def _quoting(self, start: int, *, in_quotes: bool) -> int:
        character = self.text[start : start + 1]
        if character == b"\\":
            escaped = self.text[start + 1 : start + 2]
            if escaped != b"\n":
                kind = Kind.FALSE_CONTINUATION if escaped in (b" ", b"\t") else Kind.DATA
                self.regions.mark(start + 1, start + 2, kind)
            return min(start + 2, len(self.text))
        if character == b"$":
            return self._expansion(start, in_quotes)
        if character == b'"':
            return self._double_quoted(start)
        if character == b"`":
            return self._backticks(start)
        end = self.text.find(b"'", start + 1) + 1
        if not end:
            raise Unreadable
        self.regions.mark(start, end)
        return end

    def _double_quoted(self, start: int) -> int:
        position = start + 1
        while stop := _QUOTED_STOP.search(self.text, position):
            self.regions.mark(start, stop.end())
            if stop[0] == b'"':
                return stop.end()
            if stop[0] == b"\\":
                start, position = stop.start(), stop.end() + 1
            else:
                position = self._quoting(stop.start(), in_quotes=True)
                start = position - 1
        raise Unreadable

    def _expansion(self, start: int, in_quotes: bool) -> int:
        after = self.text[start + 1 : start + 2]
        if after == b"(":
            end = self.arithmetic(start + 1) if self.text.startswith(b"((", start + 1) else None
            return end or self.substitution(start + 2)
        if after == b"{":
            has_default = in_quotes and bool(_DEFAULT_OPERATOR.match(self.text, start + 2))
            return self.group(start + 1, b"}", literal_apostrophes=has_default)
        if after == b"[" and not in_quotes:
            return self.group(start + 1, b"]")
        if after == b"'" and not in_quotes:
            end = self._closed(_ANSI_QUOTED, start + 1)
            self.regions.mark(start, end)
            return end
        return start + (2 if after == b"$" else 1)

    def _backticks(self, start: int) -> int:
        end = self._closed(_BACKTICKED, start)
        inside = self.text[start + 1 : end - 1]
        if re.search(rb'\\[\\`$"]', inside):
            # These escapes are removed before the commands are read, which moves every quote.
            self.regions.mark(start, end)
        else:
            self.regions.kinds[start + 1 : end] = self.script(inside, self._depth + 1).kinds
            # bash keeps this text as written, and shows it in `declare -f`.
            for blanks in _TABS_AND_LAST_BLANKS.finditer(self.text, start, end):
                if self.regions.at(blanks.start()) is not Kind.FALSE_CONTINUATION:
                    self.regions.mark(*blanks.span())
        return end

    def _closed(self, pattern: re.Pattern[bytes], start: int) -> int:
        match = pattern.match(self.text, start)
        if not match:
            raise Unreadable
        return match.end()
