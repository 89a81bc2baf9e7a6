"""The cache's one file, in git's own folder. Whatever is wrong with it costs time and nothing else.

It is written in place, so that a killed run leaves nothing behind. A checksum tells a torn file.
"""

import marshal
import os
import stat
from contextlib import suppress
from typing import Any, NamedTuple
from zlib import crc32

_NAME = "hygiene-cache"
_FLAGS = sum(getattr(os, flag, 0) for flag in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))
MAX_BYTES = 32 * 1024 * 1024


class Stored(NamedTuple):
    capacity: int
    entries: dict[int, Any]


class CacheFile:
    def __init__(self, git_folder: str) -> None:
        self._path = os.path.join(git_folder, _NAME)

    def clock(self) -> int | None:
        """The time by the file system's own clock; None if we may not write."""
        with suppress(OSError):
            descriptor = os.open(self._path, os.O_WRONLY | os.O_CREAT | _FLAGS, 0o666)
            try:
                os.utime(descriptor if os.utime in os.supports_fd else self._path)
                status = os.fstat(descriptor)
                return status.st_mtime_ns if stat.S_ISREG(status.st_mode) else None
            finally:
                os.close(descriptor)
        return None

    def load(self) -> Stored:
        with suppress(OSError, ValueError, EOFError, TypeError), self._open(os.O_RDONLY, "rb") as file:
            checksum, data = file.read(4), file.read(MAX_BYTES)
            if data and checksum == crc32(data).to_bytes(4):
                return Stored(*marshal.loads(data))
        return Stored(0, {})

    def save(self, capacity: int, entries: dict[int, Any]) -> None:
        """Keeps the newest entries."""
        while True:
            if len(entries) > capacity:
                entries = dict(list(entries.items())[-capacity:])
            data = marshal.dumps((capacity, entries))
            if len(data) <= MAX_BYTES:
                break
            capacity = len(entries) // 2
        with suppress(OSError), self._open(os.O_WRONLY | os.O_TRUNC, "wb") as file:
            file.write(crc32(data).to_bytes(4) + data)

    def _open(self, flags: int, mode: str) -> Any:
        return os.fdopen(os.open(self._path, flags | _FLAGS), mode)
