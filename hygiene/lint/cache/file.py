"""The cache's one file. Whatever is wrong with it costs time and nothing else.

It is written in place, so that a killed run leaves nothing behind. A checksum tells a torn file.
"""

import marshal
import os
from contextlib import suppress
from typing import Any, NamedTuple
from zlib import crc32

_NAME = "hygiene-cache"
_FORMAT = 3  # it starts each checksum, so that a file in another format counts as torn
_FLAGS = sum(getattr(os, flag, 0) for flag in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))
_MAX_BYTES = 128 * 1024 * 1024
_MAX_TABLES = 3  # such as those of `check`, `fix` and lintrunner


class Recap(NamedTuple):
    state: int
    """Of all that it rests on."""
    entries: dict[str, Any]


class CacheFile:
    """A table for each kind of run. Only the one that is asked for is unpacked."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self.installation = (0, 0)
        self._tables: dict[int, bytes] = {}
        self._recaps: dict[int, tuple[int, bytes]] = {}
        with suppress(OSError, ValueError, EOFError, TypeError), self._open(os.O_RDONLY, "rb") as file:
            checksum, data = file.read(4), file.read(min(os.fstat(file.fileno()).st_size, _MAX_BYTES))
            if data and checksum == crc32(data, _FORMAT).to_bytes(4):
                self.installation, self._tables, self._recaps = marshal.loads(data)

    def table(self, key: int) -> dict[str, Any]:
        return marshal.loads(self._tables[key]) if key in self._tables else {}

    def recap(self, key: int, state: int) -> dict[str, Any] | None:
        known, entries = self._recaps.get(key, (None, b""))
        return marshal.loads(entries) if known == state else None

    def put_table(self, key: int, table: dict[str, Any], capacity: int) -> None:
        """Keeps its newest entries."""
        self._tables.pop(key, None)
        self._tables[key] = marshal.dumps(
            dict(list(table.items())[-capacity:]) if len(table) > capacity else table
        )

    def put_recap(self, key: int, recap: Recap) -> None:
        self._recaps[key] = recap.state, marshal.dumps(recap.entries)

    def save(self) -> None:
        """Keeps the newest tables."""
        tables = list(self._tables.items())[-_MAX_TABLES:]
        recaps = {key: self._recaps[key] for key, _ in tables if key in self._recaps}
        while len(data := marshal.dumps((self.installation, dict(tables), recaps))) > _MAX_BYTES:
            recaps.pop(tables.pop(0)[0], None)
        with suppress(OSError):
            os.makedirs(self._folder, exist_ok=True)
            with self._open(os.O_WRONLY | os.O_CREAT | os.O_TRUNC, "wb") as file:
                file.write(crc32(data, _FORMAT).to_bytes(4) + data)

    def _open(self, flags: int, mode: str) -> Any:
        return os.fdopen(os.open(os.path.join(self._folder, _NAME), flags | _FLAGS, 0o666), mode)
