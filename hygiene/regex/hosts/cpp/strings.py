"""The value of a C++ string literal, and the literals that are evidently patterns."""

import re
from collections.abc import Container, Iterator

from hygiene.languages.source import Source
from hygiene.regex.escapes import CONTROLS
from hygiene.regex.hosts.evident import evident_site, evident_strings
from hygiene.regex.hosts.intent import is_test
from hygiene.regex.site import Site
from hygiene.regex.text import Character, escaping, plain, unescape

_ESCAPE = re.compile(r"\\(?:\r?\n|[0-7]{1,3}|x[0-9A-Fa-f]+|u[0-9A-Fa-f]{4}|U[0-9A-Fa-f]{8}|.)")
_ONE_LINE = re.compile(rb'"[^\n]*"')
_TYPE = re.compile(rb"[\w>](?<!return)(?<!new) \Z")
# The literal before it opens a quotation, so the pattern is quoted once more, as for JSON.
_OPEN_QUOTATION = re.compile(rb'[\s=:]\\""\s*+\Z')
# Such a backslash is a member to POSIX's engines, and an escape to the others.
_BACKSLASH_ENDS_A_SET = re.compile(rb"\[[^\]\\]*+\\\\\](?!\])")


def literal(text: bytes, quote: int, end: int) -> list[Character]:
    """From its opening quote to just after its closing one."""
    if text.endswith(b"R", 0, quote) and (opener := text.find(b"(", quote, end) + 1):
        return plain(text, opener, end - (opener - quote), _raw)
    return unescape(plain(text, quote + 1, end - 1, escaping('"')), _ESCAPE, _escape_value)


def evident_sites(source: Source, judged: Container[int]) -> Iterator[Site]:
    if is_test(source.name):
        return  # a regex library's own tests are full of odd patterns, in any syntax
    text = source.text
    for evident in evident_strings(source, judged):
        start, end, name, _ = evident
        is_quoted = _OPEN_QUOTATION.search(text, max(start - 100, 0), start)
        if (
            _ONE_LINE.fullmatch(text, start, end)
            and not is_quoted
            and not _BACKSLASH_ENDS_A_SET.search(text, start, end)
        ):
            is_whole = name is not None and not _is_variable(text, name)
            yield evident_site(source, evident, literal(text, start, end), is_whole)


def _is_variable(text: bytes, name: re.Match[bytes]) -> bool:
    """More may be appended to it. In `QString pattern("(?:")` it only looks like a function."""
    return bool(name["variable"] or _TYPE.search(text, max(name.start() - 20, 0), name.start()))


def _raw(text: str) -> str | None:
    return text if text.isprintable() else None


def _escape_value(escape: re.Match[str]) -> str:
    body = escape[0][1:]
    if body.endswith("\n"):
        return ""
    if body[0] in "01234567" or len(body) > 1:
        code = int(body, 8) if body[0] in "01234567" else int(body[1:9], 16)
        return chr(code) if code < 0xD800 else "\ufffd"
    return CONTROLS.get(body, body)
