"""Lists a tree without git, less what its `.gitignore` files name."""

import os
from collections.abc import Iterator

from hygiene.files.globs.patterns import Patterns
from hygiene.files.paths import folders_above, relative_name
from hygiene.files.tree import DISK

_VERSION_CONTROL = frozenset((".git", ".hg", ".svn", ".sl", ".jj", ".bzr", ".pijul", "_darcs", "CVS"))

_Ignores = tuple[tuple[str, Patterns], ...]


def walk(top: str, root: str) -> Iterator[str]:
    """The files under `top`, and any folder that cannot be listed. Ignore files count from `root` down."""
    pending = [(top, _ignores_above(top, root))]
    while pending:
        folder, ignores = pending.pop()
        ignores += _ignores_in(folder)
        try:
            entries = list(os.scandir(folder))
        except OSError:
            yield folder
            continue
        for entry in entries:
            is_folder = entry.is_dir(follow_symlinks=False)
            if entry.name in _VERSION_CONTROL or _is_ignored(entry.path, is_folder, ignores):
                continue
            if is_folder:
                pending.append((entry.path, ignores))
            else:
                yield entry.path


def _ignores_in(folder: str) -> _Ignores:
    lines = DISK.lines(folder, ".gitignore")
    return ((folder, Patterns(lines, lenient=True)),) if lines else ()


def _ignores_above(top: str, root: str) -> _Ignores:
    folders = [folder for folder in folders_above(top) if len(folder) >= len(root)]
    return tuple(each for folder in reversed(folders) for each in _ignores_in(folder))


def _is_ignored(location: str, is_folder: bool, ignores: _Ignores) -> bool:
    for folder, patterns in reversed(ignores):
        verdict = patterns.verdict(relative_name(location, folder) + "/" * is_folder)
        if verdict is not None:
            return verdict
    return False
