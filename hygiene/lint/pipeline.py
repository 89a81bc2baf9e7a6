"""Takes one file from its name to its report. Every command and both adapters come through here."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from hygiene.core.errors import TOO_LARGE, HygieneError
from hygiene.core.finding import Finding
from hygiene.core.report import Report
from hygiene.files.editorconfig import has_sections
from hygiene.files.entries import Entries
from hygiene.files.git.index import UNMERGED
from hygiene.files.reading import Skip, is_oversized_text, read_file
from hygiene.files.target import Folder, Target
from hygiene.files.tree import judged
from hygiene.files.writing import replace_file
from hygiene.languages.regions import Kind
from hygiene.languages.source import Screen, Source
from hygiene.lint import engine
from hygiene.lint.file_source import FileSource
from hygiene.lint.job import Job
from hygiene.lint.locating import Severity, locate, locate_with_edits
from hygiene.lint.mode import Mode
from hygiene.rules.registry import GROUPS
from hygiene.rules.rule import Reach, Rule
from hygiene.rules.screens import NEED_EDITORCONFIG
from hygiene.settings.model import BASELINE_NAME, Settings
from hygiene.settings.policy import policy_for

if TYPE_CHECKING:
    from hygiene.lint.baseline.file import Baseline
    from hygiene.lint.baseline.sieve import Sieve


class Linter:
    """For the files that one settings file governs."""

    def __init__(
        self,
        settings: Settings,
        rules: Sequence[Rule],
        job: Job,
        entries: Entries | None = None,
        baseline: "Baseline | None" = None,
    ) -> None:
        self.settings, self.rules, self.mode = settings, rules, job.mode
        self._job, self._entries, self._baseline = job, entries, baseline
        self._severity = Severity(settings.warn, job.strict or settings.strict)
        self._locate = locate_with_edits if job.keeps_edits else locate
        self._limited = {name for name, _ in settings.rule_files}
        self._screens: dict[str, list[Screen]] = {}

    def lint_file(self, target: Target, on_read: Callable[[bytes], None] | None = None) -> Report | None:
        """None for a file that no screen finds anything in."""
        try:
            data, status = read_file(target.location)
        except Skip as reason:
            return self.lint_data(target, b"", unread=str(reason))
        except (OSError, HygieneError):
            # Nobody needs a file that is marked as binary to be readable.
            if reason_to_skip := policy_for(target, self.settings).binary:
                return self.lint_data(target, b"", unread=reason_to_skip)
            raise
        if on_read:
            on_read(data)
        report = self.lint_data(target, data)
        if report and report.change and self.mode is Mode.FIX:
            replace_file(target.location, *report.change, status)
            return report._replace(change=None)
        return report

    def lint_unmerged(self, target: Target) -> Report:
        """Half of such a file is another version, so most rules would misread it, and none may fix it."""
        rules = [rule for rule in self.rules if rule.sees_unmerged]
        checker = Linter(self.settings, rules, self._job._replace(mode=Mode.CHECK))
        target.unmerged = True
        report = checker.lint_file(target) if rules else None
        if not report or not report.findings:
            report = Report(target.path, skipped=UNMERGED)
        sieve = self._sieve(target)
        return report._replace(baseline=sieve.outcome((), is_recording=False) if sieve else None)

    def lint_left_out(self, target: Target) -> Report | None:
        """A change outside a sparse checkout must pass the gate too, though there is no file to fix."""
        data = judged().read(target.location)
        if data is None:  # git stores it through a filter
            return self.lint_file(target)
        if is_oversized_text(data):
            raise HygieneError(TOO_LARGE)
        target.staged = True
        job = self._job._replace(mode=Mode.CHECK)
        report = Linter(self.settings, self.rules, job, self._entries, self._baseline).lint_data(target, data)
        if report is None:
            return None
        hint = " (outside the sparse checkout; `git sparse-checkout add` brings it in)"
        return report._replace(
            findings=[each._replace(fix=None, message=each.message + hint) for each in report.findings]
        )

    def lint_data(self, target: Target, data: bytes, unread: str | None = None) -> Report | None:
        source = self.source_of(target, data, unread)
        for screen in self._screens.get(target.folder.config_folder) or self._screens_in(target.folder):
            if screen(source):
                break
        else:
            if not unread:
                return None
        if target.base == BASELINE_NAME:
            return Report(target.path, skipped="the baseline")  # it quotes the lines at fault
        rules, sieve = self.rules_for(source), self._sieve(target)
        report = self._report(target.path, source, rules, self._sift(sieve))
        outcome = None
        if sieve:
            spoken_for = {rule.name for rule in self.rules if rule in rules or rule.name in source.policy.off}
            outcome = sieve.outcome(spoken_for, self.mode is Mode.RECORD)
        if source.skip and not report.findings and not report.fixed and not (outcome and outcome.recorded):
            is_role = not source.why_binary and source.skip == source.role.kind.value
            note = f"skipped: {source.skip} ({source.role.sign})" if is_role else f"skipped: {source.skip}"
            report = Report(target.path, skipped=source.skip, notes=[note])
        else:
            notes = [*report.notes, *self._notes_on(source, report)]
            report = report._replace(notes=notes, is_unknown_format=source.language.name == "unknown")
        return report._replace(
            warnings=[*source.policy.warnings, *(f"{target.path}: {each}" for each in report.warnings)],
            is_repeatable=not source.has_asked_git and (not sieve or sieve.is_repeatable),
            baseline=outcome,
        )

    def source_of(self, target: Target, data: bytes, unread: str | None = None) -> FileSource:
        return FileSource(target, data, unread, self.settings, self._entries)

    def _sieve(self, target: Target) -> "Sieve | None":
        if self._baseline is None:
            return None
        from hygiene.lint.baseline.sieve import Sieve

        return Sieve(self._baseline, target, {rule.name for rule in self.rules if rule.once_a_file})

    def _sift(self, sieve: "Sieve | None") -> engine.Sift | None:
        check_only, hides_warnings = self.settings.check_only, self._job.hides_warnings

        def sift(source: Source, findings: Sequence[Finding]) -> Iterable[Finding]:
            for finding in sieve.new_among(source, findings) if sieve else findings:
                if not hides_warnings or self._severity.fails(finding):
                    yield finding._replace(safe=False) if finding.rule in check_only else finding

        return sift if sieve or check_only or hides_warnings else None

    def _screens_in(self, folder: Folder) -> list[Screen]:
        screens = list(dict.fromkeys(rule.screen for rule in self.rules))
        if not has_sections(folder.config_folder, folder.root):
            screens = [screen for screen in screens if screen not in NEED_EDITORCONFIG]
        self._screens[folder.config_folder] = screens
        return screens

    def rules_for(self, source: FileSource) -> list[Rule]:
        if source.unread or 0 in source.data:
            needed = Reach.EVERY_PATH
        else:
            needed = Reach.ALL_TEXT if source.skip else Reach.OUR_TEXT
        off = source.policy.off
        return [rule for rule in self.rules if rule.reach >= needed and rule.name not in off]

    def _report(self, path: str, source: Source, rules: Sequence[Rule], sift: engine.Sift | None) -> Report:
        unsafe, excerpts = self._job.unsafe, self._job.excerpts
        if self.mode in (Mode.CHECK, Mode.RECORD):
            found = engine.find(source, rules, sift)
            findings = (
                self._locate(source, found, excerpts, self._severity) if self.mode is Mode.CHECK else ()
            )
            return Report(
                path, findings, kept=_count_kept(source), notes=source.notes, warnings=source.warnings
            )
        fix = engine.fix_once if self.mode is Mode.PROPOSE_ONCE else engine.fix
        fixed = fix(source, rules, unsafe, sift)
        reported = fixed.source if self.mode in (Mode.FIX, Mode.PREPARE) else source
        left = engine.without_fixes(engine.find(reported, rules, sift), fixed.endless)
        findings = self._locate(reported, left, excerpts, self._severity)
        changed = fixed.source.data != source.data
        # sed answers with the whole file, even if it is the same.
        answers = changed or (self.mode is Mode.PROPOSE_ONCE and unsafe and bool(findings))
        return Report(
            path,
            findings,
            fixed=fixed.counts if changed else None,
            kept=_count_kept(reported),
            notes=reported.notes,
            warnings=reported.warnings,
            change=(source.data, fixed.source.data) if answers else None,
        )

    def _notes_on(self, source: FileSource, report: Report) -> list[str]:
        silenced: dict[str, list[str]] = {}
        for rule in self.rules:
            reason = source.policy.off.get(rule.name)
            # A rule's own file list would have it named for most files of the tree.
            if reason and rule.name not in self._limited and source.passes(rule.screen):
                silenced.setdefault(reason, []).append(rule.name)
        notes = [f"skipped {', '.join(_by_group(names))}: {reason}" for reason, names in silenced.items()]
        if report.findings and source.role.may_be_data:
            notes.append(f"possibly data ({source.role.sign})")
        return notes


def _by_group(names: list[str]) -> list[str]:
    """The regex rules share one screen, and are too many to list."""
    others = [name for name in names if name not in GROUPS["regex"]]
    return [*others, "regex"] if len(names) - len(others) == len(GROUPS["regex"]) else names


def _count_kept(source: Source) -> int:
    if "trailing-whitespace" not in source.findings:
        return 0
    return sum(kind is Kind.DATA and source.in_focus(start) for start, _, kind in source.trailing_blanks)
