"""Where each language keeps its patterns. A host is imported when a file holds one of its hints."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from hygiene.core.finding import Finding
from hygiene.languages.source import Source

if TYPE_CHECKING:
    from hygiene.regex.site import Site

Inspect = Callable[[Iterable["Site"]], list[Finding]]

CMAKE_KEYWORDS = (b"REGEX", b"MATCHES", b"REGULAR_EXPRESSION")

_HINTS = {
    "python": (
        *(
            b"import re",
            b"from re",
            b" re,",
            b",re",
            b" re\n",
            b" re\r",
            b", re ",
            b" re;",
            b"egex",
            b"pytest",
        ),
    ),
    "cpp": (b"regex", b"RE2"),
    "cmake": CMAKE_KEYWORDS,
    "shell": (b"grep", b"sed", b"awk", b"=~"),
    "toml": (b"--pattern", b"grep"),
}


def may_hold_patterns(source: Source) -> bool:
    return any(map(source.holds, _HINTS.get(source.language.name, ())))


def sites(source: Source, is_faulty: Callable[["Site"], bool]) -> Iterable["Site"]:
    """Every site that `is_faulty`. A host may leave out the others, to spare the work of confirming them."""
    match source.language.name:
        case "python":
            from hygiene.regex.hosts import python

            return python.sites(source, is_faulty)
        case "cpp":
            from hygiene.regex.hosts.cpp import sites as read
        case "cmake":
            from hygiene.regex.hosts.cmake import sites as read
        case "shell":
            from hygiene.regex.hosts.shell import sites as read
        case "toml":
            from hygiene.regex.hosts.toml import sites as read
        case _:
            return ()
    return read(source)


def findings(source: Source, inspect: Inspect) -> list[Finding]:
    return inspect(sites(source, lambda site: bool(inspect([site]))))
