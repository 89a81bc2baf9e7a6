"""Takes one file from its name to its report. Every command and both adapters come through here."""

from collections.abc import Sequence

from hygiene.core.errors import HygieneError
from hygiene.core.report import Report
from hygiene.files.editorconfig import has_sections
from hygiene.files.entries import Entries
from hygiene.files.git.index import UNMERGED
from hygiene.files.reading import Skip, read_file
from hygiene.files.target import Folder, Target
from hygiene.files.writing import replace_file
from hygiene.languages.regions import Kind
from hygiene.languages.source import Screen, Source
from hygiene.lint import engine
from hygiene.lint.file_source import FileSource
from hygiene.lint.locating import locate
from hygiene.lint.mode import Mode
from hygiene.rules.rule import Reach, Rule
from hygiene.rules.screens import NEED_EDITORCONFIG
from hygiene.settings.model import Settings
from hygiene.settings.policy import policy_for


class Linter:
    """For the files that one settings file governs."""

    def __init__(
        self,
        settings: Settings,
        rules: Sequence[Rule],
        mode: Mode,
        *,
        unsafe: bool = False,
        excerpts: bool = False,
        entries: Entries | None = None,
    ) -> None:
        self.settings, self.rules, self.mode = settings, rules, mode
        self.unsafe, self.excerpts, self._entries = unsafe, excerpts, entries
        self._screens: dict[str, list[Screen]] = {}

    def lint_file(self, target: Target) -> Report | None:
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
        report = self.lint_data(target, data)
        if report and report.change and self.mode is Mode.FIX:
            replace_file(target.location, *report.change, status)
            return report._replace(change=None)
        return report

    def lint_unmerged(self, target: Target) -> Report:
        """Half of such a file is another version, so most rules would misread it, and none may fix it."""
        rules = [rule for rule in self.rules if rule.sees_unmerged]
        checker = Linter(self.settings, rules, Mode.CHECK, excerpts=self.excerpts)
        target.unmerged = True
        report = checker.lint_file(target) if rules else None
        return report if report and report.findings else Report(target.path, skipped=UNMERGED)

    def lint_data(self, target: Target, data: bytes, unread: str | None = None) -> Report | None:
        source = FileSource(target, data, unread, self.settings, self._entries)
        for screen in self._screens.get(target.folder.config_folder) or self._screens_in(target.folder):
            if screen(source):
                break
        else:
            if not unread:
                return None
        report = self._report(target.path, source, self._rules_for(source))
        if source.skip and not report.findings and not report.fixed:
            is_role = not source.why_binary and source.skip == source.role.kind.value
            note = f"skipped: {source.skip} ({source.role.sign})" if is_role else f"skipped: {source.skip}"
            return Report(target.path, skipped=source.skip, notes=[note], warnings=source.policy.warnings)
        return report._replace(
            notes=[*report.notes, *self._notes_on(source, report)],
            warnings=source.policy.warnings,
            is_unknown_format=source.language.name == "unknown",
            is_repeatable=not source.has_asked_git,
        )

    def _screens_in(self, folder: Folder) -> list[Screen]:
        screens = list(dict.fromkeys(rule.screen for rule in self.rules))
        if not has_sections(folder.config_folder, folder.root):
            screens = [screen for screen in screens if screen not in NEED_EDITORCONFIG]
        self._screens[folder.config_folder] = screens
        return screens

    def _rules_for(self, source: FileSource) -> list[Rule]:
        if source.unread or 0 in source.data:
            needed = Reach.EVERY_PATH
        else:
            needed = Reach.ALL_TEXT if source.skip else Reach.OUR_TEXT
        off = source.policy.off
        return [rule for rule in self.rules if rule.reach >= needed and rule.name not in off]

    def _report(self, path: str, source: Source, rules: Sequence[Rule]) -> Report:
        if self.mode is Mode.CHECK:
            findings = locate(source, engine.find(source, rules), self.excerpts)
            return Report(path, findings, kept=_count_kept(source), notes=source.notes)
        fix = engine.fix_once if self.mode is Mode.PROPOSE_ONCE else engine.fix
        fixed = fix(source, rules, self.unsafe)
        reported = fixed.source if self.mode in (Mode.FIX, Mode.PREPARE) else source
        left = engine.without_fixes(engine.find(reported, rules), fixed.endless)
        findings = locate(reported, left, self.excerpts)
        changed = fixed.source.data != source.data
        # sed answers with the whole file, even if it is the same.
        answers = changed or (self.mode is Mode.PROPOSE_ONCE and self.unsafe and bool(findings))
        return Report(
            path,
            findings,
            fixed=fixed.counts if changed else None,
            kept=_count_kept(reported),
            notes=reported.notes,
            change=(source.data, fixed.source.data) if answers else None,
        )

    def _notes_on(self, source: FileSource, report: Report) -> list[str]:
        silenced: dict[str, list[str]] = {}
        for rule in self.rules:
            if reason := source.policy.off.get(rule.name):
                silenced.setdefault(reason, []).append(rule.name)
        notes = [f"skipped {', '.join(names)}: {reason}" for reason, names in silenced.items()]
        if report.findings and source.role.may_be_data:
            notes.append(f"possibly data ({source.role.sign})")
        return notes


def _count_kept(source: Source) -> int:
    if "trailing-whitespace" not in source.findings:
        return 0
    return sum(kind is Kind.DATA and source.in_focus(start) for start, _, kind in source.trailing_blanks)
