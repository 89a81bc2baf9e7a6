"""HTML: blanks are layout inside tags and comments, and outside the root. In text, a style sheet decides."""

import re

from hygiene.languages.lines import text_start
from hygiene.languages.regions import Kind, Regions
from hygiene.languages.scanners.xml import markup_end

_PARTS = {
    # A quote opens a value only after `=`.
    b"attribute": rb"""
        [^\s/>] [^\s/>=]*+
        (?: \s*+ = \s*+ (?P<value> "[^"]*+" | '[^']*+' | (?!["']) [^\s>]*+ ) | (?! \s*+ = ) )
    """,
}
_ATTRIBUTE = re.compile(_PARTS[b"attribute"], re.VERBOSE)
_TOKEN = re.compile(
    rb"""
    (?P<text> [^<]++ | < (?! [A-Za-z/!?] ) )
    | (?P<comment> <!-- (?: -?> | .*? --!?> ) )
    | (?P<doctype> <! (?i:doctype) [^>]*+ > )
    | (?P<tag> < (?P<name> /? [A-Za-z] [^\s/>]*+ ) (?: [\s/]*+ %(attribute)b )* [\s/]*+ > )
    | (?P<ignored> <\?xml [^>]*+ > | <!\[ (?!CDATA) [^>]*+ > )
    """
    % _PARTS,
    re.VERBOSE | re.DOTALL,
)
_ROOT = re.compile(rb"< (?: html | !doctype ) \b", re.VERBOSE | re.IGNORECASE)
_ACTIVE_COMMENTS = (b"<!--[", b"<!--#")  # conditional comments, and server-side includes
_WITHOUT_TAGS = (b"script", b"style", b"textarea", b"title", b"xmp", b"iframe", b"noembed", b"noframes")
_HIDES_END_TAG = re.compile(rb"<script [\s/>]", re.VERBOSE | re.IGNORECASE)  # after `<!--` in a script


def scan(text: bytes) -> Regions:
    regions = Regions(len(text), Kind.UNKNOWN)
    position, end = text_start(text), markup_end(text)
    # A fragment is pasted into another page, so it has no outside.
    outside_root, preformatted = bool(_ROOT.search(text)), False
    while token := _TOKEN.match(text, position, end):
        start, position = token.span()
        if token["text"]:
            outside_root &= token[0].isspace()
            if preformatted:
                regions.mark(start, position)
            elif outside_root:
                regions.mark(start, position, Kind.CODE)
        elif token["comment"] and not token[0].startswith(_ACTIVE_COMMENTS):
            regions.mark(start, position, Kind.COMMENT)
        elif token["tag"]:
            _mark_tag(token, regions)
            name = token["name"].lower()
            outside_root = name == b"/html"
            if name in (b"pre", b"/pre"):
                preformatted = name == b"pre"
            elif name == b"plaintext":
                return regions
            elif name in _WITHOUT_TAGS:
                position = _content_end(text, position, name)
                if name in (b"textarea", b"xmp"):
                    regions.mark(token.end(), position)
    if position == len(text) and outside_root and not preformatted:
        regions.mark_rest(position, Kind.CODE)
    return regions


def _mark_tag(tag: re.Match[bytes], regions: Regions) -> None:
    regions.mark(*tag.span(), Kind.CODE)
    for attribute in _ATTRIBUTE.finditer(tag.string, tag.end("name"), tag.end()):
        if attribute["value"]:
            regions.mark(*attribute.span("value"))


def _content_end(text: bytes, start: int, name: bytes) -> int:
    """Of an element that holds no tags. The end of the text, if that is not certain."""
    end_tag = re.compile(rb"</%b[\s/>]" % name, re.IGNORECASE).search(text, start)
    if not end_tag:
        return len(text)
    comment = text.find(b"<!--", start, end_tag.start())
    if comment >= 0 and _HIDES_END_TAG.search(text, comment, end_tag.start()):
        return len(text)
    return end_tag.start()
