"""lintrunner's protocol: one JSON object a line, and at most one replacement a file."""

import json
import os
from collections.abc import Iterable, Iterator
from itertools import islice

from hygiene.core.encoding import is_utf8
from hygiene.core.errors import describe_failure
from hygiene.core.report import Located, Report
from hygiene.output.console import Console
from hygiene.output.text import level, printable, valid_unicode

_MAX_LISTED = 50


def message(
    code: str,
    name: str,
    description: str,
    path: str | None = None,
    finding: Located | None = None,
    change: tuple[bytes, bytes] | None = None,
    has_lines: bool = True,
) -> str:
    place = finding if has_lines else None
    fields = {
        "path": path and valid_unicode(path),
        "line": place and place.line,
        "char": place and place.column,
        "code": valid_unicode(code),
        "severity": level(finding),
        "name": printable(name),
        "original": change and change[0].decode(),
        "replacement": change and change[1].decode(),
        "description": "\n".join(printable(line.expandtabs(4)) for line in description.split("\n")),
    }
    return json.dumps(fields) + "\n"


def print_messages(messages: Iterable[str], words: list[str], default_code: str) -> int:
    """An adapter exits 0, and reports each failure as a message."""
    try:
        Console().write(messages)
    except BrokenPipeError:
        raise
    except Exception as error:
        print_failure(describe_failure(error), words, default_code)
    return 0


def print_failure(cause: str, words: list[str], default_code: str) -> None:
    """The message bears the entry's code, even if the rest of its command line is wrong."""
    parts = [part for word in words for part in (word.split("=", 1) if word.startswith("--") else [word])]
    code = parts[parts.index("--linter-name") + 1] if "--linter-name" in parts[:-1] else default_code
    Console().write([message(code, "command-failed", cause)])


def can_travel(change: tuple[bytes, bytes] | None) -> bool:
    return change is not None and all(map(is_utf8, change))


def messages(report: Report, location: str, code: str) -> Iterator[str]:
    if report.error:
        yield message(code, "file-error", printable(f"{report.path}: {report.error}"), location)
    first = next(_fixed(report), None)
    merged = first is not None and can_travel(report.change)
    if first and merged:
        title = ", ".join(report.fixed or (first.rule,))
        yield message(code, title, _listing(_fixed(report)), location, first, report.change)
    for finding in report.findings:
        if finding.fix != "safe" or not merged:
            text = finding.message + _advice(finding)
            yield message(code, finding.rule, text, location, finding, has_lines=has_lines(report))


def has_lines(report: Report) -> bool:
    """lintrunner crashes on a line number in a file that is empty, or that a patch has emptied."""
    if report.change:
        return all(report.change)
    return not os.path.isfile(report.location) or os.path.getsize(report.location) > 0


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
