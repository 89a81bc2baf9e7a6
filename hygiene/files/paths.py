"""Path arithmetic, with quick ways for the common cases."""

import os
from functools import cache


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


def locate(folder: str, name: str) -> str:
    return folder.rstrip(os.sep) + os.sep + name.replace("/", os.sep)


@cache
def repository_of(folder: str) -> str:
    """The root of the repository that holds this folder; empty if there is none."""
    if os.access(folder + os.sep + ".git", os.F_OK):
        return folder
    parent = os.path.dirname(folder)
    return "" if parent == folder else repository_of(parent)


def working_root() -> str:
    """The root of the repository that we run in, or else the working directory."""
    return repository_of(os.getcwd()) or os.getcwd()


@cache
def is_behind_link(folder: str, root: str) -> bool:
    """Whether the way from `root` down to this folder leads through a symlink."""
    return len(folder) > len(root) and (
        os.path.islink(folder) or is_behind_link(os.path.dirname(folder), root)
    )
