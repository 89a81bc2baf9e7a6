"""Where a repository keeps its own files, found without starting git."""

import os

from hygiene.files.memos import repository_memo
from hygiene.files.tree import DISK


@repository_memo
def git_folder(root: str) -> str | None:
    """This worktree's own git directory."""
    named_root, named_folder = named_repository()
    return named_folder if root and root == named_root else _dot_git(root)


@repository_memo
def common_folder(root: str) -> str | None:
    """The git directory that all worktrees share."""
    folder = git_folder(root)
    return folder and (_pointed_to(folder, "commondir") or folder)


@repository_memo
def ignores_case(root: str) -> bool:
    common = common_folder(root)
    return common is not None and is_true(_core_setting(common, "ignorecase"))


@repository_memo
def is_partial(root: str) -> bool:
    """Whether it may be a partial clone."""
    common = common_folder(root)
    lines = DISK.lines(common, "config") if common else []
    return any(line.strip().lower().startswith(("promisor", "partialclone")) for line in lines)


@repository_memo
def is_sparse(root: str) -> bool:
    """Whether it may be a sparse checkout."""
    folder = git_folder(root)
    return folder is not None and os.path.exists(f"{folder}/info/sparse-checkout")


def is_true(value: str) -> bool:
    """As git reads a boolean."""
    number = value.lstrip("+-")
    return int(number) != 0 if number.isdecimal() else value.lower() in ("true", "yes", "on")


@repository_memo
def named_repository() -> tuple[str, str]:
    """The root and the git directory that `GIT_DIR` and `GIT_WORK_TREE` name; empty if there is none."""
    named, root = os.environ.get("GIT_DIR"), os.environ.get("GIT_WORK_TREE")
    folder = named and _resolve(*os.path.split(os.path.realpath(named)))
    if not folder:
        return "", ""
    if not root and (configured := _core_setting(folder, "worktree")):
        root = os.path.join(folder, configured)
    return os.path.realpath(root or _root_near_working_directory(folder)), folder


def _root_near_working_directory(folder: str) -> str:
    """Git would take the working directory itself, even where a hook has only stepped into a subfolder."""
    nearest = os.getcwd()
    while not _dot_git(nearest) and os.path.dirname(nearest) != nearest:
        nearest = os.path.dirname(nearest)
    return nearest if os.path.realpath(_dot_git(nearest) or nearest) == folder else os.getcwd()


def _dot_git(root: str) -> str | None:
    return _resolve(root, ".git") if root else None


def _resolve(parent: str, name: str) -> str | None:
    """A git directory, or a file that points to one."""
    if os.path.exists(os.path.join(parent, name, "HEAD")):
        return os.path.join(parent, name)
    return _pointed_to(parent, name, "gitdir: ")


def _pointed_to(folder: str, name: str, prefix: str = "") -> str | None:
    lines = DISK.lines(folder, name)
    if not lines or not lines[0].startswith(prefix) or "\0" in lines[0]:
        return None
    return os.path.realpath(os.path.join(folder, lines[0].removeprefix(prefix)))


def _core_setting(folder: str, key: str) -> str:
    """From the repository's own `config`, where git itself writes it. A key alone is true."""
    found, section = "", ""
    for line in map(str.strip, DISK.lines(folder, "config")):
        if line.startswith("["):
            section, _, line = line.partition("]")
        if section.lower() == "[core":
            name, equals, value = map(str.strip, _without_comment(line).partition("="))
            if name.lower() == key:
                found = value.replace('"', "") if equals else "true"
    return found


def _without_comment(line: str) -> str:
    is_quoted = False
    for index, character in enumerate(line):
        if character == '"':
            is_quoted = not is_quoted
        elif character in "#;" and not is_quoted:
            return line[:index]
    return line
