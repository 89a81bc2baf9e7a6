"""Notebooks that are stored as scripts. A cell that is not in the script's language is text."""

import re

from hygiene.languages.patterns import verbose
from hygiene.languages.regions import Kind, Regions

_PARTS = {
    "line_start": rb"(?: ^ | \A \xef\xbb\xbf ) [ \t]*+",
    "comment": rb"(?: \# | // | -- )",
    "rest_of_line": rb"[^\n]*+ (?: \n | \Z )",
    "marker_of_text": rb"(?&marker) (?= (?&named_text) | .*? (?: \[ (?&text) \] | (?&option) ) )",
    "text": rb"(?: markdown | md | raw )",
    "named_text": rb"[ ]?+ (?&text) \s*? $ | (?<= <markdowncell> ) | (?<= MARKDOWN[ ]\* )",
    "option": rb"""\b (?: language | cell_type | active ) "? [=:] [ ]? ["'] """,
    # These few run their cell as Python, so its comments are comments.
    "magic_name": rb"%% (?! (?: time | timeit | capture | prun | debug ) \b ) [a-zA-Z!]",
    "magic": rb"(?&comment) [ ] (?&magic_name)",
    "comment_lines": rb"(?: (?: [ \t\r]*+ \n )*+ [ \t]*+ (?! (?&marker) ) (?&comment) (?&rest_of_line) )*+",
    "rest_of_cell": rb"(?: \s*+ (?! (?&marker) ) \S [^\r\n]*+ )*+",
    "paragraph": rb"(?: \r?\n [ \t]*+ \S [^\r\n]*+ )*+",
}
# Jupytext leaves the body of a magic that it does not know, such as `%%writefile`, without comment marks.
_CELL = rb"""
    (?&line_start) (?:
        (?&marker_of_text) (?&rest_of_line)
        (?: \s*+ [rR]? (?P<quotes> "{3} | '{3} ) (?P<quoted> (?s: .*? ) ) (?: (?P=quotes) | \Z )
          | (?P<commented> (?&comment_lines) )
        )
      | (?&marker) (?&rest_of_line) \s*+ (?P<marked_magic> (?: (?&magic) | (?&magic_name) ) (?&rest_of_cell) )
      | (?P<magic> (?&magic) [^\r\n]*+ (?&paragraph) )
      | (?P<databricks> (?&comment) [ ] MAGIC [ ] [^\r\n]++ )
    )
"""
# Each format is read apart: in a percent cell, the light format's `# -` is an item of a list.
_PERCENT = rb"(?&comment) [ ]? %%++ (?!\S)"
_MARKERS = (
    _PERCENT,
    rb"(?&comment) [ ]? (?: \+ (?= [ ] .* [=\[] | [ \t\r]*+ $ ) | - \r?$ )",  # Jupytext's light format
    rb"(?&comment) [ ] (?: \{{3} | \}{3} | (?:end)?region\b )",  # the same, with an editor's folds
    rb"\# [ ] (?: <[a-z]+cell> | (?: MARKDOWN | CELL | METADATA ) [ ]\* )",  # IPython's export, and Fabric's
)
_CELLS = [verbose(_CELL, re.MULTILINE, marker=marker, **_PARTS) for marker in _MARKERS]
_SIGN_OF_NOTEBOOK = verbose(
    rb"""(?&line_start) (?&comment) [ ]++
    (?: jupyte(?:r|xt): [ \r]*+ $ | \+ [ ] (?: [a-z_]++=["\[{] | \[markdown\] ) )""",
    re.MULTILINE,
    **_PARTS,
)
_PERCENT_CELL = verbose(rb"^" + _PERCENT, re.MULTILINE, **_PARTS)
# In a notebook without percent cells, a paragraph of comments with no code below it is Markdown.
_COMMENT_PARAGRAPH = verbose(
    rb"(?: \A | ^ [ \t\r]*+ \n ) (?: (?&comment) .*+ \n? )++ (?= [ \t\r]*+ $ )", re.MULTILINE, **_PARTS
)


def mark(text: bytes, regions: Regions) -> None:
    spans = [cell.span(cell.lastgroup or 0) for cells in _CELLS for cell in cells.finditer(text)]
    if _SIGN_OF_NOTEBOOK.search(text) and not _PERCENT_CELL.search(text):
        spans += [each.span() for each in _COMMENT_PARAGRAPH.finditer(text)]
    for start, end in spans:
        regions.raise_to(Kind.DATA, start, end)
