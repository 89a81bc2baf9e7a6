"""A file in another encoding than `charset` asks for.

ASCII is valid `utf-8` and `latin1`. UTF-16 is known by its byte order mark. PowerShell may keep its UTF-8
mark, which it needs.

Adding or removing the UTF-8 mark is safe where the fix of `byte-order-mark` is. Converting from or to UTF-16
is unsafe. Other text has no fix, as its bytes do not tell its encoding.
"""

import codecs
import re
from collections.abc import Iterator

from hygiene.core.encoding import BOM, decode, encode, is_utf8
from hygiene.core.finding import Edit, Finding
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
            # To git it is binary, and has no changed lines.
            yield _mismatch(found, wanted, _conversion(data, text, wanted))._replace(whole_file=True)
    elif not source.style.is_binary:
        yield from _narrow_findings(source, found, wanted)


def _narrow_findings(source: Source, found: str, wanted: str) -> Iterator[Finding]:
    data = source.data
    if wanted == "latin1":
        if not data.isascii() and is_utf8(data):
            yield _first_of(source, "[^\0-\x7f]+", f"Encoded as {found}; `charset` asks for {wanted}")
    elif not is_utf8(data):
        yield _first_of(source, "[\udc80-\udcff]+", f"Not valid UTF-8; `charset` asks for {wanted}")
    elif not wanted.startswith("utf-8"):
        yield _mismatch(found, wanted, _conversion(data, data.decode("utf-8-sig"), wanted))
    elif found != wanted and not (found == "utf-8-bom" and needs_bom(source)):
        edit = Edit(0, len(_MARKS[found]), _MARKS[wanted])
        # A mark would hide a `#!` line.
        edits = () if data.startswith(b"#!") else (edit,)
        yield _mismatch(found, wanted, edits)._replace(safe=bom_is_idle(source))


def _mismatch(found: str, wanted: str, edits: tuple[Edit, ...] = ()) -> Finding:
    return Finding(0, 0, f"Encoded as {found}; `charset` asks for {wanted}", edits)


def _first_of(source: Source, characters: str, message: str) -> Finding:
    """On a changed line, if there is one."""
    text = decode(source.data)
    spans = []
    offset = position = 0
    for run in re.finditer(characters, text):
        start = offset + len(encode(text[position : run.start()]))
        offset, position = start + len(encode(run[0])), run.end()
        if source.in_focus(start):
            return Finding(start, offset, message)
        spans.append((start, offset))
    return Finding(*spans[0], message)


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
