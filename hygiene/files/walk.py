"""Lists a tree without git, less what its `.gitignore` files name."""

import os
from collections.abc import Iterator

from hygiene.files.globs.patterns import IgnoreLines
from hygiene.files.paths import folders_above, relative_name
from hygiene.files.tree import DISK

_VERSION_CONTROL = frozenset((".git", ".hg", ".svn", ".sl", ".jj", ".bzr", ".pijul", "_darcs", "CVS"))

_Ignores = tuple[tuple[str, IgnoreLines], ...]


def walk(top: str, root: str) -> Iterator[str]:
    """The files under `top`, and any folder that cannot be listed. Ignore files count from `root` down."""
    ignores: _Ignores = ()
    for folder in reversed([each for each in (top, *folders_above(top)) if len(each) >= len(root)]):
        if _is_ignored(folder, True, ignores):
            return
        if folder != top:
            ignores += _ignores_in(folder)
    pending = [(top, ignores)]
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
    return ((folder, IgnoreLines(lines)),) if lines else ()


def _is_ignored(location: str, is_folder: bool, ignores: _Ignores) -> bool:
    for folder, lines in reversed(ignores):
        verdict = lines.verdict(relative_name(location, folder), is_folder)
        if verdict is not None:
            return verdict
    return False
