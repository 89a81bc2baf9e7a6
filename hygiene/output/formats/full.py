"""Each finding with its line, and the blanks at fault made visible."""

import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from unicodedata import combining, east_asian_width

from hygiene.core.report import Excerpt, Report
from hygiene.output.formats.concise import headline
from hygiene.output.text import BLUE, RED, paint, printable, printable_path, wants_colour

_MOST_A_FILE = 10  # on a terminal, where more would push the other files out of sight


def render(reports: Iterable[Report]) -> Iterator[str]:
    colour = wants_colour(sys.stdout)
    limit = _MOST_A_FILE if sys.stdout.isatty() else None
    for report in reports:
        for finding in islice(report.findings, limit):
            yield headline(report.path, finding, colour)
            if finding.excerpt:
                yield _frame(finding.line, finding.excerpt, colour)
        if limit and len(report.findings) > limit:
            more = len(report.findings) - limit
            yield f"{printable_path(report.path)}: and {more:,} more; `--output-format concise` lists all.\n"


def _frame(line: int, excerpt: Excerpt, colour: bool) -> str:
    before, after = (printable(part.replace("\t", "    ")) for part in (excerpt.before, excerpt.after))
    only_blanks = not excerpt.marked.strip(" \t")
    marked = printable(
        (excerpt.marked.replace(" ", "·") if only_blanks else excerpt.marked).replace("\t", "→")
    )
    carets = " " * _width(before) + paint("^" * max(_width(marked), 1), RED, colour)
    number = f"{line:>5}"
    source = f"{paint(number + ' |', BLUE, colour)} {before}{paint(marked, RED, colour)}{after}"
    return f"{source.rstrip(' ')}\n{' ' * len(number)} {paint('|', BLUE, colour)} {carets}\n"


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if combining(each) else 2 if east_asian_width(each) in "WF" else 1 for each in text)
