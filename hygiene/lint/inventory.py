"""What a run would do with each file, clean ones too: its language, its role and the rules that read it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hygiene.core.errors import HygieneError, describe_failure
from hygiene.files.discover import Request, discover
from hygiene.files.git.index import UNMERGED
from hygiene.files.listing import Listing
from hygiene.files.reading import Skip, read_file
from hygiene.files.target import Target
from hygiene.lint.file_source import FileSource
from hygiene.lint.job import Job, Linters
from hygiene.lint.mode import Mode
from hygiene.lint.pipeline import Linter
from hygiene.rules.registry import WHITESPACE_RULES
from hygiene.rules.rule import Rule
from hygiene.rules.selection import Selection
from hygiene.settings.model import BASELINE_NAME
from hygiene.settings.policy import policy_for

SKIPPED = "skipped"
"""The role of a file that is left alone for another reason than a role, such as a binary."""


class Item(NamedTuple):
    path: str
    """From the working directory."""
    language: str
    role: str
    reason: str
    rules: tuple[str, ...] = ()
    failed: bool = False
    """The file or its settings could not be read, and `reason` says why."""

    @property
    def is_skipped(self) -> bool:
        return WHITESPACE_RULES.isdisjoint(self.rules)


def list_files(paths: tuple[str, ...] = (), selection: Selection = Selection()) -> Iterator[Item]:  # noqa: B008
    """Every tracked file, or those of `paths`. `exclude` counts for named files too, as it does in a gate."""
    listing = discover(Request(paths, everything=not paths, force_exclude=True))
    linters = Linters(Job(Mode.CHECK, selection, uses_baseline=False), listing)
    linters.check_before_starting()
    return describe_files(listing, linters)


def describe_files(listing: Listing, linters: Linters) -> Iterator[Item]:
    """`linters.tree.assume` makes this answer for settings that are not written yet."""
    for target in listing:
        try:
            yield _describe(target, listing, linters)
        except (OSError, HygieneError) as error:
            yield Item(target.path, "unknown", SKIPPED, describe_failure(error), failed=True)


def _describe(target: Target, listing: Listing, linters: Linters) -> Item:
    scope = linters.tree.scope(target.folder.config_folder)
    is_excluded = scope.excludes(target.location)
    if error := listing.errors.get(target.location) or (None if is_excluded else scope.error):
        raise HygieneError(error)
    skip = target.folder.skip or listing.skips.get(target.location)
    is_unseen = is_excluded or target.base == BASELINE_NAME
    if is_unseen:
        skip = "excluded in the settings" if is_excluded else "the baseline"
    linter = linters.of(scope.settings)
    source = _read(target, linter, None if skip == UNMERGED else skip)
    rules = [] if is_unseen else linter.rules_for(source)
    if skip == UNMERGED:
        rules = [rule for rule in rules if rule.sees_unmerged]
    names = tuple(rule.name for rule in rules)
    language = "data" if source.why_binary and not source.unread else source.language.name
    if reason := skip or source.why_binary:
        return Item(target.path, language, SKIPPED, reason, names)
    if source.skip and not source.role.is_skipped:
        return Item(target.path, language, SKIPPED, source.skip, names)
    return Item(target.path, language, source.role.kind.value, _reason(source, linter.rules), names)


def _read(target: Target, linter: Linter, unread: str | None) -> FileSource:
    data = b""
    try:
        if not unread:
            data, _ = read_file(target.location)
    except Skip as reason:
        unread = str(reason)
    except (OSError, HygieneError):
        if not (unread := policy_for(target, linter.settings).binary):
            raise
    return linter.source_of(target, data, unread)


def _reason(source: FileSource, selected: Sequence[Rule]) -> str:
    """The sign behind the role, then each setting that turns a rule off for this file."""
    off = source.policy.off
    settings = dict.fromkeys(off[rule.name] for rule in selected if rule.name in off)
    return "; ".join([source.role.sign or "no sign of another role", *settings])
