"""Rebases or merges a branch across clean-ups.

Each commit and its parent are cleaned as upstream has been, and git merges their difference. All new
commits are made before the branch moves, so until then there is nothing to undo.
"""

import os
from collections.abc import Sequence
from typing import NamedTuple

from hygiene.core.errors import HygieneError
from hygiene.files import git
from hygiene.files.git import revisions
from hygiene.files.git.blobs import Objects
from hygiene.history import Watcher
from hygiene.history.catch_up.checkout import Checkout
from hygiene.history.catch_up.cleaner import Cleaner
from hygiene.history.catch_up.commits import (
    Commit,
    Pick,
    cleaned_picks,
    merge_trees,
    patch_ids,
    read_commit,
    rewritten,
    scratch_commit,
    write_commit,
)

_KINDS = {"refs/heads/": "branch", "refs/remotes/": "remote-tracking branch", "refs/tags/": "tag"}


class Outcome(NamedTuple):
    branch: str
    old_tip: str
    new_tip: str | None
    """None while git waits for the user."""
    commits: int = 0
    """Of the branch, where it was rebased."""
    dropped: Sequence[Commit] = ()
    conflicts: Sequence[str] = ()
    remarks: Sequence[str] = ()
    """git's own words on the conflicts."""
    stopped_at: Commit | None = None


