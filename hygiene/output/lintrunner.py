"""lintrunner's protocol: one JSON object a line, and at most one replacement a file."""

import json
from collections.abc import Iterator
from itertools import islice

from hygiene.core.encoding import is_utf8
from hygiene.core.report import Located, Report
from hygiene.output.text import level, printable, valid_unicode

_MAX_LISTED = 50


def message(
    code: str,
    name: str,
    description: str,
    path: str | None = None,
    finding: Located | None = None,
    change: tuple[bytes, bytes] | None = None,
) -> str:
    fields = {
        "path": path and valid_unicode(path),
        "line": finding and finding.line,
        "char": finding and finding.column,
        "code": valid_unicode(code),
        "severity": level(finding),
        "name": printable(name),
        "original": change and change[0].decode(),
        "replacement": change and change[1].decode(),
        "description": "\n".join(printable(line.expandtabs(4)) for line in description.split("\n")),
    }
    return json.dumps(fields) + "\n"


def can_travel(change: tuple[bytes, bytes] | None) -> bool:
    return change is not None and all(map(is_utf8, change))


def messages(report: Report, location: str, code: str) -> Iterator[str]:
    if report.error:
        yield message(code, "file-error", printable(f"{report.path}: {report.error}"), location)
    first = next(_fixed(report), None)
    merged = first is not None and can_travel(report.change)
    if first and merged:
        yield message(code, first.rule, _listing(_fixed(report)), location, first, report.change)
    for finding in report.findings:
        if finding.fix != "safe" or not merged:
            yield message(code, finding.rule, finding.message + _advice(finding), location, finding)


def _fixed(report: Report) -> Iterator[Located]:
    return (finding for finding in report.findings if finding.fix == "safe")


def _listing(findings: Iterator[Located]) -> str:
    lines = [f"line {each.line}: {each.message} ({each.rule})" for each in islice(findings, _MAX_LISTED)]
    more = sum(1 for _ in findings)
    return "\n".join([*lines, f"and {more} more"] if more else lines)


def _advice(finding: Located) -> str:
    if finding.fix == "safe":
        return "\nlintrunner cannot patch a file that is not UTF-8: run `hygiene fix` on it."
    return "\nSee the unsafe fix with `hygiene fix --diff --unsafe-fixes`." if finding.fix else ""
