"""Asks git where a file and its lines come from, in the two cases that the baseline alone leaves open."""

import os
from collections import Counter
from collections.abc import Iterator

from hygiene.core.alignment import same_lines
from hygiene.files import git
from hygiene.files.git import revisions
from hygiene.files.memos import repository_memo
from hygiene.files.paths import locate, relative_name
from hygiene.files.target import Target
from hygiene.lint.baseline.file import Baseline, Entries, quotes_words

# Less alike than git's default, as only the same rule on the same text can profit from a mistake.
_PERCENT_ALIKE = 30
_RENAMES = (f"--find-renames={_PERCENT_ALIKE}%", "--name-status", "-z", "--diff-filter=AR")
_MAX_RENAMES = 20

_known_renames: dict[str, dict[str, str]] = repository_memo.table()
"""By repository, from a new name to the old. One commit often renames a whole folder."""


def former_name(baseline: Baseline, target: Target, text: bytes, found: Entries) -> str | None:
    """The name under which the baseline has a file that has been renamed since."""
    orphans = {
        name: entries for name, entries in baseline.orphans.items() if not entries.keys().isdisjoint(found)
    }
    if not orphans:
        return None
    root = target.repository
    if not git.can_ask(root) or not revisions.resolve(root, "HEAD"):
        return _most_alike(orphans, target, found)
    name = target.name
    for step in range(_MAX_RENAMES):
        older = _uncommitted(root, target.staged).get(name) if step == 0 else None
        older = _renamed_from(root, name) if older is None else older
        if older is None and step == 0 and git.untracked(root, name):
            ranked = sorted(
                orphans, key=lambda old: _likeness(old, orphans[old], target, found), reverse=True
            )
            return next((old for old in ranked if _was_alike(root, locate(baseline.folder, old), text)), None)
        if older is None:
            return _most_alike(orphans, target, found)
        if not older:
            break
        name = older
        if (recorded := relative_name(locate(root, name), baseline.folder)) in orphans:
            return recorded
    return None


def lines_added_since(baseline: Baseline, target: Target, name: str, text: bytes) -> Iterator[set[int]]:
    """The lines that HEAD does not have, and then those that the baseline's own commit did not have."""
    root = target.repository
    if not git.can_ask(root) or not revisions.resolve(root, "HEAD"):
        return
    names = dict.fromkeys((target.name, relative_name(locate(baseline.folder, name), root)))
    lines = [line.removesuffix(b"\r") for line in text.split(b"\n")]
    for commit in _commits_to_compare_with(root, relative_name(baseline.path, root)):
        texts = (
            git.run_git(root, "cat-file", "blob", f"{commit}:{each}", allowed=(0, 128)) for each in names
        )
        if old := next(filter(None, texts), None):
            kept = same_lines([line.removesuffix(b"\r") for line in old.split(b"\n")], lines).values()
            yield {index + 1 for index in set(range(len(lines))).difference(kept)}


def _commits_to_compare_with(root: str, baseline_name: str) -> Iterator[str]:
    yield "HEAD"
    yield from _last_commits(root, baseline_name)


@repository_memo
def _last_commits(root: str, name: str) -> list[str]:
    """The one that last wrote the file, which may only have pruned it, and then the one before."""
    return git.run_git(root, "rev-list", "-2", "HEAD", "--", name).decode().split()


def _was_alike(root: str, old_location: str, text: bytes) -> bool:
    """Whether git will see a rename, once the new file is added."""
    before, after = _lines_at_head(root, relative_name(old_location, root)), Counter(text.splitlines())
    return 100 * (before & after).total() >= _PERCENT_ALIKE * max(before.total(), after.total())


@repository_memo
def _lines_at_head(root: str, name: str) -> Counter[bytes]:
    return Counter(git.run_git(root, "cat-file", "blob", f"HEAD:{name}", allowed=(0, 128)).splitlines())


def _most_alike(orphans: dict[str, Entries], target: Target, found: Entries) -> str | None:
    """For a file of which git knows no history, as in a shallow clone."""
    likeness, best = max((_likeness(name, each, target, found), name) for name, each in orphans.items())
    return best if likeness >= (False, False, 0.5) else None


def _likeness(name: str, entries: Entries, target: Target, found: Entries) -> tuple[bool, bool, float]:
    # Any two files can share a line of blanks, or a finding about the whole file.
    telling = Counter({key: count for key, count in entries.items() if quotes_words(key)})
    share = (telling & found).total() / (telling.total() or 1)
    return os.path.basename(name) == target.base, entries == found, share


def _renamed_from(root: str, name: str) -> str | None:
    """Empty for a file that was new in its commit. None if it is untracked, or as old as this clone."""
    known = _known_renames.setdefault(root, {})
    if name not in known:
        options = (
            "-1",
            "--format=%H %P",
            "--diff-filter=A",
            "--no-renames",
            "--no-follow",
            "--no-show-signature",
        )
        commits = git.run_git(root, "log", *options, "--no-patch", "HEAD", "--", name).decode().split()
        if len(commits) > 1:
            for new, old in _origins(root, commits[1], commits[0]).items():
                known.setdefault(new, old)
    return known.get(name)


@repository_memo
def _uncommitted(root: str, is_staged: bool) -> dict[str, str]:
    return _origins(root, "--cached", "HEAD") if is_staged else _origins(root, "HEAD")


def _origins(root: str, *sides: str) -> dict[str, str]:
    """For each file that the diff adds, its old name or nothing."""
    fields = iter(git.records(git.diff(root, *_RENAMES, *sides)))
    origins = {}
    for status in fields:
        old = "" if status == "A" else next(fields)
        origins[next(fields)] = old
    return origins
