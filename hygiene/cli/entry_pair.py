"""Lets two lintrunner entries share the rules: a formatter with `--only`, and the rest with `--leave`.

lintrunner runs both at once, and of two patches for one file it keeps the later. So the second entry's
patch holds the fixes of both, and it lets the formatter's patch land first.
"""

import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from hygiene.core.report import Report
from hygiene.rules.listed import rule_names

# The formatter has less to do than we have, so it is done by then, unless this run applies no patches.
_PATIENCE_SECONDS = 2.0
_POLL_SECONDS = 0.02


def share_of(reports: Iterable[Report], leave: Sequence[str]) -> Iterator[Report]:
    """The reports without the findings that the formatter gives."""
    left = rule_names(leave)
    if not left:
        yield from reports
        return
    contested: dict[Path, bytes] = {}
    for report in reports:
        fixing = {finding.rule for finding in report.findings if finding.fix == "safe"}
        if report.change and fixing & left and fixing - left:
            contested[Path(report.location)] = report.change[0]
        yield report._replace(findings=[each for each in report.findings if each.rule not in left])
    deadline = time.monotonic() + _PATIENCE_SECONDS
    for path, original in contested.items():
        # lintrunner empties a file before it writes the patch.
        while time.monotonic() < deadline and path.read_bytes() in (original, b""):
            time.sleep(_POLL_SECONDS)
