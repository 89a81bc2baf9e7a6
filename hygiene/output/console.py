"""Writes to stdout and stderr, with a progress bar on a terminal once a run passes a second."""

import sys
import time
from collections.abc import Iterable

from hygiene.output.text import printable

_WIDTH = 30
_QUIET_SECONDS = 1.0
_REDRAW_SECONDS = 0.1


class Console:
    def __init__(self, *, results_to_stderr: bool = False) -> None:
        self._results = sys.stderr if results_to_stderr else sys.stdout
        self._interactive = self._results.isatty()
        self._next_draw = time.monotonic() + _QUIET_SECONDS if sys.stderr.isatty() else None
        self._drawn = False
        self._warned: set[str] = set()

    def write(self, chunks: Iterable[str]) -> None:
        for chunk in chunks:
            self.write_bytes(chunk.encode("utf-8", "backslashreplace"))
        self._results.flush()

    def write_bytes(self, data: bytes) -> None:
        if self._interactive:
            self.clear()
        unwritten = memoryview(data)
        while unwritten:  # under PYTHONUNBUFFERED a write may be partial
            unwritten = unwritten[self._results.buffer.write(unwritten) or 0 :]
        if self._interactive:
            self._results.flush()

    def say(self, line: str) -> None:
        self.clear()
        print(printable(line), file=sys.stderr, flush=True)

    def warn(self, warning: str) -> None:
        if warning not in self._warned:
            self._warned.add(warning)
            self.say(f"warning: {warning}")

    def progress(self, done: int, total: int, things: str = "files") -> None:
        if self._next_draw is not None and time.monotonic() >= self._next_draw:
            bar = ("#" * (_WIDTH * done // total)).ljust(_WIDTH, "-")
            print(f"\r[{bar}] {done:,}/{total:,} {things}", end="", file=sys.stderr, flush=True)
            self._next_draw, self._drawn = time.monotonic() + _REDRAW_SECONDS, True

    def clear(self) -> None:
        if self._drawn:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
            self._drawn = False
