"""Runs the pipeline's safe whitespace fixes on the files of a tree that is not checked out."""

from collections.abc import Container
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from hygiene.core.errors import MAX_FILE_BYTES, HygieneError
from hygiene.core.role import RoleKind
from hygiene.files.git.attributes import attributes_for
from hygiene.files.git.trees import CommitTree
from hygiene.files.listing import Listing
from hygiene.files.paths import locate
from hygiene.files.target import Target
from hygiene.files.tree import judged, judging
from hygiene.lint.job import Job
from hygiene.lint.mode import Mode
from hygiene.lint.run import Run
from hygiene.rules.registry import RULES
from hygiene.rules.rule import TextRule
from hygiene.settings.model import Settings
from hygiene.settings.policy import Policy

SAFE_RULES = frozenset(
    name for name, rule in RULES.items() if isinstance(rule, TextRule) and rule.fix == "safe"
)


class Treatment(NamedTuple):
    """All that decides a file's fix, besides its bytes."""

    rules: tuple[str, ...] = ()
    """Empty for a file that is skipped."""
    language: str = ""
    role: RoleKind | None = None
    policy: Policy | None = None


class Fixer:
    """Of the rules that the tree's settings select, it runs those that it is asked for."""

    def __init__(self, tree: CommitTree) -> None:
        self.tree = tree
        self._listing = Listing()
        self._listing.staged = True  # the texts are as git stores them
        self._runs: dict[frozenset[str], Run] = {}

    def judging(self) -> AbstractContextManager[None]:
        """Around many calls, this saves reading the attributes for each."""
        return nullcontext() if judged() is self.tree else judging(self.tree)

    def settings(self) -> Settings:
        """Those at the root. Raises if they are broken."""
        with self.judging():
            return self._run(SAFE_RULES).linters.tree.nearest(self.tree.root)

    def fixed(
        self, name: str, data: bytes, rules: frozenset[str] = SAFE_RULES, lines: Container[int] | None = None
    ) -> bytes:
        with self.judging():
            target = self._target(name)
            if _is_opaque(target, data):
                return data
            target.lines = lines
            report = self._run(rules).lint(target, data)
        if report and report.error:
            raise HygieneError(report.error)
        return report.change[1] if report and report.change else data

    def treatment(self, name: str, data: bytes) -> Treatment:
        with self.judging():
            target, linters = self._target(name), self._run(SAFE_RULES).linters
            scope = linters.tree.scope(target.folder.config_folder)
            if scope.error or scope.excludes(target.location) or _is_opaque(target, data):
                return Treatment()
            linter = linters.of(scope.settings)
            source = linter.source_of(target, data)
            if source.skip:
                return Treatment()
            names = tuple(rule.name for rule in linter.rules_for(source))
            return Treatment(names, source.language.name, source.role.kind, source.policy)

    def _target(self, name: str) -> Target:
        return self._listing.target(locate(self.tree.root, name))

    def _run(self, rules: frozenset[str]) -> Run:
        if rules not in self._runs:
            self._runs[rules] = Run(Job(Mode.PREPARE, among=rules, uses_baseline=False), self._listing)
        return self._runs[rules]


def _is_opaque(target: Target, data: bytes) -> bool:
    """What a filter has stored need not be the text of the file."""
    is_filtered = attributes_for(target.location, target.root).get("filter", "unset") != "unset"
    return is_filtered or len(data) > MAX_FILE_BYTES
