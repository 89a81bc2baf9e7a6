"""SARIF 2.1.0, for code scanning services."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import quote

from hygiene import __version__
from hygiene.core.report import Report
from hygiene.output.formats.github import path_in_repository
from hygiene.output.formats.json import array
from hygiene.output.manual import explanation, summary
from hygiene.output.text import level, valid_unicode
from hygiene.rules.rule import Rule

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_MAX_DESCRIPTION = 1024  # GitHub's limit


def render(reports: Iterable[Report], rules: Sequence[Rule]) -> Iterator[str]:
    reported: set[str] = set()
    failures: list[object] = []
    # The results come first, so that they can be written as they are found.
    yield f'{{"$schema": "{_SCHEMA}", "version": "2.1.0", "runs": [{{"results": '
    yield from array(_results(reports, reported, failures))
    known = {rule.name: rule for rule in rules}
    described = [_descriptor(name, known.get(name)) for name in sorted(reported)]
    rest = {
        "tool": {"driver": {"name": "hygiene", "version": __version__, "rules": described}},
        "columnKind": "unicodeCodePoints",
        "invocations": [{"executionSuccessful": not failures, "toolExecutionNotifications": failures}],
    }
    yield f", {json.dumps(rest)[1:]}]}}\n"


def _results(reports: Iterable[Report], reported: set[str], failures: list[object]) -> Iterator[object]:
    for report in reports:
        if report.error:
            failures.append({"level": "error", "message": _message(f"{report.path}: {report.error}")})
        for finding in report.findings:
            reported.add(finding.rule)
            location = {
                "artifactLocation": {"uri": quote(os.fsencode(path_in_repository(report.path)))},
                "region": {
                    "startLine": finding.line,
                    "startColumn": finding.column,
                    "endLine": finding.line,
                    "endColumn": finding.end_column,
                },
            }
            yield {
                "ruleId": finding.rule,
                "level": level(finding),
                "message": _message(finding.message),
                "locations": [{"physicalLocation": location}],
                "properties": {"fix": finding.fix},
            }


def _descriptor(name: str, rule: Rule | None) -> dict[str, object]:
    short = (rule and summary(rule)) or name
    full = " ".join(rule.description.split()) if rule else name
    manual = valid_unicode(explanation(rule)) if rule else name
    return {
        "id": name,
        "shortDescription": _description(short),
        "fullDescription": _description(full),
        "help": {"text": manual, "markdown": manual},
    }


def _description(text: str) -> dict[str, str]:
    text = valid_unicode(text)
    return {"text": text if len(text) <= _MAX_DESCRIPTION else text[: _MAX_DESCRIPTION - 1] + "…"}


def _message(text: str) -> dict[str, str]:
    """In a SARIF message, `{0}` is a placeholder and `[a](b)` a link."""
    text = valid_unicode(text).replace("{", "{{").replace("}", "}}")
    return {"text": text.replace("[", "\\[").replace("]", "\\]") if "](" in text else text}
