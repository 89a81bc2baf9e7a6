"""Which files and lines differ from a commit. In a merge, those that differ from every side."""

import os
import re
from collections import defaultdict
from collections.abc import Container, Sequence

from hygiene.files import git
from hygiene.files.git import revisions
from hygiene.files.git.branches import default_branch, default_branch_of, merge_heads
from hygiene.files.git.filters import filters_of, text_filters_of, untouched

_PATCH_LINE = re.compile(
    rb"(?m)^(?:diff --git |\+\+\+ (?P<name>.*)|@@ -\S+ \+(?P<first>\d+)(?:,(?P<count>\d+))?)"
)
_INDEX = "the index"


class Changes:
    """The working tree against `--since`, pre-commit's range, or HEAD."""

    def __init__(self, root: str, since: str | None, in_hook: bool) -> None:
        self.notices: list[str] = []
        """What to tell the user about a base or lines that they did not choose."""
        self._root = root
        self._until: str | None = None
        from_ref, to_ref = os.environ.get("PRE_COMMIT_FROM_REF"), os.environ.get("PRE_COMMIT_TO_REF")
        if since is not None:
            self._bases = [_fork_point(root, since)]
        elif in_hook and from_ref and to_ref:
            self._until = revisions.commit(root, to_ref)
            self._bases = [revisions.merge_base(root, from_ref, to_ref), *_already_pushed(root, to_ref)]
        elif in_hook and not _is_committing(root):
            self._bases = [self._base_of_branch()]
        else:
            self._bases, self._until = _parents(root), _INDEX if in_hook else None
        self._untracked = [] if self._until else git.untracked(root)

    def files(self) -> list[str]:
        changed = _files(self._root, self._bases, "--diff-filter=d")
        touched = self._only_touched(changed)
        return [name for name in changed if name not in touched] + self._untracked

    def lines(self) -> dict[str, Container[int] | None]:
        """By file, numbered as in the working tree. None stands for every line."""
        changed = _lines(self._root, self._bases)
        if self._until:
            later = _diff_lines(self._root, *([] if self._until == _INDEX else [self._until]))
            changed = {name: lines - later.get(name, set()) for name, lines in changed.items()}
        for name in self._only_touched(list(changed)):
            del changed[name]
        filtered = text_filters_of(self._root, changed)
        self.notices += (
            f"{name}: all its lines are checked, as git stores it through the filter `{filter_name}`"
            for name, filter_name in filtered.items()
        )
        return {**changed, **dict.fromkeys((*filtered, *self._untracked))}

    def _base_of_branch(self) -> str:
        advice = "pass --from-ref and --to-ref to the hook runner, or --since REF to hygiene"
        branch = default_branch(self._root)
        if branch is None:
            raise git.GitError(f"nothing is staged, and there is no default branch to compare with; {advice}")
        try:
            base = _fork_point(self._root, branch)
        except git.GitError as error:
            raise git.GitError(f"nothing is staged, and {error}; or {advice}") from None
        self.notices.append(
            f"nothing is staged, so the lines changed since the merge base with {branch} are checked"
        )
        return base

    def _only_touched(self, names: list[str]) -> set[str]:
        """Without its filter, git takes each filtered file that it reads for changed."""
        unedited = untouched(self._root, filters_of(self._root, names))
        return unedited and unedited.difference(_files(self._root, self._bases, "--cached"))


def staged_files(root: str) -> list[str]:
    """Those that the next commit adds or changes, each under its new name."""
    return _files(root, _parents(root), "--cached", "--diff-filter=du")


def staged_lines(root: str) -> dict[str, set[int]]:
    """Numbered as in the index."""
    return _lines(root, _parents(root), "--cached")


def _parents(root: str) -> list[str]:
    """Those of the next commit."""
    return [revisions.head(root), *merge_heads(root)]


def _fork_point(root: str, revision: str) -> str:
    return revisions.merge_base(root, revision, "HEAD", *merge_heads(root))


def _is_committing(root: str) -> bool:
    # `git commit` names its index to every hook, even when it only amends the message.
    return "GIT_INDEX_FILE" in os.environ or bool(_files(root, [revisions.head(root)], "--cached"))


def _already_pushed(root: str, revision: str) -> list[str]:
    """Before a push: what was merged in from the remote's default branch."""
    remote = os.environ.get("PRE_COMMIT_REMOTE_NAME")
    branch = remote and default_branch_of(root, remote)
    try:
        return [revisions.merge_base(root, branch, revision)] if branch else []
    except git.GitError:  # an unrelated history has none of its lines
        return []


def _files(root: str, bases: Sequence[str], *options: str) -> list[str]:
    listings = (
        git.records(git.diff(root, "--name-only", "--no-renames", "-z", *options, base)) for base in bases
    )
    return sorted(set.intersection(*map(set, listings)))


def _lines(root: str, bases: Sequence[str], *options: str) -> dict[str, set[int]]:
    """A file that differs with no new line, as after a rename, has an empty set."""
    sides = [_diff_lines(root, *options, base) for base in bases]
    names = _files(root, bases, "--diff-filter=du", *options)
    return {name: set.intersection(*(side.get(name, set()) for side in sides)) for name in names}


def _diff_lines(root: str, *arguments: str) -> dict[str, set[int]]:
    options = ("--unified=0", "--inter-hunk-context=0", "--text", "--no-prefix", "--diff-filter=du")
    lines: dict[str, set[int]] = defaultdict(set)
    name = None
    for line in _PATCH_LINE.finditer(git.diff(root, *options, *arguments)):
        if line["first"] and name is not None:
            first = int(line["first"])
            lines[name].update(range(first, first + int(line["count"] or 1)))
        elif line["name"] is None:
            name = None
        elif name is None:  # later on, `+++` is an added line that starts with `++`
            name = _unquote(line["name"])
    return dict(lines)


def _unquote(name: bytes) -> str:
    name = name.removesuffix(b"\t")
    return git.unescape(name[1:-1]) if name.startswith(b'"') else os.fsdecode(name)
