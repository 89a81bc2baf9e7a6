"""Takes one file from its name to its report."""

from collections.abc import Sequence
from enum import Enum, auto

from hygiene import engine
from hygiene.files.reading import read_file
from hygiene.files.target import Target
from hygiene.files.writing import replace_file
from hygiene.languages.detect import why_not_text
from hygiene.languages.regions import Kind
from hygiene.report import Report, locate
from hygiene.rules import Rule
from hygiene.settings import Settings
from hygiene.settings.policy import Policy, language_of, policy_for, skip_reason
from hygiene.source import Source


class Mode(Enum):
    CHECK = auto()
    PROPOSE = auto()  # report the file as it is, with what a fix would make of it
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
        self._screens = {rule.screen for rule in rules}

    def lint_file(self, target: Target) -> Report:
        if reason := skip_reason(target.attributes, self.settings):
            return Report(target.path, skipped=reason)
        data, status = read_file(target.location)
        report = self.lint_data(target, data)
        if self.mode is Mode.FIX and report.change:
            replace_file(target.location, *report.change, status)
            return report._replace(change=None)
        return report

    def lint_data(self, target: Target, data: bytes) -> Report:
        if reason := why_not_text(data):
            return Report(target.path, skipped=reason)
        policy = policy_for(target, self.settings)
        language = language_of(target.location, target.name, data, self.settings)
        rules = [rule for rule in self.rules if rule.name not in policy.off] if policy.off else self.rules
        if language.verbatim:
            rules = [rule for rule in rules if rule.reads_verbatim_files]
            if not rules:
                return Report(target.path, skipped=language.verbatim)
        style = policy.style._replace(explains=True) if self.verbose else policy.style
        source = reported = Source(data, target.name, language, style, target.lines)
        if source.has_cr and not source.cr_only and b"\n" not in data and not language.verbatim:
            return Report(target.path, skipped="lines end in a lone CR")
        if not any(map(source.passes, self._screens)):
            return Report(target.path, notes=self._notes_on(policy))
        fixed = None
        if self.mode is Mode.CHECK:
            findings = engine.find(source, rules)
        else:
            fixed = engine.fix(source, rules, self.unsafe)
            reported = fixed.source if self.mode is Mode.FIX else source
            findings = engine.find(reported, rules)
            if fixed.endless:
                findings = engine.without_fixes(findings, fixed.endless)
        changed = fixed is not None and fixed.source.data != data
        return Report(
            target.path,
            findings=list(locate(reported, findings, self.excerpts)) if findings else (),
            fixed=fixed.counts if fixed and changed else None,
            kept=_count_kept(reported),
            notes=[*reported.notes, *self._notes_on(policy)],
            change=(data, fixed.source.data) if fixed and changed else None,
        )

    def _notes_on(self, policy: Policy) -> list[str]:
        if not policy.off:
            return []
        silenced: dict[str, list[str]] = {}
        for rule in self.rules:
            if rule.name in policy.off:
                silenced.setdefault(policy.off[rule.name], []).append(rule.name)
        return [f"skipped {', '.join(names)}: {reason}" for reason, names in silenced.items()]


def _count_kept(source: Source) -> int:
    if "trailing-whitespace" not in source.findings:
        return 0
    return sum(kind is Kind.DATA and source.in_focus(start) for start, _, kind in source.trailing_blanks)
