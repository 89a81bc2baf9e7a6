"""Where each language keeps its patterns. A host is imported when a file holds one of its hints."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from hygiene.core.finding import Finding
from hygiene.languages.source import Source

if TYPE_CHECKING:
    from hygiene.regex.site import Site

Inspect = Callable[[Iterable["Site"]], list[Finding]]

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
    "cmake": (b"REGEX", b"MATCHES"),
    "shell": (b"grep", b"sed", b"awk", b"=~"),
    "toml": (b"--pattern", b"grep"),
}


def may_hold_patterns(source: Source) -> bool:
    return any(map(source.holds, _HINTS.get(source.language.name, ())))


def findings(source: Source, inspect: Inspect) -> list[Finding]:
    match source.language.name:
        case "python":
            from hygiene.regex.hosts.python import findings as read
        case "cpp":
            from hygiene.regex.hosts.cpp import findings as read
        case "cmake":
            from hygiene.regex.hosts.cmake import findings as read
        case "shell":
            from hygiene.regex.hosts.shell import findings as read
        case "toml":
            from hygiene.regex.hosts.toml import findings as read
        case _:
            return []
    return read(source, inspect)
