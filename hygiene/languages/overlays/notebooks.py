"""Notebooks that are stored as scripts. A cell that is not in the script's language is text."""

import re

from hygiene.languages.patterns import verbose
from hygiene.languages.regions import Kind, Regions

_PARTS = {
    "line_start": rb"(?: ^ | \A \xef\xbb\xbf ) [ \t]*+",
    "comment": rb"(?: \# | // | -- )",
    "rest_of_line": rb"[^\n]*+ (?: \n | \Z )",
    # Jupytext's percent format, and its light one.
    "marker": rb"(?&comment) [ ]? (?: %%++ (?!\S) | \+ (?= [ ] .* [=\[] | [ \t\r]*+ $ ) | - \r?$ )",
    "marker_of_text": rb"(?&marker) (?= .*? (?: \[ (?: markdown | md | raw ) \] | (?&option) ) )",
    "option": rb"""\b (?: language | cell_type | active ) "? [=:] [ ]? " """,
    # These few run their cell as Python, so its comments are comments.
    "magic": rb"(?&comment) [ ] %% (?! (?: time | timeit | capture | prun | debug ) \b ) [a-zA-Z!]",
    "comment_lines": rb"(?: (?: [ \t\r]*+ \n )*+ [ \t]*+ (?! (?&marker) ) (?&comment) (?&rest_of_line) )*+",
    "rest_of_cell": rb"(?: \s*+ (?! (?&marker) ) \S [^\r\n]*+ )*+",
    "paragraph": rb"(?: \r?\n [ \t]*+ \S [^\r\n]*+ )*+",
}
# Jupytext leaves the body of a magic that it does not know, such as `%%writefile`, without comment marks.
_CELL = verbose(
    rb"""
    (?&line_start) (?:
        (?&marker_of_text) (?&rest_of_line)
        (?: \s*+ [rR]? (?P<quotes> "{3} | '{3} ) (?P<quoted> (?s: .*? ) ) (?: (?P=quotes) | \Z )
          | (?P<commented> (?&comment_lines) )
        )
      | (?&marker) (?&rest_of_line) [ \t]*+ (?P<marked_magic> (?&magic) (?&rest_of_cell) )
      | (?P<magic> (?&magic) [^\r\n]*+ (?&paragraph) )
      | (?P<databricks> (?&comment) [ ] MAGIC [ ] [^\r\n]++ )
    )
    """,
    re.MULTILINE,
    **_PARTS,
)
_LIGHT_FORMAT = re.compile(rb"(?m)^\# ++(?:format_name: light|formats: .*:light)")
# In the light format, a paragraph of comments with no code below it is Markdown.
_COMMENT_PARAGRAPH = re.compile(rb"(?m)(?:^\#.*+\n?)++(?P<stands_alone>(?=[ \t\r]*+$))?")


def mark(text: bytes, regions: Regions) -> None:
    spans = [cell.span(cell.lastgroup or 0) for cell in _CELL.finditer(text)]
    if _LIGHT_FORMAT.search(text):
        spans += [each.span() for each in _COMMENT_PARAGRAPH.finditer(text) if each.lastgroup]
    for start, end in spans:
        regions.raise_to(Kind.DATA, start, end)
