"""The baseline's file: a line for each path, rule and text, with a count.

Each line stands alone, so that no way of merging two versions can give an entry to another path.
"""

import os
import re
from collections import Counter
from collections.abc import Container, Iterable, Mapping

from hygiene.core.errors import HygieneError
from hygiene.core.lazy import lazy
from hygiene.files.paths import locate
from hygiene.files.reading import config_text
from hygiene.files.tree import judged
from hygiene.settings.model import BASELINE_NAME

_VERSION = "1"
_TITLE = "# hygiene baseline, format "
_HEADER = f"""{_TITLE}{_VERSION}
# Old findings, which are not reported: each with its path, its rule, the text of its line and a count.
# `hygiene baseline` writes this file, and `hygiene baseline --prune` drops what has been mended.
"""
_FINDING = rb"""[^ \n]++ [ ] (?: ".*" [ ] )? x[1-9][0-9]{0,8}+ [ \t]*+ (?=\n)"""
_LINES = re.compile(
    rb"""
    \n ( [^\s\#:] [^:\n]*+ ) :[ ] %b (?: \n \1 :[ ] %b )*+  # the entries of one path
  | \n (?! \# | [ \t]*+ (?:\n|\Z) )                          # or a line that is neither comment nor empty
    """
    % (_FINDING, _FINDING),
    re.VERBOSE,
)
_MAX_TEXT = 200
# A fixed set, as `str.isprintable` changes with Python's version.
_UNREADABLE = "[\\\\\0-\x1f\x7f-\x9f\u200b-\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
_NAMED = {"\\": "\\\\", "\t": "\\t"}
_MISREAD_IN_A_NAME = r"^[\s#]|:"

Entries = Counter[str]
"""How often each key was found in one file."""


def key_of(rule: str, line: bytes | None) -> str:
    """`line` is None for a finding about the whole file."""
    if line is None:
        return rule
    text = line.decode(errors="surrogateescape")
    if len(text) <= _MAX_TEXT:
        return f'{rule} "{_escaped(text)}"'
    from hashlib import sha256

    return f'{rule} "{_escaped(text[:_MAX_TEXT])}\\...{sha256(line).hexdigest()[:16]}"'


def rule_of(key: str) -> str:
    return key.partition(" ")[0]


def quotes_words(key: str) -> bool:
    return any(map(str.isalnum, key.partition(" ")[2].replace("\\t", "")))


class Baseline:
    """Most runs ask about few of its files, so a path's lines are taken apart only when it is needed."""

    def __init__(self, folder: str, data: bytes | None = None) -> None:
        self.folder = folder
        self.path = locate(folder, BASELINE_NAME)
        self.as_read = data
        if data is None:
            data = _HEADER.encode()
        elif not (data.isascii() and data.endswith(b"\n")) or b"\r" in data:
            data = config_text(data, self.path).encode().replace(b"\r\n", b"\n").replace(b"\r", b"\n") + b"\n"
        self._data = data
        self._places: dict[str, list[slice]] = {}
        """Where each path's entries stand. A merge can leave a path twice."""
        self._parse()

    @staticmethod
    def load(folder: str) -> "Baseline":
        """An empty one where there is no file."""
        return Baseline(folder, judged().read(locate(folder, BASELINE_NAME)))

    @property
    def names(self) -> list[str]:
        return list(self._places)

    def entries(self, name: str) -> Entries:
        entries: Entries = Counter()
        for line in self._text_of([name]).split("\n")[1:]:
            key, _, count = line.partition(": ")[2].rpartition(" x")
            # Keeping both sides of a merge repeats a line, and must not allow for twice as many.
            entries[key] = max(int(count), entries.get(key, 0))
        return entries

    def count(self, names: Iterable[str], but_for: Container[str]) -> int:
        """The findings of these files, less those of some rules."""
        lines = Counter(re.findall(r"\n[^:]++: ([^ ]++).* x([0-9]++)", self._text_of(names)))
        return sum(int(count) * times for (rule, count), times in lines.items() if rule not in but_for)

    def is_gone(self, name: str) -> bool:
        return not judged().has(locate(self.folder, name))

    @lazy
    def orphans(self) -> dict[str, Entries]:
        """The entries of the files that have been deleted or renamed."""
        return {name: self.entries(name) for name in self._places if self.is_gone(name)}

    def _text_of(self, names: Iterable[str]) -> str:
        places = (place for name in names for place in self._places.get(name, ()))
        return b"".join(self._data[place] for place in places).decode()

    def _parse(self) -> None:
        data = self._data
        title = data[: data.index(b"\n")].decode().rstrip()
        if title != _TITLE + _VERSION:
            if title.startswith(_TITLE):
                problem = f"is in format {title.removeprefix(_TITLE)}, which needs a newer hygiene"
                raise HygieneError(f"{os.path.relpath(self.path)}: line 1 says that it {problem}")
            raise self._error(0, f"should be `{_TITLE}{_VERSION}`")
        for lines in _LINES.finditer(data):
            if lines[1] is None:
                raise self._error(lines.end(), "is no entry")
            self._places.setdefault(_name_read(lines[1]), []).append(slice(*lines.span()))

    def _error(self, offset: int, problem: str) -> HygieneError:
        remedy = "restore the file, or delete it and run `hygiene baseline`"
        if marker := re.search(rb"(?m)^[<=>|]{7}", self._data):
            offset, problem = marker.start(), "is a conflict marker"
            remedy = "keep the lines of both sides, then run `hygiene baseline --prune`"
        line = self._data.count(b"\n", 0, offset) + 1
        return HygieneError(f"{os.path.relpath(self.path)}: line {line} {problem}; {remedy}")


def render(files: Mapping[str, Entries]) -> str:
    """An empty line keeps the changes to two paths apart, for git's merge."""
    paragraphs = []
    for name, entries in files.items():
        path = re.sub(
            _MISREAD_IN_A_NAME, _escape, _escaped(os.fsencode(name).decode(errors="surrogateescape"))
        )
        if lines := sorted(f"{path}: {key} x{count}\n" for key, count in entries.items() if count > 0):
            paragraphs.append("\n" + "".join(lines))
    return _HEADER + "".join(sorted(paragraphs))


def _escaped(text: str) -> str:
    is_plain = text.isascii() and text.isprintable() and "\\" not in text
    return text if is_plain else re.sub(_UNREADABLE, _escape, text)


def _escape(character: re.Match[str]) -> str:
    return _NAMED.get(character[0]) or f"\\u{ord(character[0]):04x}"


def _name_read(path: bytes) -> str:
    """The file holds UTF-8, whatever encoding this system gives to names."""

    def character(escape: re.Match[bytes]) -> bytes:
        text = chr(int(escape[1], 16)) if escape[1] else escape[0][1:].decode().replace("t", "\t")
        return text.encode(errors="surrogateescape" if "\udc80" <= text <= "\udcff" else "replace")

    return os.fsdecode(re.sub(rb"\\(?:u([0-9a-f]{4})|[\\t])", character, path) if b"\\" in path else path)
