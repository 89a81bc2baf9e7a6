"""Numbers that change whenever something that a result depends on does."""

import os
import sys
from collections.abc import Callable, Iterator
from operator import attrgetter
from zlib import adler32, crc32

import hygiene
from hygiene.files.git.attribute_files import is_sparse
from hygiene.files.repository import git_folder

_SECOND = 1_000_000_000

# A program can put a file's old modification time back, but not the time of its last status change.
stamp: Callable[[os.stat_result], tuple[int, ...]] = attrgetter(
    "st_size", "st_mtime_ns", "st_ctime_ns", "st_ino", "st_mode"
)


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
