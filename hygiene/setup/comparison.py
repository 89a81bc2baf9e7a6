"""Runs the planned rules beside the old checks, one file at a time."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from hygiene.files.listing import Listing
from hygiene.files.paths import relative_name
from hygiene.files.target import Target
from hygiene.languages.detect import why_not_text
from hygiene.lint.baseline.file import rule_of
from hygiene.lint.file_source import FileSource
from hygiene.lint.job import Job
from hygiene.lint.mode import Mode
from hygiene.lint.run import Run
from hygiene.rules.registry import RULES
from hygiene.rules.rule import Reach
from hygiene.settings.file_lists import parse_files
from hygiene.settings.model import Settings
from hygiene.settings.table import Table
from hygiene.setup.carried import Carried
from hygiene.setup.document import text_at
from hygiene.setup.layout import HOOK_CONFIGS, LINTRUNNER_CONFIG

_EXCLUDED = "excluded in the settings"
_KEPT = "what it finds is data, or otherwise no fault"


class Outcome(NamedTuple):
    name: str
    """From the settings' folder."""
    newly: Mapping[str, int] = {}
    """The baseline's entries for the findings that are new to a runner."""
    fails_still: bool = False
    let_through: Sequence[tuple[str, str]] = ()
    """Each old check that would catch more in this file than its rules do, with the reason."""
    error: str | None = None


class Comparison:
    def __init__(
        self,
        settings: Settings,
        listing: Listing,
        rules: Collection[str],
        carried: Sequence[Carried],
        runners: Collection[str],
    ) -> None:
        """Each of the `runners` is to run all of the rules."""
        self._settings, self._runners = settings, runners
        self._checking, self._recording = (
            Run(Job(mode, among=frozenset(rules), hides_warnings=True), listing)
            for mode in (Mode.CHECK, Mode.RECORD)
        )
        for run in (self._checking, self._recording):
            run.linters.tree.assume(settings)
        self._old = [
            (each, parse_files(Table(dict(each.old_files), ""), settings.folder))
            for each in carried
            if not set(each.rules).isdisjoint(rules)
        ]

    def of_planned(self, target: Target, data: bytes) -> Outcome:
        """A rule's name may match its own pattern, in the settings or in an entry. That is nobody's fault."""
        outcome = self._found_in(target, data)
        if target.base in (LINTRUNNER_CONFIG, *HOOK_CONFIGS) or target.location == self._settings.path:
            return outcome
        return self._beside_old_checks(target, outcome)

    def of_unchanged(self, target: Target) -> Outcome:
        return self._beside_old_checks(target, self._found_in(target))

    def _found_in(self, target: Target, data: bytes | None = None) -> Outcome:
        """A warning fails nothing, so it needs no entry."""
        name, report = (
            relative_name(target.location, self._settings.folder),
            self._checking.lint(target, data),
        )
        if not report or not report.findings:
            return Outcome(name, error=report.error if report else None)
        failing = {finding.rule for finding in report.findings}
        record = self._recording.lint(target, data)
        entries = record.baseline.new if record and record.baseline else {}
        return Outcome(name, {key: count for key, count in entries.items() if rule_of(key) in failing})

    def _beside_old_checks(self, target: Target, outcome: Outcome) -> Outcome:
        checks = [old for old, files in self._old if files.holds(outcome.name)]
        if outcome.error or not checks:
            return outcome
        found = set(map(rule_of, outcome.newly))
        source = FileSource(target, text_at(target.location), None, self._settings, None)
        failed_in: dict[str, set[str]] = defaultdict(set)
        let_through = []
        for old in checks:
            model = old.fails_in(target) if old.fails_in else old.fails
            fails = bool(source.data and model and model(source.data))
            if fails or model is None:
                for rule in old.rules:
                    failed_in[rule].add(old.runner)
            if source.data and found.isdisjoint(old.rules):
                is_excluded = self._settings.excludes(target.location)
                reason = _EXCLUDED if is_excluded else _why_unchecked(source, old.rules)
                reason = reason or (_KEPT if fails else None)
                let_through += [(old.label, reason)] if reason else []
        # A hook that failed may be one that CI never ran, so lintrunner has to stay green, and the reverse.
        known = {rule for rule, runners in failed_in.items() if runners.issuperset(self._runners)}
        newly = {key: count for key, count in outcome.newly.items() if rule_of(key) not in known}
        return Outcome(outcome.name, newly, not found.isdisjoint(known), let_through)


def _why_unchecked(source: FileSource, rules: Sequence[str]) -> str | None:
    heeds_roles = all(rule in RULES and RULES[rule].reach is Reach.OUR_TEXT for rule in rules)
    if heeds_roles and source.skip and not why_not_text(source.data):
        return f"skipped as {source.skip}"
    return next((source.policy.off[rule] for rule in rules if rule in source.policy.off), None)
