"""Notebooks that are stored as scripts. A cell that is not in the script's language stands in comments."""

import re

from hygiene.languages.patterns import verbose
from hygiene.languages.regions import Kind, Regions

_PARTS = {
    "line_start": rb"(?: ^ | \A \xef\xbb\xbf ) [ \t]*+",
    "comment": rb"(?: \# | // | -- )",
    "rest_of_line": rb"[^\n]*+ (?: \n | \Z )",
    # Jupytext's percent format, and its light one.
    "marker": rb"(?&comment) [ ]? (?: %%++ (?!\S) | \+ (?= [ ] .* [=\[] | [ \t\r]*+ $ ) )",
    "marker_of_text": rb"(?&marker) (?= .*? (?: \[ (?: markdown | md | raw ) \] | (?&option) ) )",
    "option": rb"""\b (?: language | cell_type | active ) "? [=:] [ ]? " """,
    # These few run their cell as Python, so its comments are comments.
    "magic": rb"(?&comment) [ ] %% (?! (?: time | timeit | capture | prun | debug ) \b ) [a-zA-Z!]",
    "comment_lines": rb"(?: [ \t]*+ (?! (?&marker) ) (?&comment) (?&rest_of_line) | [ \t\r]*+ \n )*+",
}
_CELL = verbose(
    rb"""
    (?&line_start) (?:
        (?&marker_of_text) (?&rest_of_line)
        (?: \s*+ [rR]? (?P<quotes> "{3} | '{3} ) (?P<quoted> (?s: .*? ) ) (?: (?P=quotes) | \Z )
          | (?P<commented> (?&comment_lines) )
        )
      | (?P<magic> (?&magic) (?&rest_of_line) (?&comment_lines) )
      | (?P<databricks> (?&comment) [ ] MAGIC [ ] [^\r\n]++ )
    )
    """,
    re.MULTILINE,
    **_PARTS,
)
_COMMENT_LINE = verbose(rb"(?&line_start) (?&comment) [^\r\n]*+", re.MULTILINE, **_PARTS)
_LIGHT_FORMAT = re.compile(rb"(?m)^\# ++(?:format_name: light|formats: .*:light)")
# In the light format, a paragraph of comments that stands alone is Markdown.
_HARD_BREAK = re.compile(rb"(?m)^\# .*?\S(?P<blanks> {2,}+)\r?\n(?=\# )")


def mark(text: bytes, regions: Regions) -> None:
    for cell in _CELL.finditer(text):
        start, end = cell.span(cell.lastgroup or 0)
        if cell.lastgroup == "quoted":
            regions.raise_to(Kind.DATA, start, end)
        else:
            for line in _COMMENT_LINE.finditer(text, cell.start(), end):
                if line.end() > start:
                    regions.raise_to(Kind.DATA, *line.span())
    if _LIGHT_FORMAT.search(text):
        for line in _HARD_BREAK.finditer(text):
            regions.raise_to(Kind.DATA, *line.span("blanks"))
