"""What the rules need to know about a language."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple, Protocol

import stringzilla

from hygiene.core.lazy import load
from hygiene.languages.regions import Kind, Regions

# The modules of `overlays/` that need no full scan, each with the bytes without which it marks nothing.
_OVERLAYS = {
    "templates": (b"%}", b"#}", b"%>", b"%]", b"?>", b"#>", b"{/", b"#jinja2:"),
    "notebooks": (
        b" %%",
        b"#%%",
        b"//%%",
        b" MAGIC ",
        b"jupyter:",
        b"jupytext:",
        b"# + ",
        b"cell>",
        b"# MARKDOWN *",
    ),
}


class CarriageReturn(Enum):
    """How a language reads the CR of a line ending."""

    ENDS_LINE = auto()  # CR, LF and CRLF are one and the same
    DROPPED = auto()  # CRLF is LF, in literals too
    KEPT_IN_LITERALS = auto()
    KEPT = auto()  # an ordinary character


class Scans(Protocol):
    """A `Scanner`, or the `Syntax` of a simple language."""

    @property
    def scan(self) -> Callable[[bytes], Regions]: ...


class Scanner(NamedTuple):
    scan: Callable[[bytes], Regions]
    scan_line_ends: Callable[[bytes], Regions] | None = None
    """A quicker scan, which need only be right about the ends of lines."""


class Language(NamedTuple):
    name: str
    scanned_by: str | Scans
    """A name is that of a module of `scanners/` with a `Scanner`'s functions, or `module:attribute`."""
    extensions: str = ""
    """These three tell a file's language. Each holds words in lower case."""
    file_names: str = ""
    interpreters: str = ""
    carriage_return: CarriageReturn = CarriageReturn.KEPT_IN_LITERALS
    continues_in: tuple[Kind, ...] = ()
    """Where a backslash joins a line to the next."""
    continues_past_blanks: bool = False
    """Blanks after such a backslash do not stop it, at least for some compilers."""
    verbatim: str | None = None
    """Why the whole file is data."""

    def scanner(self) -> Scanner:
        given = self.scanned_by
        found = load(f"hygiene.languages.scanners.{given}") if isinstance(given, str) else given
        return Scanner(found.scan, getattr(found, "scan_line_ends", None))

    def scan(self, text: bytes, only_line_ends: bool = False) -> Regions:
        scan, scan_line_ends = self.scanner()
        if stringzilla.contains(text, b"-strict-whitespace"):
            regions = scan(text)
            load("hygiene.languages.overlays.filecheck").mark(text, regions)
        else:
            regions = scan_line_ends(text) if only_line_ends and scan_line_ends else scan(text)
        for overlay, signs in _OVERLAYS.items():
            if any(stringzilla.contains(text, sign) for sign in signs):
                load(f"hygiene.languages.overlays.{overlay}").mark(text, regions)
        return regions