class CatchUp:
    def __init__(self, objects: Objects, upstream: str, watcher: Watcher) -> None:
        self._objects, self._root, self._name, self._watcher = objects, objects.root, upstream, watcher
        self._upstream = revisions.commit(self._root, upstream)
        self._checkout = Checkout(self._root, f"hygiene catch-up {upstream}")
        self._tip = self._checkout.tip
        self._base = revisions.merge_base(self._root, upstream, "HEAD")
        self._outcome = Outcome(self._checkout.branch or "HEAD", self._tip, None)

    def rebase(self) -> Outcome:
        if self._git("rev-list", "--merges", "-1", f"{self._upstream}..{self._tip}"):
            raise HygieneError(
                f"{self._outcome.branch} holds merges, which a rebase would flatten; "
                f"use `hygiene catch-up --merge {self._name}`"
            )
        names = self._git("rev-list", "--reverse", "--topo-order", f"{self._upstream}..{self._tip}")
        commits = [self._commit(each) for each in names]
        picks = self._picks(self._base, commits, len(commits) * 2)
        was_empty = {each.hash for each in commits if each.tree == self._commit(each.parent).tree}
        in_upstream = self._picked_by_upstream(dict(zip(names, picks, strict=True)))
        dropped = [each for each in commits if each.hash in in_upstream]
        pending = [(each, pick) for each, pick in zip(commits, picks, strict=True) if each not in dropped]
        tip, tree = self._upstream, self._commit(self._upstream).tree
        successors: dict[str, str] = {}
        for done, (commit, pick) in enumerate(pending):
            self._watcher.progress(len(commits) + done, len(commits) + len(pending), "steps")
            merged = merge_trees(self._root, scratch_commit(self._root, tree, pick.parent), pick.commit)
            if not merged.is_clean:
                self._copy_notes({**successors, **{each.hash: copy.commit for each, copy in pending[done:]}})
                outcome = self._hand_over(tip, pending[done:], was_empty)
                return outcome._replace(dropped=dropped, remarks=merged.remarks)
            if merged.tree == tree and commit.hash not in was_empty:
                dropped.append(commit)
            elif (commit.parent, commit.tree) == (tip, merged.tree):
                tip = commit.hash
            else:
                tip = successors[commit.hash] = rewritten(self._root, commit, merged.tree, tip)
            tree = merged.tree
        self._copy_notes(successors)
        return self._finish(tip)._replace(commits=len(commits) - len(dropped), dropped=dropped)

    def merge(self) -> Outcome:
        if self._base in (self._upstream, self._tip):
            return self._finish(self._upstream if self._base == self._tip else self._tip)
        [pick] = self._picks(self._merged_bases(), [self._commit(self._tip)], 2)
        theirs = scratch_commit(self._root, self._commit(self._upstream).tree, pick.parent)
        merged = merge_trees(self._root, pick.commit, theirs)
        message = self._merge_message()
        if merged.is_clean:
            return self._finish(write_commit(self._root, merged.tree, [self._tip, self._upstream], message))
        conflicts = self._checkout.start_merge(*pick, self._upstream, self._name, message)
        return self._outcome._replace(conflicts=conflicts, remarks=merged.remarks)

    def _picks(self, base: str, commits: Sequence[Commit], total: int) -> list[Pick]:
        cleaner = Cleaner(self._objects, base, self._upstream, self._watcher.warn)
        steps = []
        for step in cleaner.steps([each.hash for each in commits]):
            steps.append(step)
            self._watcher.progress(len(steps), total, "steps")
        return cleaned_picks(self._root, self._commit(base), commits, steps)

    def _picked_by_upstream(self, picks: dict[str, Pick]) -> set[str]:
        """git's own search ignores whitespace, and would take a CRLF conversion for upstream's clean-up."""
        marked = self._git("rev-list", "--cherry-mark", "--no-merges", f"{self._upstream}...{self._tip}")
        alike = {each[1:] for each in marked if each.startswith("=")}
        own = alike & picks.keys()
        ids = patch_ids(self._root, [*alike, *(picks[each].commit for each in own)]) if own else {}
        theirs = {ids[each] for each in alike - own if each in ids}
        return {each for each in own if {ids.get(each), ids.get(picks[each].commit)} & theirs}

    def _hand_over(self, onto: str, pending: Sequence[tuple[Commit, Pick]], was_empty: set[str]) -> Outcome:
        """git would keep a commit that the cleaning has emptied, as it keeps one that was made empty."""
        picks = [
            f"{pick.commit} # {commit.title}"
            for commit, pick in pending
            if commit.hash in was_empty or self._commit(pick.parent).tree != self._commit(pick.commit).tree
        ]
        conflicts = self._checkout.start_rebase(onto, picks)
        if self._checkout.under_way:
            return self._outcome._replace(conflicts=conflicts, stopped_at=pending[0][0])
        # Upstream's attributes, which only a checkout shows to git, have named a driver that could merge it.
        count = int(*self._git("rev-list", "--count", f"{self._upstream}..HEAD"))
        return self._outcome._replace(new_tip=revisions.head(self._root), commits=count)

    def _finish(self, tip: str) -> Outcome:
        if tip != self._tip:
            self._checkout.move_to(tip)
        return self._outcome._replace(new_tip=tip)

    def _merged_bases(self) -> str:
        """After merges in both directions there are several. Like git, this merges them first."""
        base, *others = self._git("merge-base", "--all", self._upstream, self._tip)
        for other in others:
            base = scratch_commit(self._root, merge_trees(self._root, base, other).tree, base, other)
        return base

    def _merge_message(self) -> bytes:
        ref = "".join(self._git("rev-parse", "--symbolic-full-name", self._name))
        kind = next((each for prefix, each in _KINDS.items() if ref.startswith(prefix)), "commit")
        name = ref.split("/", 2)[-1] if kind != "commit" else self._name
        merged = os.fsencode(f"{self._upstream}\t\t{kind} '{name}' of .\n")
        return git.run_git(self._root, "fmt-merge-msg", stdin=merged)

    def _copy_notes(self, successors: dict[str, str]) -> None:
        """Only if `notes.rewriteRef` asks for it."""
        pairs = "".join(f"{old} {new}\n" for old, new in successors.items())
        git.run_git(self._root, "notes", "copy", "--for-rewrite=rebase", stdin=pairs.encode())

    def _commit(self, name: str) -> Commit:
        return read_commit(self._objects, name)

    def _git(self, *arguments: str) -> list[str]:
        return os.fsdecode(git.run_git(self._root, *arguments)).split()
