"""A file in another encoding than `charset` asks for.

ASCII is valid `utf-8` and `latin1`. UTF-16 is known by its byte order mark. PowerShell may keep its UTF-8
mark, which it needs.

Adding or removing the UTF-8 mark is safe where the fix of `byte-order-mark` is. Converting from or to UTF-16
is unsafe. Other text has no fix, as its bytes do not tell its encoding.
"""

import codecs
import re
from collections.abc import Iterator

from hygiene.core.encoding import BOM, is_utf8
from hygiene.core.finding import Edit, Finding
from hygiene.languages.lines import lines
from hygiene.languages.source import Source
from hygiene.rules.bom import bom_is_idle, needs_bom
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.py", "\ufeffx = 1\n", "x = 1\n", "charset = utf-8"),
    LookAlike("a.py", "x = 1\n", "charset = latin1"),
)

# UTF-32 comes first, as one of its marks starts with one of UTF-16's.
_MARKS = {
    "utf-32le": codecs.BOM_UTF32_LE,
    "utf-32be": codecs.BOM_UTF32_BE,
    "utf-16le": codecs.BOM_UTF16_LE,
    "utf-16be": codecs.BOM_UTF16_BE,
    "utf-8-bom": BOM,
    "utf-8": b"",
}


def check(source: Source) -> Iterator[Finding]:
    wanted, data = source.style.charset, source.data
    if not data or wanted not in (*_MARKS, "latin1") or source.role.is_skipped or source.language.verbatim:
        return
    found = next(name for name, mark in _MARKS.items() if data.startswith(mark))
    if not found.startswith("utf-8"):
        text = _wide_text(data, found)
        if text is not None and found != wanted:
            yield _mismatch(found, wanted, _conversion(data, text, wanted))
    elif not source.style.is_binary:
        yield from _narrow_findings(source, found, wanted)


def _narrow_findings(source: Source, found: str, wanted: str) -> Iterator[Finding]:
    data = source.data
    if wanted == "latin1":
        if not data.isascii() and is_utf8(data):
            yield _mismatch(found, wanted)
    elif not is_utf8(data):
        yield _first_bad_byte(source, wanted)
    elif not wanted.startswith("utf-8"):
        yield _mismatch(found, wanted, _conversion(data, data.decode("utf-8-sig"), wanted))
    elif found != wanted and not (found == "utf-8-bom" and needs_bom(source)):
        edit = Edit(0, len(_MARKS[found]), _MARKS[wanted])
        # A mark would hide a `#!` line.
        edits = () if data.startswith(b"#!") else (edit,)
        yield _mismatch(found, wanted, edits)._replace(safe=False and bom_is_idle(source))


def _mismatch(found: str, wanted: str, edits: tuple[Edit, ...] = ()) -> Finding:
    return Finding(0, 0, f"Encoded as {found}; `charset` asks for {wanted}", edits)


def _first_bad_byte(source: Source, wanted: str) -> Finding:
    bad = [(start, line) for start, line in lines(source.text) if not is_utf8(line)]
    start, line = next((each for each in bad if source.in_focus(each[0])), bad[0])
    valid = re.split("[\udc80-\udcff]", line.decode(errors="surrogateescape"), maxsplit=1)[0]
    offset = start + len(valid.encode())
    message = f"Byte 0x{source.data[offset]:02X} is not UTF-8; `charset` asks for {wanted}"
    return Finding(offset, offset + 1, message)


def _wide_text(data: bytes, encoding: str) -> str | None:
    """None for a binary file that merely starts like one."""
    try:
        text = data.removeprefix(_MARKS[encoding]).decode(encoding)
    except UnicodeDecodeError:
        return None
    return None if "\0" in text else text


def _conversion(data: bytes, text: str, wanted: str) -> tuple[Edit, ...]:
    try:
        return (Edit(0, len(data), _MARKS.get(wanted, b"") + text.encode(wanted.removesuffix("-bom"))),)
    except UnicodeEncodeError:
        return ()
