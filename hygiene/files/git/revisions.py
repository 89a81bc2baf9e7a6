"""Turns what a user calls a commit into its hash."""

from hygiene.files.git import GitError, run_git


def resolve(root: str, revision: str) -> str | None:
    if revision.startswith("-"):
        return None
    try:
        return run_git(root, "rev-parse", "--verify", f"{revision}^{{commit}}").decode().strip()
    except GitError:
        run_git(root, "rev-parse", "--git-dir")  # raises if the repository itself is the trouble
        return None


def commit(root: str, revision: str) -> str:
    found = resolve(root, revision)
    if found is None:
        raise GitError(f"`{revision}` names no commit here{_shallow_hint(root)}")
    return found


def head(root: str) -> str:
    """HEAD, or the empty tree before the first commit."""
    return resolve(root, "HEAD") or run_git(root, "hash-object", "-t", "tree", "--stdin").decode().strip()


def merge_base(root: str, one: str, other: str, *merged_into_other: str) -> str:
    commits = commit(root, one), commit(root, other), *merged_into_other
    try:
        return run_git(root, "merge-base", *commits).decode().strip()
    except GitError:
        raise GitError(f"`{one}` and `{other}` have no merge base{_shallow_hint(root)}") from None


def _shallow_hint(root: str) -> str:
    shallow = run_git(root, "rev-parse", "--is-shallow-repository").strip() == b"true"
    return "; this clone is shallow: run `git fetch --unshallow`" if shallow else ""
