"""XML: blanks are layout inside tags and comments, and outside the root element."""

import re

from hygiene.languages.lines import text_start
from hygiene.languages.regions import Kind, Regions

_PARTS = {
    b"quoted": rb""" (?: "[^"]*+" | '[^']*+' ) """,
    b"unquoted": rb""" [^<>"'\[]*+ """,
}
_TOKEN = re.compile(
    rb"""
    (?P<text> [^<]++ )
    | (?P<comment> <!-- .*? --> )
    | (?P<verbatim> <!\[CDATA\[ .*? \]\]> | <\? .*? \?> )
    | (?P<declaration> <![A-Z] %(unquoted)b (?: %(quoted)b %(unquoted)b )* [\[>] )
    | (?P<tag> </? [\w:\x80-\xff] %(unquoted)b (?: %(quoted)b %(unquoted)b )* > )
    """
    % _PARTS,
    re.VERBOSE | re.DOTALL,
)
_QUOTED = re.compile(_PARTS[b"quoted"], re.VERBOSE)
_SUBSET_END = re.compile(rb"\] \s*+ > \s*+ \Z", re.VERBOSE)
_NOT_MARKUP = re.compile(
    rb"""
    \{[{%#] | <[%#] | <\?(?:php|=)  # a template, whose own strings and blocks can hold anything
    | \x1b                          # ISO 2022, which spells other characters with these bytes
    """,
    re.VERBOSE,
)


def markup_end(text: bytes) -> int:
    """How far the text can be read as XML or HTML."""
    foreign = _NOT_MARKUP.search(text)
    return foreign.start() if foreign else len(text)


def scan(text: bytes) -> Regions:
    regions = Regions(len(text), Kind.UNKNOWN)
    position, end = text_start(text), markup_end(text)
    depth = roots = 0
    in_subset = False  # between the brackets of <!DOCTYPE a [...]>
    while token := _TOKEN.match(text, position, end):
        start, position = token.span()
        if token["comment"]:
            regions.mark(start, position, Kind.COMMENT)
        elif token["verbatim"]:
            regions.mark(start, position)
        elif token["declaration"]:
            _mark_tag(token, regions)
            in_subset |= token[0].endswith(b"[")
        elif token["tag"]:
            _mark_tag(token, regions)
            if token[0].startswith(b"</"):
                depth -= 1
            elif not token[0].endswith(b"/>"):
                depth += 1
            if depth <= 0:
                roots += 1
        elif depth > 0:
            # Between two tags, blanks are most likely indentation. Only the file's reader knows.
            regions.mark(start, position, Kind.UNKNOWN if token[0].isspace() else Kind.DATA)
        elif in_subset or token[0].isspace():
            regions.mark(start, position, Kind.CODE)
            in_subset &= not _SUBSET_END.search(token[0])
        else:
            return Regions(len(text), Kind.UNKNOWN)  # a fragment, or no XML
    if position == len(text):
        if roots == 1 and not depth:
            regions.mark_rest(position, Kind.CODE)
        elif roots != 0 or not depth:
            regions.doubt()
    return regions


def _mark_tag(tag: re.Match[bytes], regions: Regions) -> None:
    regions.mark(*tag.span(), Kind.CODE)
    for value in _QUOTED.finditer(tag.string, *tag.span()):
        regions.mark(*value.span())
