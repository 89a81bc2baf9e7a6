"""One JSON array, written a finding at a time."""

import json
from collections.abc import Iterable, Iterator

from hygiene.core.report import Report
from hygiene.output.text import valid_unicode


def array(items: Iterable[object]) -> Iterator[str]:
    separator = "[\n  "
    for item in items:
        yield separator + json.dumps(item)
        separator = ",\n  "
    yield "[]\n" if separator.startswith("[") else "\n]\n"


def render(reports: Iterable[Report]) -> Iterator[str]:
    return array(
        {
            "path": valid_unicode(report.path),
            "line": finding.line,
            "column": finding.column,
            "end_column": finding.end_column,
            "rule": finding.rule,
            "message": valid_unicode(finding.message),
            "fix": finding.fix,
        }
        for report in reports
        for finding in report.findings
    )
