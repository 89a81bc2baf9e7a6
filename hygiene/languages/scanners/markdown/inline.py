"""The blanks inside a Markdown paragraph that show in the rendered page."""

import re

from hygiene.languages.patterns import verbose
from hygiene.languages.regions import Kind, Regions

# Two spaces are a hard break, a tab is text, and a backslash left last would become a break.
_SIGNIFICANT_END = re.compile(rb"(?:  |\t|[\t\\] )\r?\n")
_SPAN_MARK = verbose(
    rb"\\ [\\`<] | `++ | <!-- | (?&link_target) | (?&tag)",
    link_target=rb"\] \( [^()]*+ \)",
    tag=rb"""< [A-Za-z/] (?: [^<>"'\n]++ | \n [ \t>]*+ | "[^"]*+" | '[^']*+' ){0,100} >""",
)
_BACKTICKS = re.compile(rb"`++")
_LINK_DEFINITION = re.compile(rb"[ \t>*+.)\d-]*+\[[^\[\]]++\]:")
_TABLE_RULE = verbose(rb"\n (?P<margin> [ >]*+ ) (?= [^\n|]*+ \| ) [ :|]*+ - [ \t\r:|-]*+ (?= \n )")


def mark_paragraph(text: bytes, start: int, end: int, regions: Regions) -> None:
    last_run = {len(run[0]): run.start() for run in _BACKTICKS.finditer(text, start, end)}
    position = start
    while mark := _SPAN_MARK.search(text, position, end):
        position = mark.end()
        if mark[0] == b"<!--":
            closer = text.find(b"-->", position, end)
            position = end if closer < 0 else closer
            regions.mark(mark.start(), position, Kind.COMMENT)
        elif mark[0].startswith(b"`"):
            if last_run.get(len(mark[0]), -1) >= position:
                runs = _BACKTICKS.finditer(text, position, end)
                position = next(run.end() for run in runs if run[0] == mark[0])
                regions.mark(mark.start(), position)
        else:
            regions.mark(*mark.span())
    # A definition is no paragraph: its title may span lines, and any block may follow it.
    if _LINK_DEFINITION.match(text, start, end) and not all(
        map(_LINK_DEFINITION.match, text[start:end].split(b"\n"))
    ):
        regions.mark(start, end)
    for line_end in _SIGNIFICANT_END.finditer(text, start, end):
        regions.mark(*line_end.span())
    if text.find(b"|", start, end) >= 0 and (rule := _TABLE_RULE.search(text, start, end)):
        # Where tables are known this is no paragraph, so an indented line does not continue it: it is code.
        for indent in (b"    ", b"\t"):
            if (code := text.find(b"\n" + rule["margin"] + indent, rule.end(), end)) >= 0:
                regions.mark(code, end)
