"""GitLab's Code Quality report."""

from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import sha256

from hygiene.core.report import Report
from hygiene.output.formats.github import path_in_repository
from hygiene.output.formats.json import array
from hygiene.output.text import valid_unicode


def render(reports: Iterable[Report]) -> Iterator[str]:
    return array(issue for report in reports if report.findings for issue in _issues(report))


def _issues(report: Report) -> Iterator[object]:
    path = valid_unicode(path_in_repository(report.path))
    seen: Counter[str] = Counter()
    for finding in report.findings:
        # GitLab tells new findings from old ones by this, so it must not change when lines move.
        seen[finding.rule] += 1
        identity = f"{path}\0{finding.rule}\0{seen[finding.rule]}"
        yield {
            "description": valid_unicode(finding.message),
            "check_name": finding.rule,
            "fingerprint": sha256(identity.encode()).hexdigest(),
            "severity": "minor" if finding.is_warning else "major",
            "location": {"path": path, "lines": {"begin": finding.line}},
        }
