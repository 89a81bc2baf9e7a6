"""Finds the commits that change only layout and trailing blanks, and those that nearly do."""

import re
import string
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from itertools import chain
from typing import NamedTuple

from hygiene.core.errors import HygieneError
from hygiene.files import git
from hygiene.files.git import revisions
from hygiene.files.git.blobs import Objects, fetch_missing
from hygiene.files.git.trees import CommitTree
from hygiene.history import Watcher
from hygiene.history.diffs import FileDiff, diffs, is_regular
from hygiene.history.fixer import Fixer
from hygiene.lint.parallel import spread
from hygiene.verify.diff import Span, changes
from hygiene.verify.verifier import Verified, Verifier, batches, failures

MIN_FILES = 10
_FILES_A_FAULT = 5  # a commit is nearly clean while at most one file in so many is at fault
_COMMITS_A_BATCH = 1000
# Formatters also drop the `u` of a Python string, and write `1.` as `1.0`.
_NOT_WORDING = f"{string.whitespace}{string.punctuation}uU0".encode()


class LayoutCommit(NamedTuple):
    hash: str
    subject: str
    files: int
    faults: Sequence[Verified]


def commits_in(root: str, revisions_text: str) -> list[tuple[str, str]]:
    """Reads `REV`, `A..B` or `A...B`. Gives pairs of a parent and its child, oldest first, and no merges."""
    one, *rest = re.split(r"(\.\.\.?)", revisions_text, maxsplit=1)
    span = revisions.commit(root, one or "HEAD")
    if rest:
        span += rest[0] + revisions.commit(root, rest[1] or "HEAD")
    options = ("--reverse", "--parents", "--min-parents=1", "--max-parents=1")
    hashes = git.run_git(root, "rev-list", *options, span).decode().split()
    return list(zip(hashes[1::2], hashes[::2], strict=True))


def layout_commits(
    objects: Objects, pairs: Sequence[tuple[str, str]], jobs: int | None, watcher: Watcher
) -> Iterator[LayoutCommit]:
    for start in range(0, len(pairs), _COMMITS_A_BATCH):
        batch = pairs[start : start + _COMMITS_A_BATCH]
        for index, files in enumerate(diffs(objects.root, batch, renames=False)):
            watcher.progress(start + index, len(pairs), "commits")
            if len(files) >= MIN_FILES and _may_be_layout(objects, files):
                found = _verified(objects, *batch[index], jobs, watcher)
                yield from [found] if found else ()


def _may_be_layout(objects: Objects, files: Sequence[FileDiff]) -> bool:
    """Without a parser: a formatter leaves a file's letters and digits as they are."""
    edits = [
        (old.hash, new.hash)
        for _, _, old, new in files
        if old and new and is_regular(old) and old.mode == new.mode
    ]
    spare = len(files) // _FILES_A_FAULT - (len(files) - len(edits))
    if spare >= 0:
        fetch_missing(objects.root, list(chain.from_iterable(edits)))
    for blobs in edits:
        if spare < 0:
            break
        old, new = ((objects.read(each) or b"").translate(None, _NOT_WORDING).lower() for each in blobs)
        if old != new:
            spare -= 1
    return spare >= 0


def _verified(
    objects: Objects, parent: str, commit: str, jobs: int | None, watcher: Watcher
) -> LayoutCommit | None:
    span = Span(parent, commit)
    files, fixer = changes(objects.root, span), Fixer(CommitTree(objects, commit))
    faults = []
    with closing(spread(Verifier(objects, span).verify_all, batches(files), jobs, 1, failures)) as results:
        for result in chain.from_iterable(results):
            if result.failed:
                watcher.warn(f"{commit[:10]}: {result.change.path}: {result.outcome.reason}")
            if not result.outcome.only_layout and not _is_safe_fix(objects, fixer, result):
                faults.append(result)
                if len(faults) > len(files) // _FILES_A_FAULT:
                    return None
    shown = ("-1", "--no-commit-header", "--encoding=UTF-8", "--format=%s", commit)
    subject = git.run_git(objects.root, "rev-list", *shown).decode(errors="replace").strip()
    return LayoutCommit(commit, subject, len(files), faults)


def _is_safe_fix(objects: Objects, fixer: Fixer, result: Verified) -> bool:
    """Where `verify` has no word to say, as in a Makefile, the proof that allows a safe fix will do."""
    change = result.change
    if result.outcome.verdict == "unproven" and change.status == "M" and not result.failed:
        with suppress(HygieneError):
            old, new = (fixer.fixed(change.name, objects.read(each or "") or b"") for each in change.blobs)
            return old == new
    return False
