"""SARIF 2.1.0, for code scanning services."""

import json
import os
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from hygiene import __version__
from hygiene.core.report import Report
from hygiene.output.github import path_in_repository
from hygiene.output.json import array
from hygiene.output.manual import summary
from hygiene.output.text import valid_unicode
from hygiene.rules.registry import RULES

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"


def render(reports: Iterable[Report]) -> Iterator[str]:
    rules: set[str] = set()
    failures: list[object] = []
    # The results come first, so that they can be written as they are found.
    yield f'{{"$schema": "{_SCHEMA}", "version": "2.1.0", "runs": [{{"results": '
    yield from array(_results(reports, rules, failures))
    described = [
        {"id": name, "shortDescription": {"text": summary(RULES[name]) if name in RULES else name}}
        for name in sorted(rules)
    ]
    rest = {
        "tool": {"driver": {"name": "hygiene", "version": __version__, "rules": described}},
        "columnKind": "unicodeCodePoints",
        "invocations": [{"executionSuccessful": not failures, "toolExecutionNotifications": failures}],
    }
    yield f", {json.dumps(rest)[1:]}]}}\n"


def _results(reports: Iterable[Report], rules: set[str], failures: list[object]) -> Iterator[object]:
    for report in reports:
        if report.error:
            failures.append({"level": "error", "message": _message(f"{report.path}: {report.error}")})
        for finding in report.findings:
            rules.add(finding.rule)
            location = {
                "artifactLocation": {"uri": quote(os.fsencode(path_in_repository(report.path)))},
                "region": {
                    "startLine": finding.line,
                    "startColumn": finding.column,
                    "endColumn": finding.end_column,
                },
            }
            yield {
                "ruleId": finding.rule,
                "level": "error",
                "message": _message(finding.message),
                "locations": [{"physicalLocation": location}],
                "properties": {"fix": finding.fix},
            }


def _message(text: str) -> dict[str, str]:
    # In SARIF text, `[a](b)` is a link.
    text = valid_unicode(text)
    return {"text": text.replace("[", "\\[").replace("]", "\\]") if "](" in text else text}
