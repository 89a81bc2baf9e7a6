"""Path arithmetic, with quick ways for the common cases."""

import os
from collections.abc import Callable, Iterator
from functools import wraps
from typing import TypeVar

from hygiene.files.memos import tree_memo
from hygiene.files.repository import named_repository
from hygiene.files.tree import judged

_Value = TypeVar("_Value")
_VERBATIM, _VERBATIM_SHARE = "\\\\?\\", "\\\\?\\UNC\\"
_TOP_DEPTH = 3 if os.name == "nt" else 0


def relative_name(location: str, folder: str) -> str:
    """An absolute, normal path as seen from `folder`, with forward slashes."""
    if location.startswith(folder) and location.startswith(os.sep, len(folder)):
        name = location[len(folder) + 1 :]
    else:
        try:
            name = os.path.relpath(location, folder)
        except ValueError:  # another drive
            name = location
    return name.replace(os.sep, "/")


def folder_prefix(folder: str, root: str) -> str:
    """What the names of the files below `folder` start with, as seen from `root`."""
    return "" if folder == root else relative_name(folder, root) + "/"


def locate(folder: str, name: str) -> str:
    return folder.rstrip(os.sep) + os.sep + name.replace("/", os.sep)


def as_on_disk(path: str) -> str:
    """Windows has several spellings of one path. This gives the plain one, in the letter case of the disk."""
    if os.name != "nt":
        return path
    if path.startswith(_VERBATIM_SHARE):
        path = "\\\\" + path.removeprefix(_VERBATIM_SHARE)
    location = os.path.abspath(path.removeprefix(_VERBATIM))
    # A link must stay a link, so the case is taken from the longest part that leads through none.
    for part in (location, *folders_above(location)):
        real = os.path.realpath(part)
        if real.lower() == part.lower():
            return real + location[len(part) :]
    return location


def settle_working_directory() -> None:
    """Windows keeps the directory as it was typed, where other systems resolve it."""
    if os.name == "nt":
        os.chdir(os.path.realpath(os.getcwd()))


def folder_of(location: str) -> str:
    """`os.path.dirname` of a normal path, which is slow, but needed near the top of a drive or a share."""
    folder = location.rpartition(os.sep)[0]
    return folder if folder.count(os.sep) > _TOP_DEPTH else os.path.dirname(location)


def folders_above(location: str) -> Iterator[str]:
    """Nearest first."""
    while (parent := os.path.dirname(location)) != location:
        yield parent
        location = parent


def inherit(
    folder: str,
    known: dict[str, _Value],
    is_top: Callable[[str], bool],
    extend: Callable[[_Value | None, str], _Value],
) -> _Value:
    """A folder's value, as `extend(the parent's value, folder)`. It fills in `known`, and at any depth.

    A top has no parent's value, and nor has the top of the file system.
    """
    pending, above = [], folder
    while above not in known:
        pending.append(above)
        if is_top(above) or (above := folder_of(above)) == pending[-1]:
            break
    outer = known.get(above)
    for each in reversed(pending):
        outer = known[each] = extend(outer, each)
    return known[folder]


def inherited(extend: Callable[[_Value | None, str, str], _Value]) -> Callable[[str, str], _Value]:
    """Turns `extend(the parent's value, folder, root)` into a memo `value(folder, root)`."""
    by_root: dict[str, dict[str, _Value]] = tree_memo.table()

    @wraps(extend)
    def value(folder: str, root: str) -> _Value:
        known = by_root.get(root) or by_root.setdefault(root, {})
        if folder in known:
            return known[folder]
        return inherit(folder, known, root.__eq__, lambda outer, each: extend(outer, each, root))

    return value


def repository_of(folder: str) -> str:
    """The root of the repository that holds this folder; empty if there is none."""
    return _repository_of(folder, "") or ""


@inherited
def _repository_of(outer: str | None, folder: str, _: str) -> str | None:
    is_root = judged().has(folder + os.sep + ".git") or folder == named_repository()[0]
    return folder if is_root else outer


def working_repository() -> str:
    return named_repository()[0] or repository_of(os.getcwd())


def working_root() -> str:
    """The root of the repository that we run in, or else the working directory."""
    return working_repository() or os.getcwd()


@inherited
def is_behind_link(outer: bool | None, folder: str, root: str) -> bool:
    """Whether the way from `root` down to this folder leads through a symlink."""
    return len(folder) > len(root) and (outer or judged().is_link(folder))
