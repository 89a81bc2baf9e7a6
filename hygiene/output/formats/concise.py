"""One line a finding."""

import sys
from collections.abc import Iterable, Iterator

from hygiene.core.report import Located, Report
from hygiene.output.text import BOLD, RED, YELLOW, paint, printable, printable_path, wants_colour


def headline(path: str, finding: Located, colour: bool) -> str:
    place = paint(f"{printable_path(path)}:{finding.line}:{finding.column}:", BOLD, colour)
    fix = f" [{finding.fix} fix]" if finding.fix else ""
    rule = paint(finding.rule, YELLOW if finding.is_warning else RED, colour)
    warning = " (warning)" if finding.is_warning else ""
    return f"{place} {rule} {printable(finding.message)}{warning}{fix}\n"


def render(reports: Iterable[Report]) -> Iterator[str]:
    colour = wants_colour(sys.stdout)
    for report in reports:
        for finding in report.findings:
            yield headline(report.path, finding, colour)
