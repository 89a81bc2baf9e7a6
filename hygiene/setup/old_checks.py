"""When the replaced tools fail on a text. We model them, because `init` runs none of the project's code."""

import io
import re

from hygiene.core.encoding import BOM, is_utf8
from hygiene.languages.source import Source, Style
from hygiene.languages.table import LANGUAGES
from hygiene.rules.rule import Rule

_SMART_QUOTES = "\uff02\u201c\u201f\u275d\U0001f676\u201d\u275e\U0001f677\uff07\u2018\u201b\u275b\u2019\u275c"


def grep_linter(rule: Rule, data: bytes) -> bool:
    """`rule` has the scope `all`."""
    if not is_utf8(data):
        data = b"".join(line for line in io.BytesIO(data) if is_utf8(line))  # grep takes others for binary
    source = Source(data, "", LANGUAGES["text"], Style())
    return source.passes(rule.screen) and any(rule.check(source, ()))


def newlines_linter(data: bytes) -> bool:
    return _is_listed(data) and (len(data) == 1 or data.endswith(b"\n\n") or has_crlf(data))


def early_newlines_linter(data: bytes) -> bool:
    ends_well = data.endswith(b"\n") and not data.endswith(b"\n\n")
    return _is_listed(data) and is_utf8(data) and not ends_well


def _is_listed(data: bytes) -> bool:
    """`lintrunner --all-files` leaves out a file that has only empty lines."""
    return bool(data.strip(b"\n"))


def trailing_whitespace(data: bytes) -> bool:
    return bool(re.search(rb"(?m)[ \t\v\f]\r?$|\r\r$|\r\Z", data))


def trailing_whitespace_but_breaks(data: bytes) -> bool:
    """With `--markdown-linebreak-ext`. We keep those breaks too, so the file's name does not matter here."""
    return trailing_whitespace(re.sub(rb"(?m)(?<=\S)  (?=\r?$)", b"", data))


def end_of_file(data: bytes) -> bool:
    text = data.rstrip(b"\r\n")
    return bool(data) and (not text or data[len(text) :] not in (b"\n", b"\r\n", b"\r"))


def mixed_endings(data: bytes) -> bool:
    pairs = data.count(b"\r\n")
    counts = (pairs, data.count(b"\r") - pairs, data.count(b"\n") - pairs)
    return counts.count(0) < 2


def has_cr(data: bytes) -> bool:
    return b"\r" in data


def has_crlf(data: bytes) -> bool:
    return b"\r\n" in data


def has_other_than_crlf(data: bytes) -> bool:
    return data.count(b"\r") + data.count(b"\n") > 2 * data.count(b"\r\n")


def has_tab(data: bytes) -> bool:
    return b"\t" in data


def has_bom(data: bytes) -> bool:
    return data.startswith(BOM)


def has_smart_quote(data: bytes) -> bool:
    return not data.isascii() and any(quote.encode() in data for quote in _SMART_QUOTES)


def has_conflict_marker(data: bytes) -> bool:
    return bool(re.search(rb"(?m)^(?:<{7} |={7}(?: |\r?\n)|>{7} )", data))


def never(data: bytes) -> bool:
    """For a hook that passes on any untouched tree: it looks only at new files, or only in a merge."""
    return False
