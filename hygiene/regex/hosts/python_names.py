"""What a name in a Python file stands for, judged from the text alone."""

import re
from bisect import bisect_left
from functools import cache

import stringzilla

from hygiene.core.encoding import BOM
from hygiene.core.lazy import lazy
from hygiene.languages.regions import Kind
from hygiene.languages.source import Source

MODULES = ("re", "regex", "pytest")

_IMPORT = re.compile(rb"import[ \t]++(\([^()]*+\)|(?:[\w.,* \t]++|\\\r?\n)*)")
_FROM = re.compile(rb"\bfrom[ \t]++([\w.]++)[ \t]++\Z")
_ALIAS = re.compile(rb"([\w.*]+)(?:\s+as\s+(\w+))?")
_ASSIGNS = re.compile(rb"[ \t]*+(?::[^=\n]{1,80})?=(?!=)")
_DEFINITION = re.compile(rb"def (?<!\Sdef )")
_EXPECTS_ERROR = re.compile(rb"[rR]aises|[wW]arns|try:")


class Names:
    """Guesses in favour of a regex, so that the screen misses none."""

    def __init__(self, source: Source) -> None:
        self._source, self._text = source, source.scannable
        self._assignments = cache(self._find_assignments)

    @lazy
    def imports(self) -> dict[bytes, str]:
        """The local names of our modules and of their members; `*` for a star import."""
        found: dict[bytes, str] = {}
        for statement in _IMPORT.finditer(self._text):
            origin = _FROM.search(self._text, max(statement.start() - 60, 0), statement.start())
            if origin[1].decode() not in MODULES if origin else not re.search(rb"re|pytest", statement[1]):
                continue
            for name, alias in _ALIAS.findall(re.sub(rb"#.*", b"", statement[1])):
                qualified = (origin[1] + b"." + name if origin else name).decode()
                # Of a fallback pair, `regex` accepts more.
                if qualified.partition(".")[0] in MODULES and not found.get(alias or name, "").startswith(
                    "regex"
                ):
                    found[alias or name] = qualified
        return found

    def qualified(self, name: bytes, offset: int) -> str | None:
        """Such as `re.sub`, for a dotted name that comes from one of our modules."""
        head, dot, rest = name.partition(b".")
        if head in self.imports:
            return self.imports[head] + (dot + rest).decode("latin-1")
        return self.imports[b"*"].replace("*", name.decode("latin-1")) if b"*" in self.imports else None

    def is_code(self, offset: int) -> bool:
        return True

    def expects_error(self, offset: int) -> bool:
        return False

    def value(self, name: bytes, offset: int) -> int | None:
        """Where the value of a constant starts: in the same function if it is set there, else further out."""
        assignments = self._assignments(name)
        earlier = assignments[: bisect_left(assignments, (offset, 0))]
        if earlier and not _DEFINITION.search(self._text, earlier[-1][0], offset):
            return earlier[-1][0]
        return min(assignments, key=lambda each: each[1])[0] if assignments else None

    def _find_assignments(self, name: bytes) -> list[tuple[int, int]]:
        """Where each value starts, and how far its statement is indented."""
        found, start = [], -1
        while (start := stringzilla.find(self._text, name, start + 1)) >= 0:
            if operator := _ASSIGNS.match(self._text, start + len(name)):
                indent = self._text[max(start - 200, 0) : start].rpartition(b"\n")[2]
                if not indent.strip(b" \t" + BOM):
                    found.append((operator.end(), len(indent)))
        return found


class NotEvident(Exception):
    pass


class EvidentNames(Names):
    """Only answers what scopes could not answer otherwise, and raises `NotEvident` for the rest."""

    def qualified(self, name: bytes, offset: int) -> str | None:
        found = super().qualified(name, offset)
        if found and not self._is_only_the_module(name.partition(b".")[0]):
            raise NotEvident
        return found

    def value(self, name: bytes, offset: int) -> int | None:
        if self._assignments(name):
            raise NotEvident
        return None

    def _is_only_the_module(self, name: bytes) -> bool:
        """It is imported at the top level under its own name, and otherwise only stands before a dot."""
        mentions = re.finditer(rb"%b(?<![\w.]%b)(?![\w.])" % ((re.escape(name),) * 2), self._text)
        starts = [each.start() for each in mentions if self._source.regions.at(each.start()) is Kind.CODE]
        return len(starts) == 1 and (b"\n" + self._text[: starts[0]]).endswith(b"\nimport ")


class CautiousNames(Names):
    """For a file that the parser rejects: any doubt speaks against a regex."""

    def qualified(self, name: bytes, offset: int) -> str | None:
        return (
            None if self._is_rebound(name.partition(b".")[0], allowed=0) else super().qualified(name, offset)
        )

    def is_code(self, offset: int) -> bool:
        return self._source.regions.at(offset) is Kind.CODE

    def expects_error(self, offset: int) -> bool:
        return bool(
            _EXPECTS_ERROR.search(b"".join(self._text[max(offset - 400, 0) : offset].split(b"\n")[-3:]))
        )

    def value(self, name: bytes, offset: int) -> int | None:
        return None if self._is_rebound(name, allowed=1) else super().value(name, offset)

    def _is_rebound(self, name: bytes, allowed: int) -> bool:
        word = rb"(?<![\w.])%b\b(?!\.)" % re.escape(name)
        bindings = rb"%b *[-+%%|]?=(?!=)|\b(?:def|lambda|for|class)\b[^:\n]{0,200}?%b" % (word, word)
        return sum(self.is_code(found.start()) for found in re.finditer(bindings, self._text)) > allowed
