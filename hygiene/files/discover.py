"""Turns what the user asked for into a sorted list of targets."""

import os
import stat
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from hygiene.files import git
from hygiene.files.arguments import expand_lists
from hygiene.files.attributes import attributes_of
from hygiene.files.paths import is_behind_link, locate, relative_name, repository_of, working_root
from hygiene.files.target import Target
from hygiene.files.writing import TEMPORARY_SUFFIX

_EXCLUDED = "excluded in the settings"

Excludes = Callable[[str], bool]


class Request(NamedTuple):
    paths: tuple[str, ...] = ()
    everything: bool = False
    since: str | None = None
    changed_lines: bool = False
    force_exclude: bool = False
    in_hook: bool = False


def discover(request: Request, excludes: Excludes) -> list[Target]:
    finder = _Finder(excludes)
    if request.everything:
        finder.add_everything()
    for path in expand_lists(request.paths):
        finder.add_named(path, request.force_exclude)
    names_files = bool(request.everything or request.paths)
    if names_files and request.since is None and not request.changed_lines:
        return finder.targets()

    from hygiene.files.changes import Changes

    root = git.require_repository("there are no changes to look at; name the files, or use --all")
    changes = Changes(root, request.since, request.in_hook and request.changed_lines)
    changed = changes.lines() if request.changed_lines else dict.fromkeys(changes.files())
    lines: dict[str, Container[int] | None] = {locate(root, name): each for name, each in changed.items()}
    if not names_files:
        finder.add_found(lines)
    finder.found = {location: skip for location, skip in finder.found.items() if location in lines}
    return [target._replace(lines=lines.get(target.location)) for target in finder.targets()]


def stdin_target(filename: str, excludes: Excludes, force_exclude: bool) -> Target:
    finder = _Finder(excludes)
    location = finder.location_of(filename)
    finder.found[location] = finder.exclusion(location) if force_exclude else None
    target = finder.targets()[0]
    # What stands on disk under that name does not matter.
    return target if target.skip == _EXCLUDED else target._replace(skip=None)


class _Finder:
    def __init__(self, excludes: Excludes) -> None:
        self.found: dict[str, str | None] = {}
        """Each location, with the reason to skip it."""
        self._excludes = excludes
        self._cwd = os.getcwd()
        self._root = working_root()
        self._errors: dict[str, str] = {}
        self._indexes: dict[str, dict[str, str | None]] = {}

    def add_everything(self) -> None:
        if git.can_ask(self._root):
            self.add_found(locate(self._root, name) for name in self._index(self._root))
        else:
            self._add_walked(self._root, self._root)

    def add_named(self, path: str, force_exclude: bool) -> None:
        try:
            is_folder = stat.S_ISDIR(os.lstat(path).st_mode)
        except (OSError, ValueError) as error:
            self._errors[os.path.abspath(path)] = getattr(error, "strerror", None) or str(error)
            return
        location = self.location_of(path)
        if not is_folder or self._is_linked(location):
            self.found[location] = self.exclusion(location) if force_exclude else None
        elif git.can_ask(root := repository_of(location)):
            folder = relative_name(location, root)
            tracked = (name for name in self._index(root) if folder == "." or name.startswith(folder + "/"))
            self.add_found(locate(root, name) for name in (*tracked, *git.untracked(root, folder)))
        else:
            self._add_walked(location, root or (self._root if self._holds(location) else location))

    def add_found(self, locations: Iterable[str]) -> None:
        for location in locations:
            if not location.endswith(TEMPORARY_SUFFIX):
                self.found.setdefault(location, self.exclusion(location))

    def exclusion(self, location: str) -> str | None:
        return _EXCLUDED if self._excludes(location) else None

    def location_of(self, path: str) -> str:
        """Links on the way to our tree are resolved (`/tmp` on macOS); those inside it are not."""
        location = os.path.normpath(os.path.join(self._cwd, path))
        if self._holds(location) and os.pardir not in path.split(os.sep):
            return location
        folder, name = os.path.split(path)
        return os.path.normpath(os.path.join(os.path.realpath(folder), name))

    def targets(self) -> list[Target]:
        trees: dict[tuple[str, str], list[str]] = defaultdict(list)
        tree_of = cache(self._tree_of)
        for location in self.found:
            trees[tree_of(location.rpartition(os.sep)[0] or os.sep)].append(location)
        targets = [target for tree, locations in trees.items() for target in self._describe(*tree, locations)]
        for location, error in self._errors.items():
            targets.append(Target(relative_name(location, self._cwd), location, "", "", {}, error=error))
        return sorted(targets, key=lambda target: target.path)

    def _tree_of(self, folder: str) -> tuple[str, str]:
        """The folder's repository, if any, and the root that names are relative to."""
        repository = repository_of(self._root if self._is_linked(folder) else folder)
        return repository, repository or (self._root if self._holds(folder) else folder)

    def _describe(self, repository: str, root: str, locations: list[str]) -> Iterator[Target]:
        names = {relative_name(location, root): location for location in locations}
        index = self._indexes.get(root)
        if index is None:
            index = git.index_entries(root, names) if git.can_ask(root) else {}
        attributes = attributes_of(root, names)
        for name, location in names.items():
            skip = self.found[location] or index.get(name)
            if is_behind_link(location.rpartition(os.sep)[0], root):
                skip = "symlink"
            elif name.startswith(".git/"):
                skip = "git's own file"
            path = name if root == self._cwd else relative_name(location, self._cwd)
            yield Target(path, location, name, repository, attributes.get(name, {}), skip)

    def _add_walked(self, top: str, root: str) -> None:
        from hygiene.files.walk import walk

        for location in walk(top, root):
            if os.path.isdir(location) and not os.path.islink(location):
                self._errors[location] = "the folder cannot be listed"
            else:
                self.add_found([location])

    def _index(self, root: str) -> dict[str, str | None]:
        if root not in self._indexes:
            self._indexes[root] = git.index_entries(root)
        return self._indexes[root]

    def _holds(self, location: str) -> bool:
        return location == self._root or location.startswith(self._root.rstrip(os.sep) + os.sep)

    def _is_linked(self, location: str) -> bool:
        return self._holds(location) and is_behind_link(location, self._root)
