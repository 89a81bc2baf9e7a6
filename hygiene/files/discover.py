"""Turns what the user asked for into a sorted listing."""

import os
import stat
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple

from hygiene.files import git
from hygiene.files.arguments import expand_lists
from hygiene.files.listing import Listing
from hygiene.files.paths import as_on_disk, locate, relative_name, repository_of
from hygiene.files.writing import TEMPORARY_SUFFIX


class Request(NamedTuple):
    paths: tuple[str, ...] = ()
    everything: bool = False
    since: str | None = None
    changed_lines: bool = False
    force_exclude: bool = False
    in_hook: bool = False
    staged: bool = False


def discover(request: Request) -> Listing:
    listing = Listing()
    if request.everything:
        listing.is_all_tracked = True
        _add_folder(listing, listing.root, with_untracked=False)
    for path in expand_lists(request.paths):
        _add_named(listing, path, request)
    names_files = bool(request.everything or request.paths)
    if request.staged or request.since is not None or request.changed_lines or not names_files:
        listing.lines = _staged(listing, request) if request.staged else _changed(listing, request)
        if not names_files:
            _add_found(listing, listing.lines)
        wanted = {*listing.lines, *listing.errors}
        listing.locations = [location for location in listing.locations if location in wanted]
    if not request.everything:
        listing.locations = list(dict.fromkeys(listing.locations))
        _read_indexes(listing)
    # Below the working directory, a location and the path that we show sort alike.
    sorts_alike = request.everything and listing.cwd == listing.root and os.sep == "/"
    listing.locations.sort(key=None if sorts_alike else lambda location: listing.target(location).path)
    return listing


def stdin_listing(filename: str, force_exclude: bool) -> Listing:
    """What stands on disk under that name does not matter."""
    listing = Listing()
    listing.locations.append(location_of(listing, filename))
    if not force_exclude:
        listing.named.update(listing.locations)
    return listing


def location_of(listing: Listing, path: str) -> str:
    """Links on the way to our tree are resolved (`/tmp` on macOS); those inside it are not."""
    path = as_on_disk(path)
    location = os.path.normpath(os.path.join(listing.cwd, path))
    if listing.holds(location) and os.pardir not in path.split(os.sep):
        return location
    folder, name = os.path.split(path)
    return os.path.normpath(os.path.join(os.path.realpath(folder), name))


def _changed(listing: Listing, request: Request) -> Mapping[str, Container[int] | None]:
    from hygiene.files.git.changes import Changes
    from hygiene.files.git.sparse import left_out_among

    root = git.require_repository("there are no changes to look at; name the files, or use --all")
    changes = Changes(root, request.since, request.in_hook and request.changed_lines)
    changed = changes.lines() if request.changed_lines else dict.fromkeys(changes.files())
    listing.notices += changes.notices
    listing.left_out = left_out_among(root, changed)
    return {locate(root, name): lines for name, lines in changed.items()}


def _staged(listing: Listing, request: Request) -> Mapping[str, Container[int] | None]:
    from hygiene.files.git.changes import staged_files, staged_lines

    root = git.require_repository("nothing is staged")
    listing.staged = True
    if request.changed_lines:
        lines = staged_lines(root)
        return {locate(root, name): lines.get(name, set()) for name in staged_files(root)}
    index = listing.index(root) if request.everything or request.paths else None
    return dict.fromkeys(locate(root, name) for name in (index.names() if index else staged_files(root)))


def _add_named(listing: Listing, path: str, request: Request) -> None:
    try:
        is_folder = stat.S_ISDIR(os.lstat(path).st_mode)
    except (OSError, ValueError) as error:
        location = os.path.abspath(path)
        if request.staged and relative_name(location, listing.root) in (listing.index(listing.root) or ()):
            listing.locations.append(location)  # it is gone, and will still be committed
        else:
            _add_error(listing, location, getattr(error, "strerror", None) or str(error))
        return
    location = location_of(listing, path)
    if is_folder and not listing.is_linked(location):
        _add_folder(listing, location, with_untracked=True)
    else:
        listing.locations.append(location)
        if not request.force_exclude:
            listing.named.add(location)


def _add_folder(listing: Listing, top: str, with_untracked: bool) -> None:
    root = repository_of(top)
    git.require_trust(root)
    if index := listing.index(root):
        tracked = index.names(prefix=locate(root, ""))
        if os.sep != "/":
            tracked = [location.replace("/", os.sep) for location in tracked]
        inside = locate(top, "")
        listing.locations += tracked if top == root else [each for each in tracked if each.startswith(inside)]
        if with_untracked:
            _add_found(
                listing, (locate(root, name) for name in git.untracked(root, relative_name(top, root)))
            )
        return
    from hygiene.files.walk import walk

    for location in walk(top, root or (listing.root if listing.holds(top) else top)):
        if os.path.isdir(location) and not os.path.islink(location):
            _add_error(listing, location, "the folder cannot be listed")
        else:
            _add_found(listing, [location])


def _add_found(listing: Listing, locations: Iterable[str]) -> None:
    listing.locations += [location for location in locations if not location.endswith(TEMPORARY_SUFFIX)]


def _add_error(listing: Listing, location: str, error: str) -> None:
    listing.locations.append(location)
    listing.errors[location] = error


def _read_indexes(listing: Listing) -> None:
    """git knows which files are unmerged, and which are links even where the file system has none."""
    names: dict[str, list[str]] = defaultdict(list)
    for target in listing:
        if target.repository and target.location not in listing.errors:
            names[target.repository].append(target.name)
    for repository, among in names.items():
        listing.index(repository, among)
