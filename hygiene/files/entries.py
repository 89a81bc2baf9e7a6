"""What git and the file system say of a path, apart from its text."""

import os
import stat
from collections import defaultdict
from collections.abc import Iterable
from unicodedata import normalize

from hygiene.core.entry import Entry
from hygiene.files.listing import Listing
from hygiene.files.target import Target


class Entries:
    """Made once a run, and only if a rule about paths is selected."""

    def __init__(self, listing: Listing) -> None:
        self._listing = listing
        self._index = index = listing.index(listing.root)
        self.executables = index.executables if index else frozenset()
        names = set(index.names() if index else ())
        self.untracked = set() if index and listing.is_all_tracked else set(listing.names()) - names
        names |= self.untracked
        self.collisions = _collisions(names)

    def is_plain(self, target: Target, data: bytes) -> bool:
        """Tracked, in no collision, and a script if it is executable. It asks nothing of the file system."""
        name = target.name
        if name in self.untracked or target.folder.root != self._listing.root:
            return False
        if name in self.executables and not data.startswith(b"#!/"):
            return False
        return not (self.collisions and self._colliding(name))

    def of(self, target: Target) -> Entry:
        is_ours = target.root == self._listing.root
        name = target.name
        index = self._index if is_ours else self._listing.index(target.root)
        try:
            status = os.lstat(target.location)
        except OSError:
            status = None
        executable = None
        if index and name in index:
            executable = name in index.executables if name not in index.skips else None
        elif status and stat.S_ISREG(status.st_mode) and os.name != "nt":
            executable = bool(status.st_mode & stat.S_IXUSR)
        is_broken = status and stat.S_ISLNK(status.st_mode) and not os.path.exists(target.location)
        return Entry(
            executable,
            status.st_size if status else 0,
            os.readlink(target.location) if is_broken else None,
            self._colliding(name) if is_ours and self.collisions else (),
        )

    def _colliding(self, name: str) -> tuple[str, ...]:
        while name and name not in self.collisions:
            name = name.rpartition("/")[0]
        return self.collisions.get(name, ())


def _collisions(names: set[str]) -> dict[str, tuple[str, ...]]:
    """For each file or folder, its twins in the same folder."""
    paths = names | _folders_of(names)
    if len(set(_folded("\0".join(paths)).split("\0"))) == len(paths):
        return {}
    spellings: dict[tuple[str, str], list[str]] = defaultdict(list)
    for path in sorted(paths):
        folder, _, base = path.rpartition("/")
        spellings[folder, _folded(base)].append(path)
    twins = [group for group in spellings.values() if len(group) > 1]
    return {path: tuple(other for other in group if other != path) for group in twins for path in group}


def _folders_of(names: Iterable[str]) -> set[str]:
    folders: set[str] = set()
    while parents := {name.rpartition("/")[0] for name in names} - folders - {""}:
        folders |= parents
        names = parents
    return folders


def _folded(path: str) -> str:
    """As macOS compares names: `ß` is `SS`, and a letter is the same composed and decomposed."""
    return path.lower() if path.isascii() else normalize("NFD", normalize("NFD", path).casefold())
