"""Curly and fullwidth quotation marks.

They come with text that was pasted from a word processor, and no compiler or shell takes them for quotes.
In a line of Chinese, Japanese or Korean text they are the right marks, and no finding outside code. Only
UTF-8 files are checked.

The fix puts the ASCII quote, and is unsafe: text changes. There is none where that quote could end a string.
"""

import re
import unicodedata
from collections.abc import Iterator

from hygiene.core.encoding import is_utf8
from hygiene.core.finding import Edit, Finding
from hygiene.languages.lines import lines
from hygiene.languages.regions import Kind
from hygiene.languages.source import Source
from hygiene.rules.prose import is_prose
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.sh", "echo \u201cdone\u201d\n", 'echo "done"\n'),
    LookAlike("a.md", "点击\u201c确定\u201d。\n"),
)

_ASCII = {
    **dict.fromkeys("\u201c\u201d\u201f\u275d\u275e\uff02\U0001f676\U0001f677", b'"'),
    **dict.fromkeys("\u2018\u2019\u201b\u275b\u275c\uff07", b"'"),
}
_ANY = "|".join(_ASCII).encode()
_EAST_ASIAN = "[\u3001-\u30ff\u3400-\u9fff\uac00-\ud7a3]"


def check(source: Source) -> Iterator[Finding]:
    if re.search(_ANY, source.data) and source.codec == "utf-8" and is_utf8(source.data):
        for start, line in lines(source.text):
            if not line.isascii():
                yield from _line_findings(source, start, line)


def _line_findings(source: Source, start: int, line: bytes) -> Iterator[Finding]:
    is_east_asian = re.search(_EAST_ASIAN, line.decode())
    in_use = {quote for quote in (b'"', b"'") if quote in line}
    for match in re.finditer(_ANY, line):
        character, span = match[0].decode(), (start + match.start(), start + match.end())
        kind = Kind.COMMENT if is_prose(source) else source.regions.at(span[0])
        if kind is Kind.CODE or not is_east_asian:
            could_end_string = kind >= Kind.FOREIGN_LITERAL and _ASCII[character] in in_use
            edits = () if could_end_string else (Edit(*span, _ASCII[character]),)
            name = unicodedata.name(character).lower()
            yield Finding(*span, f"Smart quote U+{ord(character):04X} ({name})", edits)
