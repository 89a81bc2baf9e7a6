"""The messages of one `grep_linter.py` entry."""

from collections.abc import Iterator

from hygiene.core.report import Report
from hygiene.output.lintrunner import can_travel, message
from hygiene.settings.grep_flags import GrepOptions

MAX_MESSAGES = 100


def messages(report: Report, path: str, entry: GrepOptions) -> Iterator[str]:
    code, title, description = entry.linter_name, entry.error_name, entry.error_description
    if report.error:
        yield message(code, "file-access-error", f"{report.path}: {report.error}", path)
    if report.findings and entry.replace_pattern:
        if not report.change or can_travel(report.change):
            yield message(code, title, description, path, report.findings[0], report.change)
            return
        description += "\nlintrunner cannot patch a file that is not UTF-8: edit it, or use `hygiene fix`."
    for finding in report.findings[:MAX_MESSAGES]:
        yield message(code, title, description, path, finding)
    if len(report.findings) > MAX_MESSAGES:
        text = f"File has {len(report.findings)} matches, only showing first {MAX_MESSAGES}"
        yield message(code, "too-many-matches", text, path, report.findings[MAX_MESSAGES])
