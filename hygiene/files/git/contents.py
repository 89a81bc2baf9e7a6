"""What git knows of the working files' contents, so that they need not be read."""

import os
import re
import time
from typing import NamedTuple

from hygiene.files import git
from hygiene.files.paths import locate
from hygiene.files.repository import is_true
from hygiene.files.tree import DISK

_ENTRY = r"([^\0]++)\0  ctime: ([0-9]++).*+\n  mtime: ([0-9]++).*+\n.*+\n.*+\n  size: ([0-9]++).*+\n"
_SETTLING_SECONDS = 1.1  # a later edit cannot fall into the same whole second


class Differences(NamedTuple):
    """Between the index and the working tree."""

    changed: list[str]
    untracked: list[str]
    """Ignored files too. An untracked folder is one name."""


class Identities(NamedTuple):
    of_location: dict[str, str]
    """A text that changes with an entry: its tag, mode, blob, name and size.

    Converted line endings show in the size. A file has none where git's word is not enough.
    """
    are_settled: bool
    """The same index will give the same ones later."""


def blob_of(identity: str) -> str:
    return identity.split(" ", 3)[2]


def is_blob(blob: str, data: bytes) -> bool:
    import hashlib

    digest = hashlib.new(
        "sha1" if len(blob) == 40 else "sha256", b"blob %d\0" % len(data), usedforsecurity=False
    )
    digest.update(data)
    return digest.hexdigest() == blob


class Survey:
    """git starts on it at once, on the other cores."""

    def __init__(self, root: str) -> None:
        self._root, self._started = root, time.time()
        self._index = os.environ.get("GIT_INDEX_FILE") or f"{git.git_folder(root)}/index"
        self._index_before = self._index_status()
        self._untracked = git.Running(root, "ls-files", "--others", "--directory", "-z")
        options = ("--name-only", "-z", "--ignore-submodules", "--no-renames")
        self._changed = git.Running(root, "diff-files", *options, config=git.without_filters(root))

    def index_state(self) -> bytes:
        """Its times alone may be too coarse, and git can be told to leave out its checksum."""
        return repr(self._index_before).encode() + (DISK.read(os.path.join(self._root, self._index)) or b"")

    def differences(self) -> Differences | None:
        """None if git has been told not to look closely."""
        found = Differences(self._changed.records(), self._untracked.records())
        return found if self._index_status() == self._index_before and self._compares_fully() else None

    def identities(self) -> Identities:
        """They hold for the files that have not changed."""
        listing = git.run_git(self._root, "ls-files", "-v", "--stage", "--debug", "-z")
        entries = re.findall(_ENTRY, os.fsdecode(listing))
        if not entries or self._index_status() != self._index_before:
            return Identities({}, are_settled=False)
        name_at = entries[0][0].index("\t") + 1
        inside, long_past = locate(self._root, ""), self._started - _SETTLING_SECONDS
        # git compares whole seconds, and reads a file again if it was modified as late as the index.
        # It takes no such care over the status-change time, so where the two differ, we must.
        found = {
            inside + record[name_at:]: f"{record}\0{size}"
            if changed == modified
            else f"{record}\0{size}\0{changed}"
            for record, changed, modified, size in entries
            if record[0] == "H" and (changed == modified or int(changed) < long_past)
        }
        are_settled = len(found) == len(entries) or len(found) == sum(each[0][0] == "H" for each in entries)
        if os.sep != "/":
            found = {location.replace("/", os.sep): each for location, each in found.items()}
        return Identities(found, are_settled)

    def _index_status(self) -> tuple[int, ...]:
        try:
            status = os.stat(os.path.join(self._root, self._index))
        except OSError:
            return (0,)
        return status.st_mtime_ns, status.st_ino, status.st_size

    def _compares_fully(self) -> bool:
        settings = git.configuration(self._root)
        is_minimal = settings.get("core.checkstat", "").lower() == "minimal"
        return is_true(settings.get("core.trustctime", "true")) and not is_minimal
