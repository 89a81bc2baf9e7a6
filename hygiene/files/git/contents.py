"""What git knows of the working files' contents, so that they need not be read."""

import os
import re
import time
from typing import NamedTuple

from hygiene.files import git
from hygiene.files.paths import locate
from hygiene.files.repository import is_true

_ENTRY = r"([^\0]++)\0  ctime: ([0-9]++).*+\n  mtime: ([0-9]++).*+\n.*+\n.*+\n  size: ([0-9]++).*+\n"
_SETTLING_SECONDS = 1.1  # a later edit cannot fall into the same whole second


class Contents(NamedTuple):
    identities: dict[str, str]
    """By location, a text that changes with the file: its tag, mode, blob, name and size.

    A file has none where git's word is not enough. Converted line endings show in the size.
    """
    names: list[str]
    """Of all files, tracked or not. An untracked folder is one name."""
    changed: list[str]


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
        self._entries = git.Running(root, "ls-files", "-v", "--stage", "--debug", "-z")
        options = ("--name-only", "-z", "--ignore-submodules", "--no-renames")
        self._changed = git.Running(root, "diff-files", *options, config=git.without_filters(root))

    def contents(self) -> Contents | None:
        """None if git has been told not to look closely."""
        entries = re.findall(_ENTRY, os.fsdecode(self._entries.output()))
        name_at = entries[0][0].index("\t") + 1 if entries else 0
        names = [entry[0][name_at:] for entry in entries]
        inside, long_past = locate(self._root, ""), self._started - _SETTLING_SECONDS
        # git compares whole seconds, and reads a file again if it was modified as late as the index.
        # It takes no such care over the status-change time, so where the two differ, we must.
        identities = {
            inside + name: f"{record}\0{size}" if changed == modified else f"{record}\0{size}\0{changed}"
            for name, (record, changed, modified, size) in zip(names, entries, strict=True)
            if record[0] == "H" and (changed == modified or int(changed) < long_past)
        }
        if os.sep != "/":
            identities = {location.replace("/", os.sep): each for location, each in identities.items()}
        changed_names = self._changed.records()
        for name in changed_names:
            identities.pop(locate(self._root, name), None)
        names += self._untracked.records()
        if self._index_status() != self._index_before or not self._compares_fully():
            return None
        return Contents(identities, names, changed_names)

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
