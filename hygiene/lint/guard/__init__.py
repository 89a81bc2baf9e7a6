"""`fix --guard`: keeps only the fixes with which the project's own tests still pass."""

from collections.abc import Callable, Collection, Sequence
from contextlib import closing, suppress

from hygiene.core.errors import HygieneError, describe_failure
from hygiene.core.report import Located, Report
from hygiene.files.reading import Skip, read_file
from hygiene.files.writing import current_bytes, replace_file
from hygiene.lint.guard.bisection import rejected
from hygiene.lint.guard.command import Command
from hygiene.lint.mode import Mode
from hygiene.lint.run import Run

_FAILURES_BEFORE_DOUBT = 16  # in a row; a command that has broken would otherwise blame each file in turn
_CHANGED = "it changed while the guard command ran {} its fix, and is left as it is now"


class Guard:
    def __init__(self, command: str, say: Callable[[str], None]) -> None:
        self._command, self._say = Command(command, say), say
        self._changes: dict[str, tuple[bytes, bytes]] = {}
        self._written: set[str] = set()
        self._kept: set[str] = set()
        """The fixes with which the command last passed."""
        self._errors: dict[str, str] = {}
        """The files that we no longer touch, and why."""
        self._failures_in_a_row = 0
        self.held_back: list[str] = []

    def require_a_pass(self) -> None:
        with self._command.stopping_in_order():
            passes = self._command.passes("before any fix")
        if not passes:
            self._command.show_output()
            raise HygieneError("the guard command fails before any fix, so nothing was edited")

    def fix(self, run: Run, jobs: int | None) -> list[Report]:
        """`run` prepares the fixes. Returns the reports on the files as they are left."""
        with closing(run.reports(jobs)) as prepared:
            reports = list(prepared)
        self._changes = {report.location: report.change for report in reports if report.change}
        with self._command.stopping_in_order():
            try:
                self._keep_what_passes()
            except BaseException:
                self._put_in_place(self._kept)
                with suppress(OSError):  # the terminal may be gone
                    for location, error in sorted(self._errors.items()):
                        self._say(f"error: {run.listing.target(location).path}: {error}")
                raise
        unfixed = Run(run.job._replace(mode=Mode.CHECK), run.listing)
        return [self._as_left(report, unfixed) for report in reports]

    def _keep_what_passes(self) -> None:
        suspects = rejected(list(self._changes), self._passes_with)
        # Any one run may have failed by chance.
        guilty = [each for each in suspects if each not in self._errors and not self._passes_with([each])]
        if self._failures_in_a_row:
            self._require_a_pass_with_the_kept()
        self.held_back = [each for each in guilty if each not in self._errors]

    def _passes_with(self, locations: Sequence[str]) -> bool:
        tried, errors_before = {*self._kept, *locations}, len(self._errors)
        if self._run(tried, f"with {len(tried):,} of {len(self._changes):,} files fixed"):
            self._kept = tried
            return True
        if len(self._errors) > errors_before or self._failures_in_a_row >= _FAILURES_BEFORE_DOUBT:
            self._require_a_pass_with_the_kept()
        return False

    def _require_a_pass_with_the_kept(self) -> None:
        state = "with the fixes that are kept"
        if not (self._run(self._kept, state) or self._run(self._kept, f"again {state}")):
            self._kept.clear()
            self._command.show_output()
            if self._errors:
                raise HygieneError("the guard command now fails, so all but the files above were put back")
            raise HygieneError("the guard command now fails on files that it passed, so no fix was kept")

    def _run(self, fixed: Collection[str], state: str) -> bool:
        self._put_in_place(fixed)
        try:
            passes = self._command.passes(state)
        finally:
            self._give_up_changed_files()
        self._failures_in_a_row = 0 if passes else self._failures_in_a_row + 1
        return passes

    def _put_in_place(self, fixed: Collection[str]) -> None:
        """Leaves these files fixed and the others as they were."""
        for location in sorted(self._written.symmetric_difference(fixed) - self._errors.keys()):
            self._command.wait_for_a_new_second()
            old, new = self._changes[location]
            current, wanted = (old, new) if location in fixed else (new, old)
            try:
                replace_file(location, current, wanted, read_file(location)[1])
                self._written ^= {location}
            except (OSError, HygieneError, Skip) as error:
                cause = str(error) if isinstance(error, Skip) else describe_failure(error)
                stuck = f"its fix could not be undone: {cause.removeprefix('not fixed: ')}"
                self._errors[location] = cause if location in fixed else stuck

    def _give_up_changed_files(self) -> None:
        """A file that the command or a person edits is theirs."""
        for location in self._changes.keys() - self._errors.keys():
            old, new = self._changes[location]
            is_fixed, current = location in self._written, None
            with suppress(OSError, HygieneError):
                current = current_bytes(location)
            if current != (new if is_fixed else old):
                self._errors[location] = _CHANGED.format("with" if is_fixed else "without")

    def _as_left(self, report: Report, unfixed: Run) -> Report:
        location, error = report.location, self._errors.get(report.location)
        if not report.change or (location in self._kept and not error):
            return report._replace(change=None)
        left = unfixed.lint(unfixed.listing.target(location)) or Report(report.path, location=location)
        if not error:
            return left._replace(findings=[_held_back(finding) for finding in left.findings])
        is_undone = left.error or any(
            each.fix and each.rule in (report.fixed or ()) for each in left.findings
        )
        has_fix = location in self._written and not is_undone
        return Report(report.path, fixed=report.fixed if has_fix else None, error=error, location=location)


def _held_back(finding: Located) -> Located:
    return finding._replace(fix=None, message=f"{finding.message} (held back)") if finding.fix else finding
