"""GitHub Actions annotations."""

import os
from collections.abc import Iterable, Iterator

from hygiene.core.report import Report
from hygiene.files.paths import relative_name, working_root
from hygiene.output.text import level, printable


def path_in_repository(path: str) -> str:
    """GitHub places a result by its path from the root, wherever the tool ran."""
    return relative_name(os.path.abspath(path), working_root())


def _data(text: str) -> str:
    return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")


def render(reports: Iterable[Report]) -> Iterator[str]:
    for report in reports:
        for finding in report.findings:
            place = f"line={finding.line},col={finding.column},endColumn={finding.end_column}"
            file, title = _property(path_in_repository(report.path)), _property(f"hygiene ({finding.rule})")
            yield f"::{level(finding)} file={file},{place},title={title}::{_data(finding.message)}\n"
