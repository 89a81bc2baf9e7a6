"""`fix --guard`: keeps only the fixes with which the project's own tests still pass."""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import closing

from hygiene.core.errors import HygieneError, describe_failure
from hygiene.core.report import Located, Report
from hygiene.files.reading import Skip, read_file
from hygiene.files.writing import current_bytes, replace_file
from hygiene.lint.guard.bisection import rejected
from hygiene.lint.mode import Mode
from hygiene.lint.run import Run

_SHOWN_BYTES = 2000


class Guard:
    def __init__(self, command: str, say: Callable[[str], None]) -> None:
        self._command, self._say = command, say
        self._changes: dict[str, tuple[bytes, bytes]] = {}
        self._written: set[str] = set()
        self._kept: set[str] = set()
        """The fixes with which the command last passed."""
        self._errors: dict[str, str] = {}
        self._runs = 0
        self._output = b""
        self._last_passed = False
        self.held_back: list[str] = []

    def require_a_pass(self) -> None:
        if not self._run("before any fix"):
            self._fail("the guard command fails before any fix, so nothing was edited")

    def fix(self, run: Run, jobs: int | None) -> list[Report]:
        """`run` prepares the fixes. Returns the reports on the files as they are left."""
        with closing(run.reports(jobs)) as prepared:
            reports = list(prepared)
        self._changes = {report.location: report.change for report in reports if report.change}
        try:
            self.held_back = rejected(list(self._changes), self._passes_with)
            self._put_in_place(self._kept)
            if not self._last_passed and not self._run("with the fixes that are kept"):
                self._kept.clear()
                self._fail("the guard command now fails on files that it passed, so no fix was kept")
        finally:
            self._put_in_place(self._kept)
        unfixed = Run(run.job._replace(mode=Mode.CHECK), run.listing)
        return [self._as_left(report, unfixed) for report in reports]

    def _passes_with(self, locations: Sequence[str]) -> bool:
        tried = {*self._kept, *locations}
        self._put_in_place(tried)
        if passes := self._run(f"with {len(tried):,} of {len(self._changes):,} files fixed"):
            self._kept = tried
        return passes

    def _put_in_place(self, fixed: Collection[str]) -> None:
        """Leaves these files fixed and the others as they were. A file that someone else edits is theirs."""
        for location in sorted(self._written.symmetric_difference(fixed) - self._errors.keys()):
            old, new = self._changes[location]
            current, wanted = (old, new) if location in fixed else (new, old)
            self._written.add(location)  # first, so that an interrupted write is undone too
            try:
                replace_file(location, current, wanted, read_file(location)[1])
            except (OSError, HygieneError, Skip) as error:
                self._errors[location] = str(error) if isinstance(error, Skip) else describe_failure(error)
            if location not in fixed:
                self._written.remove(location)

    def _run(self, state: str) -> bool:
        self._runs += 1
        self._say(f"guard: run {self._runs}, {state} ...")
        start = time.monotonic()
        # A file, as a pipe would make us wait for any daemon that the command leaves.
        with tempfile.TemporaryFile() as output:
            status = subprocess.call(
                self._command, shell=True, stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.STDOUT
            )
            output.seek(max(output.seek(0, os.SEEK_END) - _SHOWN_BYTES, 0))
            self._output = output.read()
        outcome = f"failed with status {status}" if status else "passed"
        self._say(f"guard: run {self._runs} {outcome} in {time.monotonic() - start:.1f} s")
        self._last_passed = not status
        return self._last_passed

    def _fail(self, problem: str) -> None:
        for line in self._output.decode(errors="replace").splitlines():
            self._say(f"  | {line}")
        raise HygieneError(problem)

    def _as_left(self, report: Report, unfixed: Run) -> Report:
        if report.location in self._errors:
            return Report(report.path, error=self._errors[report.location], location=report.location)
        if (
            report.change
            and report.location in self._kept
            and current_bytes(report.location) != report.change[1]
        ):
            return Report(
                report.path, error="it changed while the guard command ran", location=report.location
            )
        if report.change and report.location not in self._kept:
            held = unfixed.lint(unfixed.listing.target(report.location)) or Report(report.path)
            return held._replace(findings=[_held_back(finding) for finding in held.findings])
        return report._replace(change=None)


def _held_back(finding: Located) -> Located:
    return finding._replace(fix=None, message=f"{finding.message} (held back)") if finding.fix else finding
