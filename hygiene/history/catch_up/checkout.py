"""All that changes the branch, the index or the working tree. git does it, with the user's own filters."""

import os
import shlex
import tempfile
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import contextmanager

from hygiene.core.errors import HygieneError
from hygiene.files import git
from hygiene.files.git import revisions
from hygiene.files.writing import uninterrupted
from hygiene.history.catch_up.commits import AS_THE_USER

_ANY_STATUS = range(256)
_UNDER_WAY = {
    "rebase-merge": "rebase",
    "rebase-apply/applying": "am",
    "rebase-apply": "rebase",
    "MERGE_HEAD": "merge",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
    "sequencer": "cherry-pick",
}


class Checkout:
    def __init__(self, root: str, action: str) -> None:
        """`action` is for the reflog. Raises if there is work that a rebase or a merge could harm."""
        self._root, self._action = root, action
        self.tip = revisions.commit(root, "HEAD")
        self.branch = self._current_branch()
        """Empty if HEAD is detached."""
        self._require_untouched()

    def move_to(self, commit: str) -> None:
        with self._changing():
            self._git("reset", "--quiet", "--keep", "--no-recurse-submodules", commit)

    def start_rebase(self, onto: str, picks: Sequence[str]) -> list[str]:
        """Has git apply these commits in place of the branch's own. Gives the files that conflict."""
        options = ("--empty=drop", "--no-autosquash", "--no-autostash", "--no-update-refs", "--no-verify")
        with tempfile.TemporaryDirectory() as folder, self._changing():
            steps = os.path.join(folder, "steps")
            with open(steps, "wb") as file:
                file.writelines(f"pick {each}\n".encode() for each in picks)
            editor = {"GIT_SEQUENCE_EDITOR": f"cp {shlex.quote(steps)}"}
            try:
                self._git("rebase", "-i", *options, "--onto", onto, "HEAD", env=editor)
            except git.GitError:
                # A conflict may leave no file unmerged, but it always leaves the commit's message.
                if not os.path.exists(self._own_file("MERGE_MSG")):
                    self._git("rebase", "--abort", allowed=_ANY_STATUS)
                    raise
        return self._unmerged()

    def start_merge(self, base: str, ours: str, upstream: str, label: str, message: bytes) -> list[str]:
        """Merges with `ours` in the place of HEAD, and commits nothing. Gives the files that conflict."""
        labels = {f"GITHEAD_{ours}": "HEAD", f"GITHEAD_{upstream}": label}
        with self._changing():
            self._git("update-ref", "--no-deref", "ORIG_HEAD", self.tip)
            self._git("read-tree", "-m", "-u", "--no-recurse-submodules", self.tip, ours)
            try:
                self._git("merge-recursive", base, "--", ours, upstream, allowed=(0, 1), env=labels)
            except git.GitError:
                self._git("reset", "--quiet", "--merge", allowed=_ANY_STATUS)
                raise
            # Last, so that a merge that is cut short can never be committed as a whole one.
            for name, data in ("MERGE_MSG", message), ("MERGE_HEAD", f"{upstream}\n".encode()):
                with open(self._own_file(name), "wb") as file:
                    file.write(data)
            self._git("rerere", allowed=_ANY_STATUS)
        return self._unmerged()

    @property
    def under_way(self) -> str | None:
        """The git command that waits for `--continue` or `--abort`."""
        return next((each for name, each in _UNDER_WAY.items() if os.path.exists(self._own_file(name))), None)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        self._require_untouched()  # the user may have gone on working
        try:
            with uninterrupted():
                yield
        except git.GitError as error:  # such as a filter that fails halfway through the checkout
            repair = "; `git reset --hard` undoes the half-done checkout" if self._uncommitted() else ""
            raise git.GitError(f"the branch has not moved{repair}. {error}") from None

    def _require_untouched(self) -> None:
        if command := self.under_way:
            raise HygieneError(f"`git {command}` is under way; end it with `--continue` or `--abort` first")
        if (revisions.head(self._root), self._current_branch()) != (self.tip, self.branch):
            raise HygieneError("HEAD has moved meanwhile, so nothing was changed")
        if edited := self._uncommitted():
            more = f" and {len(edited) - 1:,} more" if edited[1:] else ""
            raise HygieneError(f"there are uncommitted changes ({edited[0]}{more}); commit or stash them")

    def _uncommitted(self) -> list[str]:
        """As for `git rebase`, what is checked out in a submodule does not count."""
        refresh = ("update-index", "--ignore-submodules", "--unmerged", "--refresh")
        self._git(*refresh, allowed=(0, 1))  # with -q it would not name a lock that a kill has left
        staged = self._git(
            "diff-index", "--cached", "--ignore-submodules=none", "--name-only", "-z", self.tip
        )
        unstaged = self._git("diff-files", "--ignore-submodules", "--name-only", "-z")
        return sorted(set(git.records(staged + unstaged)))

    def _current_branch(self) -> str:
        return os.fsdecode(self._git("branch", "--show-current")).strip()

    def _unmerged(self) -> list[str]:
        entries = git.records(self._git("ls-files", "--unmerged", "-z"))
        return list(dict.fromkeys(each.partition("\t")[2] for each in entries))

    def _own_file(self, name: str) -> str:
        return os.path.join(git.git_folder(self._root) or "", name)

    def _git(
        self, *arguments: str, allowed: Container[int] = (0,), env: Mapping[str, str] | None = None
    ) -> bytes:
        no_system = os.environ.get("GIT_ATTR_NOSYSTEM", "0")
        env = {"GIT_REFLOG_ACTION": self._action, "GIT_ATTR_NOSYSTEM": no_system, **(env or {})}
        return git.run_git(self._root, *arguments, config=AS_THE_USER, env=env, allowed=allowed)
