"""Runs the planned rules beside the old checks, one file at a time."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from hygiene.files.listing import Listing
from hygiene.files.paths import relative_name
from hygiene.languages.detect import why_not_text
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

_EXCLUDED = "excluded in the settings"
_KEPT = "what it finds is data, or otherwise no fault"


class Outcome(NamedTuple):
    name: str
    """From the settings' folder."""
    newly: Sequence[str] = ()
    """The rules that report the file, where no old check did."""
    still: Sequence[str] = ()
    let_through: Sequence[tuple[str, str]] = ()
    """Each old check that would catch more in this file than its rules do, with the reason."""
    error: str | None = None


class Comparison:
    def __init__(
        self, settings: Settings, listing: Listing, rules: Collection[str], carried: Sequence[Carried]
    ) -> None:
        self._settings, self._listing = settings, listing
        self._run = Run(Job(Mode.CHECK, among=frozenset(rules)), listing)
        self._run.linters.tree.assume(settings)
        self._old = [
            (each, parse_files(Table(dict(each.old_files), ""), settings.folder))
            for each in carried
            if not set(each.rules).isdisjoint(rules)
        ]

    def of_edited(self, texts: Mapping[str, bytes]) -> dict[str, list[str]]:
        """The rules that report each of these planned files. Their old text is no guide to them."""
        reports = {path: self._run.lint(self._listing.target(path), data) for path, data in texts.items()}
        return {
            relative_name(path, self._settings.folder): sorted({finding.rule for finding in report.findings})
            for path, report in reports.items()
            if report
        }

    def of_tracked(self, location: str) -> Outcome:
        name, target = relative_name(location, self._settings.folder), self._listing.target(location)
        report = self._run.lint(target)
        if report and report.error:
            return Outcome(name, error=report.error)
        found = {finding.rule for finding in report.findings} if report else set()
        source = FileSource(target, text_at(location), None, self._settings, None)
        known: set[str] = set()
        let_through = []
        for old in (old for old, files in self._old if files.holds(name)):
            fails = bool(source.data and old.fails and old.fails(source.data))
            if fails or old.fails is None:
                known.update(old.rules)
            if source.data and found.isdisjoint(old.rules):
                reason = _EXCLUDED if self._settings.excludes(location) else _why_unchecked(source, old.rules)
                reason = reason or (_KEPT if fails else None)
                let_through += [(old.label, reason)] if reason else []
        return Outcome(name, sorted(found - known), sorted(found & known), let_through)


def _why_unchecked(source: FileSource, rules: Sequence[str]) -> str | None:
    heeds_roles = all(rule in RULES and RULES[rule].reach is Reach.OUR_TEXT for rule in rules)
    if heeds_roles and source.skip and not why_not_text(source.data):
        return f"skipped as {source.skip}"
    return next((source.policy.off[rule] for rule in rules if rule in source.policy.off), None)
