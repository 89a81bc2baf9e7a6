"""An editor's text, judged as the command line would judge that file."""

import os
from collections.abc import Sequence

from hygiene.core.errors import HygieneError
from hygiene.core.report import Located, Report
from hygiene.files.discover import stdin_listing
from hygiene.files.git.index import UNMERGED
from hygiene.files.memos import repository_memo, tree_memo
from hygiene.files.paths import folders_above
from hygiene.lint.job import Job
from hygiene.lint.mode import Mode
from hygiene.lint.run import Run
from hygiene.rules.rule import Rule
from hygiene.rules.selection import Selection

_SELECTION = Selection(ignore=("charset",))  # an editor's text has no encoding yet


class Document:
    """Good for one request. It starts from nothing, so no change to the files around it is missed."""

    def __init__(self, path: str, text: str, workspace_folders: Sequence[str]) -> None:
        tree_memo.forget()
        repository_memo.forget()
        above = [folder for folder in folders_above(path) if os.path.isdir(folder)]
        os.chdir(next((folder for folder in above if folder in workspace_folders), above[0]))
        self._listing = stdin_listing(path, force_exclude=True)
        (self._target,) = self._listing
        self._job = Job(Mode.CHECK, _SELECTION, keeps_edits=True)
        if "<<<<<<<" in text and self._is_unmerged():
            self._job, self._target.unmerged = self._job._replace(among=["conflict-marker"]), True
        self._checking = Run(self._job, self._listing)
        self._linter = self._checking.linters.of(self._checking.linters.settings_of(self._target.location))
        self.source = self._linter.source_of(self._target, text.encode(errors="surrogatepass"))
        self.codec = self.source.codec or "utf-8"
        if self.codec != "utf-8":
            try:
                self.source = self._linter.source_of(self._target, text.encode(self.codec))
            except UnicodeEncodeError:
                raise HygieneError(f"its text does not fit its declared encoding, {self.codec}") from None
        self.data = self.source.data
        self.warnings: list[str] = []

    def findings(self, data: bytes | None = None) -> Sequence[Located]:
        """Of the editor's text, or of what an edit would make of it."""
        return self._report(self._checking, self.data if data is None else data).findings

    def fixed(self) -> bytes:
        change = self._report(Run(self._job._replace(mode=Mode.PREPARE), self._listing), self.data).change
        return change[1] if change else self.data

    def rule(self, name: str) -> Rule:
        return next(rule for rule in self._linter.rules if rule.name == name)

    def _report(self, run: Run, data: bytes) -> Report:
        report = run.lint(self._target, data) or Report("")
        if report.error:
            raise HygieneError(report.error)
        self.warnings += report.warnings
        return report

    def _is_unmerged(self) -> bool:
        self._listing.index(self._target.root, [self._target.name])
        return self._listing.skips.get(self._target.location) == UNMERGED
