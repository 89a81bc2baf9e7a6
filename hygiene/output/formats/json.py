"""One JSON array, written a finding at a time."""

import json
from collections.abc import Iterable, Iterator

from hygiene.core.report import Located, Report
from hygiene.output.text import level, valid_unicode


def array(items: Iterable[object]) -> Iterator[str]:
    separator = "[\n  "
    for item in items:
        yield separator + json.dumps(item)
        separator = ",\n  "
    yield "[]\n" if separator.startswith("[") else "\n]\n"


def render(reports: Iterable[Report]) -> Iterator[str]:
    return array(_fields(report.path, finding) for report in reports for finding in report.findings)


def _fields(path: str, finding: Located) -> dict[str, object]:
    fields: dict[str, object] = {
        "path": valid_unicode(path),
        "line": finding.line,
        "column": finding.column,
        "end_column": finding.end_column,
        "rule": finding.rule,
        "message": valid_unicode(finding.message),
        "fix": finding.fix,
        "severity": level(finding),
    }
    if finding.minor:
        fields["minor"] = True
    return fields
