"""The time that one pattern may spend on one file."""

import time
from typing import Any, AnyStr

from hygiene.core.errors import HygieneError

_SECONDS_A_FILE = 2.0
_SECONDS_A_MEGABYTE = 2.0
_MAX_TIMEOUTS = 3


class Clock:
    def __init__(self, pattern: str) -> None:
        self._pattern = pattern
        self._seconds_left = _SECONDS_A_FILE
        self._timeouts = 0

    def start_file(self, size: int) -> None:
        self._seconds_left = _SECONDS_A_FILE + _SECONDS_A_MEGABYTE * size / 1e6

    def search(self, engine: Any, text: AnyStr, position: int) -> Any:
        """`engine` is a pattern of the `regex` package."""
        if self._timeouts >= _MAX_TIMEOUTS:
            raise self._expired()
        began = time.process_time()
        try:
            found = engine.search(text, position, timeout=self._seconds_left)
        except (TimeoutError, MemoryError):
            raise self._expired() from None
        self._seconds_left -= time.process_time() - began
        if self._seconds_left <= 0:
            raise self._expired()
        return found

    def _expired(self) -> HygieneError:
        self._timeouts += 1
        return HygieneError(f"the pattern `{self._pattern}` takes too long on this file; simplify it")
