"""Numbers that change whenever something that a result depends on does."""

import os
import stat
import sys
from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import NamedTuple
from zlib import adler32, crc32

import hygiene
from hygiene.files.attribute_files import is_sparse
from hygiene.files.git_folders import git_folder
from hygiene.files.target import SETTINGS_NAMES

_SECOND = 1_000_000_000

# A program can put a file's old modification time back, but not the time of its last status change.
stamp: Callable[[os.stat_result], tuple[int, ...]] = attrgetter(
    "st_size", "st_mtime_ns", "st_ctime_ns", "st_ino", "st_mode"
)


class FolderKey(NamedTuple):
    settings: int
    """Of the run, and of each settings, attributes and EditorConfig file from the root down to here."""
    neighbours: int
    """Of the names in each folder from the root down to here, which decide roles."""


def digest(text: str) -> int:
    """Python's own hash of a text differs in each process."""
    data = text.encode(errors="surrogatepass")
    return crc32(data) << 29 ^ adler32(data)


def is_settled(status: os.stat_result, now: int) -> bool:
    """Whether another edit would change the stamp. One in the same tick of the clock would not."""
    # On Windows the second time is that of the file's creation.
    changed = max(status.st_mtime_ns, status.st_ctime_ns) if os.name == "nt" else status.st_ctime_ns
    if changed % _SECOND == 0:
        changed += 2 * _SECOND  # the coarsest clock, FAT's
    return changed < now


def installation_key() -> int:
    """Two commits can bear one version number, and a parser can be upgraded alone."""
    package = os.path.dirname(hygiene.__file__)
    libraries = [entry for entry in sys.path if entry.endswith("-packages") and os.path.isdir(entry)]
    stamps = [stamp(os.stat(path)) for path in (*sorted(_modules(package)), *libraries)]
    return hash((digest(hygiene.__version__ + sys.version), *stamps))


def _modules(folder: str) -> Iterator[str]:
    for entry in os.scandir(folder):
        if entry.name.endswith(".py"):
            yield entry.path
        elif entry.name != "__pycache__" and entry.is_dir():
            yield from _modules(entry.path)


def sparse_key(root: str) -> tuple[int, ...]:
    """In a sparse checkout, attributes can come from files that only the index has."""
    index = os.path.join(git_folder(root) or root, "index")
    return stamp(os.stat(index)) if is_sparse(root) and os.path.exists(index) else ()


def survey(folder: str, root: str) -> tuple[int, tuple[str, ...]] | None:
    """A digest of the folder's names, and the files in it that hold settings. None for another repository."""
    from hygiene.settings.opt_outs import config_paths

    names = sorted(os.listdir(folder))
    present = {name.lower() for name in names}
    if ".git" in present and folder != root:
        return None
    paths = [*config_paths(folder, root), *(os.path.join(folder, name) for name in SETTINGS_NAMES)]
    if folder != root:  # the root's include some in git's folder, which come and go unseen
        paths = [path for path in paths if os.path.basename(path) in present]
    return digest("/".join(names)), tuple(paths)


def settings_stamps(paths: tuple[str, ...], now: int) -> tuple[tuple[int, ...], ...] | None:
    """None while one of them is too new to be told from its next version."""
    stamps: list[tuple[int, ...]] = []
    for path in paths:
        try:
            status = os.stat(path)
        except OSError as error:
            stamps.append((error.errno or 0,))
            continue
        if stat.S_ISREG(status.st_mode) and not is_settled(status, now):
            return None
        stamps.append(stamp(status))
    return tuple(stamps)
