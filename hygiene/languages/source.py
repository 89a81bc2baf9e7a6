"""One file's bytes, and the facts about them that rules share. Each is worked out on first need."""

import re
from bisect import bisect_right
from collections.abc import Callable, Container, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import stringzilla

from hygiene.core import encoding
from hygiene.core.entry import Entry
from hygiene.core.finding import Finding
from hygiene.core.lazy import lazy
from hygiene.core.packed import packed
from hygiene.core.role import SOURCE, Role
from hygiene.languages.language import CarriageReturn, Language
from hygiene.languages.regions import Kind, Regions

_LINE_ENDS = (b" \n", b"\t\n")
_CRLF_LINE_ENDS = (*_LINE_ENDS, b" \r\n", b"\t\r\n")
_CODING_COOKIE = re.compile(rb"(?:[ \t\f]*+(?:#[^\n]*+)?\r?\n)??[ \t\f]*+#[^\n]*?coding[:=][ \t]*+([-\w.]+)")

_KINDS = list(Kind)

Screen = Callable[["Source"], bool]
"""A quick test that every file with a finding passes. The cache counts on it not to ask for the role."""


class Style(NamedTuple):
    """What the settings and the repository ask of one file."""

    line_ending: bytes | None = None
    tab_width: int = 4
    keep_docstrings: bool = False
    git_wrote_crlf: Callable[[], bool] | None = None
    indent_style: str | None = None
    indent_size: int | None = None
    charset: str | None = None
    max_line_length: int | None = None
    max_file_size: int = 0
    conflict_marker_size: int = 7
    whitespace_is_data: bool = False
    """The repository exempts the file from all whitespace checks, so grep rules leave its blanks too."""
    is_binary: bool = False
    """By its bytes or its attributes. No fix to it is safe."""


