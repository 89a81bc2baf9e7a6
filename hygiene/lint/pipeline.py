"""Takes one file from its name to its report. Every command and both adapters come through here."""

from collections.abc import Sequence
from enum import Enum, auto

from hygiene.core.report import Report
from hygiene.files.entries import entry_of
from hygiene.files.reading import Skip, read_file
from hygiene.files.target import Target
from hygiene.files.writing import replace_file
from hygiene.languages.detect import why_not_text
from hygiene.languages.regions import Kind
from hygiene.languages.source import Source
from hygiene.lint import engine
from hygiene.lint.locating import locate
from hygiene.rules.rule import Reach, Rule
from hygiene.settings.identity import identify
from hygiene.settings.model import Settings
from hygiene.settings.policy import Policy, policy_for


class Mode(Enum):
    CHECK = auto()
    PROPOSE = auto()  # report the file as it is, with what a fix would make of it
    PROPOSE_ONCE = auto()  # the same with one pass of fixes, as sed makes
    FIX = auto()  # report what is left after the fix


class Linter:
    def __init__(
        self,
        settings: Settings,
        rules: Sequence[Rule],
        mode: Mode,
        *,
        unsafe: bool = False,
        excerpts: bool = False,
        verbose: bool = False,
    ) -> None:
        self.settings, self.rules, self.mode = settings, rules, mode
        self.unsafe, self.excerpts, self.verbose = unsafe, excerpts, verbose
        self._sees_every_path = any(rule.reach is Reach.EVERY_PATH for rule in rules)

    def lint_file(self, target: Target) -> Report:
        if target.skip:
            return self.lint_data(target, b"", unread=target.skip)
        try:
            data, status = read_file(target.location)
        except Skip as reason:
            return self.lint_data(target, b"", unread=str(reason))
        report = self.lint_data(target, data)
        if self.mode is Mode.FIX and report.change:
            replace_file(target.location, *report.change, status)
            return report._replace(change=None)
        return report

    def lint_data(self, target: Target, data: bytes, unread: str | None = None) -> Report:
        policy = policy_for(target, self.settings)
        language, role = identify(target.location, target.name, data, self.settings, policy.role)
        style = policy.style._replace(explains=self.verbose)
        if binary := unread or why_not_text(data) or policy.binary:
            style = style._replace(is_binary=True, whitespace_is_data=True)
        source = Source(data, target.name, language, style, target.lines, role)
        if self._sees_every_path:
            source.entry = entry_of(target)
        skip = binary or language.verbatim or (role.kind.value if role.is_skipped else None)
        if source.has_cr and not source.cr_only and b"\n" not in data:
            skip = skip or "lines end in a lone CR"
        needed = Reach.EVERY_PATH if unread or 0 in data else Reach.ALL_TEXT if skip else Reach.OUR_TEXT
        rules = [rule for rule in self.rules if rule.reach >= needed and rule.name not in policy.off]
        report = self._report(target.path, source, rules)
        notes = [*report.notes, *self._notes_on(policy)]
        if skip and not report.findings and not report.fixed:
            sign = f" ({role.sign})" if skip == role.kind.value else ""
            return Report(
                target.path, skipped=skip, notes=[f"skipped: {skip}{sign}"], warnings=policy.warnings
            )
        if role.may_be_data and report.findings:
            notes.append(f"possibly data ({role.sign})")
        return report._replace(notes=notes, warnings=policy.warnings)

    def _report(self, path: str, source: Source, rules: Sequence[Rule]) -> Report:
        if not any(source.passes(rule.screen) for rule in rules):
            return Report(path)
        if self.mode is Mode.CHECK:
            findings = engine.find(source, rules)
            located = list(locate(source, findings, self.excerpts))
            return Report(path, located, kept=_count_kept(source), notes=source.notes)
        fix = engine.fix_once if self.mode is Mode.PROPOSE_ONCE else engine.fix
        fixed = fix(source, rules, self.unsafe)
        reported = fixed.source if self.mode is Mode.FIX else source
        findings = engine.without_fixes(engine.find(reported, rules), fixed.endless)
        changed = fixed.source.data != source.data
        # sed answers with the whole file, even if it is the same.
        answers = changed or (self.mode is Mode.PROPOSE_ONCE and self.unsafe and bool(findings))
        return Report(
            path,
            findings=list(locate(reported, findings, self.excerpts)),
            fixed=fixed.counts if changed else None,
            kept=_count_kept(reported),
            notes=reported.notes,
            change=(source.data, fixed.source.data) if answers else None,
        )

    def _notes_on(self, policy: Policy) -> list[str]:
        silenced: dict[str, list[str]] = {}
        for rule in self.rules:
            if rule.name in policy.off:
                silenced.setdefault(policy.off[rule.name], []).append(rule.name)
        return [f"skipped {', '.join(names)}: {reason}" for reason, names in silenced.items()]


def _count_kept(source: Source) -> int:
    if "trailing-whitespace" not in source.findings:
        return 0
    return sum(kind is Kind.DATA and source.in_focus(start) for start, _, kind in source.trailing_blanks)
