"""What other tools than a CommonMark renderer read in Markdown: MyST's fences, doctests and signatures."""

import re

import stringzilla

from hygiene.languages.regions import Kind, Regions

_HINTS = (b">>>", b"\n-- \n", b"\n-- \r\n")
_COLON_FENCE = rb"""
    ^ (?: \xef\xbb\xbf )? [ \t>*+.)\d-]*+ (?P<colons> :{3,}+ ) [ \t]*+ \{ [A-Za-z] [^\n]*+  # :::{directive}
    (?: \n [^\n]*+ )*?
    (?: \n [ \t>]*+ (?P=colons) :*+ (?= [ \t\r]*+ $ ) | (?P<unclosed> \Z ) )
"""


def mark(text: bytes, regions: Regions) -> None:
    if stringzilla.contains(text, b":::"):
        for fence in re.finditer(_COLON_FENCE, text, re.VERBOSE | re.MULTILINE):
            regions.raise_to(
                Kind.DATA, fence.end("colons"), None if fence.lastgroup == "unclosed" else fence.end()
            )
    if text.startswith(b"-- ") or any(stringzilla.contains(text, hint) for hint in _HINTS):
        from hygiene.languages.scanners import prose

        regions.include(prose.scan(text))