class Source:
    is_unmerged = False

    def __init__(
        self,
        data: bytes,
        name: str,
        language: Language,
        style: Style = Style(),  # noqa: B008 (immutable)
        focus: Container[int] | None = None,
        role: Role = SOURCE,
        entry: Entry = Entry(),  # noqa: B008 (immutable)
    ) -> None:
        self.data = data
        self.name = name
        self.language = language
        self.style = style
        self.role = role
        self.entry = entry
        self.focus = focus
        """The lines to look at; None for all."""
        self.has_cr = 0x0D in data

    @lazy
    def notes(self) -> list[str]:
        """What `-v` shows about this file."""
        return []

    @lazy
    def warnings(self) -> list[str]:
        """What must be said about this file without `-v`."""
        return []

    @lazy
    def findings(self) -> dict[str, Sequence[Finding]]:
        """By rule or group, so that no rule runs twice on the same bytes."""
        return {}

    @lazy
    def _screened(self) -> dict[Screen, bool]:
        return {}

    @lazy
    def cr_only(self) -> bool:
        has_only_cr = self.has_cr and b"\n" not in self.data
        return has_only_cr and self.language.carriage_return is CarriageReturn.ENDS_LINE

    @lazy
    def text(self) -> bytes:
        """The data, offset for offset, with every line ending in LF or CRLF."""
        return self.data.replace(b"\r", b"\n") if self.cr_only else self.data

    def may_want_crlf(self) -> bool:
        """For a screen: true if `style` asks for CRLF, and quicker to tell."""
        return self.style.line_ending == b"\r\n"

    def may_be_odd_path(self) -> bool:
        """For a screen: true for an executable without `#!`, a broken link, and a path in a collision."""
        return True

    def may_be_given(self, key: str) -> str | None:
        """For a screen: the `.editorconfig` value behind that field of `style`, and quicker to tell."""
        value = getattr(self.style, key)
        return None if value is None else str(value)

    def holds(self, needle: bytes) -> bool:
        """`in`, several times as fast: most of a run is spent on files that hold nothing."""
        return bool(stringzilla.contains(self.data, needle))

    def passes(self, screen: Screen) -> bool:
        if screen not in self._screened:
            self._screened[screen] = screen(self)
        return self._screened[screen]

    def with_data(self, data: bytes, focus: Container[int] | None = None) -> "Source":
        return Source(data, self.name, self.language, self.style, focus, self.role, self.entry)

    @lazy
    def codec(self) -> str | None:
        """None when a Python file declares an encoding whose bytes cannot be scanned."""
        if self.language.name != "python":
            return "utf-8"
        cookie = _CODING_COOKIE.match(self.text, 3 * self.text.startswith(encoding.BOM))
        return encoding.scannable_codec(cookie[1].decode()) if cookie else "utf-8"

    @lazy
    def scannable(self) -> bytes:
        """The text, with the trail bytes of a declared double-byte encoding hidden."""
        return encoding.hide_trail_bytes(self.text, self.codec or "utf-8")

    @lazy
    def regions(self) -> Regions:
        return self._scan(only_line_ends=False)

    @lazy
    def line_end_regions(self) -> Regions:
        """Tells code and comments from the rest at the ends of lines, and may be wrong elsewhere."""
        return self._scan(only_line_ends=True) if self.language.scanner().scan_line_ends else self.regions

    def _scan(self, only_line_ends: bool) -> Regions:
        if self.codec is None:
            return Regions(len(self.text), Kind.UNKNOWN)
        regions = self.language.scan(self.scannable, only_line_ends)
        if self.codec == "utf-8":
            for reading in encoding.other_readings(self.text):
                regions.include(self.language.scan(reading, only_line_ends))
        if self.role.may_be_data:
            regions.doubt()
        return regions

    @lazy
    def trailing_blanks(self) -> Sequence[tuple[int, int, Kind]]:
        """Each run of blanks that ends a line, with what removing it would touch."""
        runs = ((start, end, self.kind_of_trailing(start, end)) for start, end in self._trailing_runs())
        return packed(runs, lambda run: (*run[:2], int(run[2])), lambda run: (run[0], run[1], _KINDS[run[2]]))

    def kind_of_trailing(self, start: int, end: int) -> Kind:
        if start and self.text[start - 1] == 0x0D:
            return Kind.DATA  # CR and LF would fuse into one line ending
        kind = self.line_end_regions.firmest(start, end)
        if kind is Kind.DOCUMENTATION:
            return Kind.DATA if self.style.keep_docstrings else Kind.COMMENT
        return kind

    def _trailing_runs(self) -> Iterator[tuple[int, int]]:
        text = self.text
        ends = []
        for needle in _CRLF_LINE_ENDS if self.has_cr else _LINE_ENDS:
            end = 0
            while end := stringzilla.find(text, needle, end) + 1:
                ends.append(end)
        ends.sort()
        if text.endswith((b" ", b"\t")):
            ends.append(len(text))
        for end in ends:
            line = text.rfind(b"\n", 0, end) + 1
            yield line + len(text[line:end].rstrip(b" \t")), end

    @lazy
    def newline(self) -> bytes:
        """The file's own line ending: that of its last full line."""
        last = self.data.rfind(b"\n")
        if last < 0:
            return b"\r" if self.cr_only else self.style.line_ending or b"\n"
        return b"\r\n" if self.data.endswith(b"\r", 0, last) else b"\n"

    def is_continued(self, line_end: int) -> bool:
        """Whether a backslash joins the line that ends here to whatever comes next."""
        line = self.text.rfind(b"\n", 0, line_end) + 1
        ignored = b" \t" * self.language.continues_past_blanks
        ignored += b"\r" * (self.language.carriage_return is not CarriageReturn.KEPT)
        last = line + len(self.text[line:line_end].rstrip(ignored)) - 1
        return (
            last >= line
            and self.text[last] == 0x5C
            and self.line_end_regions.at(last) in self.language.continues_in
        )

    @lazy
    def line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split(b"\n"))]

    def line_number(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset)

    def in_focus(self, offset: int) -> bool:
        return self.focus is None or self.line_number(offset) in self.focus
