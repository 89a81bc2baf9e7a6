"""Keeps names and text from acting on a terminal or a CI log, and adds colour."""

import os
import re
from typing import TextIO

from hygiene.core.report import Located

BOLD, RED, YELLOW, BLUE = "1", "1;31", "1;33", "1;34"

_NAMED = {"\t": "\\t", "\n": "\\n", "\r": "\\r"}


def _escape(match: re.Match[str]) -> str:
    code = ord(match[0])
    if 0xDC80 <= code <= 0xDCFF:
        code -= 0xDC00  # a byte that did not decode
    if match[0] in _NAMED:
        return _NAMED[match[0]]
    return f"\\x{code:02x}" if code < 256 else f"\\u{code:04x}"


def valid_unicode(text: str) -> str:
    """For JSON, whose strict readers reject the surrogates that stand for undecodable bytes."""
    return text if text.isascii() else re.sub("[\ud800-\udfff]", _escape, text)


def printable(text: str) -> str:
    if not text.isprintable():
        text = re.sub("[^ -~]", lambda match: match[0] if match[0].isprintable() else _escape(match), text)
    return text.replace("##[", "##\\x5b")  # the older syntax of CI log commands


def printable_path(path: str) -> str:
    """At the start of a line, `::` would be a GitHub Actions command."""
    return printable(f"./{path}" if path.lstrip().startswith("::") else path)


def plural(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def level(finding: Located | None) -> str:
    """The severity, in the words that GitHub, SARIF and lintrunner share."""
    return "warning" if finding and finding.is_warning else "error"


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def paint(text: str, colour: str, enabled: bool) -> str:
    return f"\x1b[{colour}m{text}\x1b[0m" if enabled and text else text
