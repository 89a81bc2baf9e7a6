"""The value of one C++ string literal."""

import re

from hygiene.regex.escapes import CONTROLS
from hygiene.regex.text import Character, escaping, plain, unescape

_ESCAPE = re.compile(r"\\(?:\r?\n|[0-7]{1,3}|x[0-9A-Fa-f]+|u[0-9A-Fa-f]{4}|U[0-9A-Fa-f]{8}|.)")


def literal(text: bytes, quote: int, end: int) -> list[Character]:
    """From its opening quote to just after its closing one."""
    if text.endswith(b"R", 0, quote) and (opener := text.find(b"(", quote, end) + 1):
        return plain(text, opener, end - (opener - quote), _raw)
    return unescape(plain(text, quote + 1, end - 1, escaping('"')), _ESCAPE, _escape_value)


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
