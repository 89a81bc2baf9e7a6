"""What the rules need to know about a language."""

from collections.abc import Callable
from enum import Enum, auto
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from hygiene.languages.regions import Kind, Regions


class CarriageReturn(Enum):
    """How a language reads the CR of a line ending."""

    ENDS_LINE = auto()  # CR, LF and CRLF are one and the same
    DROPPED = auto()  # CRLF is LF, in literals too
    KEPT_IN_LITERALS = auto()
    KEPT = auto()  # an ordinary character


class Language(NamedTuple):
    name: str
    module: str
    """Under `hygiene.languages`, with a `scan` function. Imported on first need."""
    carriage_return: CarriageReturn = CarriageReturn.KEPT_IN_LITERALS
    continues_in: tuple[Kind, ...] = ()
    """Where a backslash joins a line to the next."""
    regex_hints: tuple[bytes, ...] = ()
    """A file with a regex holds one of these. `hygiene.regex.hosts` has a module of the language's name."""
    continues_past_blanks: bool = False
    """Blanks after such a backslash do not stop it, at least for some compilers."""
    family: str | None = None
    """Passed on to a scanner that serves several languages."""
    verbatim: str | None = None
    """Why the whole file is data."""
    has_quick_scan: bool = False
    """The module also has `scan_line_ends`, which need only be right about the ends of lines."""

    def scan(self, text: bytes, only_line_ends: bool = False) -> Regions:
        module = _scanner(self.module)
        scan: Callable[..., Regions] = module.scan_line_ends if only_line_ends else module.scan
        return scan(text, self.family) if self.family else scan(text)


@cache
def _scanner(name: str) -> ModuleType:
    return import_module(f"hygiene.languages.{name}")
