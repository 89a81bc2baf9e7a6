"""The cache's one file. Whatever is wrong with it costs time and nothing else.

It is written in place, so that a killed run leaves nothing behind. A checksum tells a torn file.
"""

import marshal
import os
from contextlib import suppress
from typing import Any
from zlib import crc32

_NAME = "hygiene-cache"
_FORMAT = 2  # it starts each checksum, so that a file in another format counts as torn
_FLAGS = sum(getattr(os, flag, 0) for flag in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))
_MAX_BYTES = 128 * 1024 * 1024
_MAX_TABLES = 3  # such as those of `check`, `fix` and lintrunner


class CacheFile:
    """A table for each kind of run. Only the one that is asked for is unpacked."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self.installation = (0, 0)
        self._tables: dict[int, bytes] = {}
        with suppress(OSError, ValueError, EOFError, TypeError), self._open(os.O_RDONLY, "rb") as file:
            checksum, data = file.read(4), file.read(min(os.fstat(file.fileno()).st_size, _MAX_BYTES))
            if data and checksum == crc32(data, _FORMAT).to_bytes(4):
                self.installation, self._tables = marshal.loads(data)

    def table(self, key: int) -> dict[str, Any]:
        return marshal.loads(self._tables[key]) if key in self._tables else {}

    def save(self, key: int, table: dict[str, Any], capacity: int) -> None:
        """Keeps the newest tables, and of this one the newest entries."""
        if len(table) > capacity:
            table = dict(list(table.items())[-capacity:])
        others = [each for each in self._tables.items() if each[0] != key]
        tables = [*others, (key, marshal.dumps(table))][-_MAX_TABLES:]
        while len(data := marshal.dumps((self.installation, dict(tables)))) > _MAX_BYTES:
            del tables[0]
        with suppress(OSError):
            os.makedirs(self._folder, exist_ok=True)
            with self._open(os.O_WRONLY | os.O_CREAT | os.O_TRUNC, "wb") as file:
                file.write(crc32(data, _FORMAT).to_bytes(4) + data)

    def _open(self, flags: int, mode: str) -> Any:
        return os.fdopen(os.open(os.path.join(self._folder, _NAME), flags | _FLAGS, 0o666), mode)
