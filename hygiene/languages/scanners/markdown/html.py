"""The blocks of raw HTML in CommonMark, and the line that ends each."""

import re

BLANK_LINE = rb"^ *$"
_ENDS = (
    (rb"(?i) {0,3}<(?:pre|script|style|textarea)(?:[ >]|$)", rb"(?i)</(?:pre|script|style|textarea)>"),
    (rb" {0,3}<!--", rb"-->"),
    (rb" {0,3}<\?", rb"\?>"),
    (rb" {0,3}<!\[CDATA\[", rb"\]\]>"),
    (rb" {0,3}<![A-Z]", rb">"),
)
_BLOCK_TAG = rb"""(?ix)
    [ ]{0,3} </?
    (?: address|article|aside|base|basefont|blockquote|body|caption|center|col|colgroup|d[dlt]|details|dialog
      |dir|div|fieldset|figcaption|figure|footer|form|frame|frameset|h[1-6r]|head|header|html|iframe|legend|li
      |link|main|menu|menuitem|nav|noframes|[ou]l|optgroup|option|p|param|search|section|summary|table|tbody
      |t[dhr]|tfoot|thead|title|track )
    (?: [ ] | /?> | $ )
"""
_LONE_TAG = rb"""(?x)
    [ ]{0,3} </? [A-Za-z] [A-Za-z\d-]*+
    (?: [ ] (?: [^<>"'] | "[^"]*+" | '[^']*+' )* | / )?  # its attributes
    > [ ]*+ $
"""


def html_closer(line: bytes, in_paragraph: bool) -> bytes | None:
    if b"<" not in line[:4]:
        return None
    for opener, closer in _ENDS:
        if re.match(opener, line):
            return closer
    is_block = re.match(_BLOCK_TAG, line) or (not in_paragraph and re.match(_LONE_TAG, line))
    return BLANK_LINE if is_block else None
