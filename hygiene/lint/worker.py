"""A process that answers each request with `serve(request)`."""

import signal
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.connection import wait
from typing import Any

from hygiene.files.writing import uninterrupted

Serve = Callable[[Any], object]

# Windows cannot fork, and on macOS that is not safe.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"


class Worker:
    def __init__(self, serve: Serve, siblings: Collection["Worker"]) -> None:
        context: Any = get_context(START_METHOD)
        self._pipe, theirs = context.Pipe()
        # While a forked worker holds our ends of the pipes, it never sees us go.
        inherited = [worker._pipe for worker in (self, *siblings)] if START_METHOD == "fork" else []
        self._process = context.Process(target=_answer, args=(theirs, serve, inherited), daemon=True)
        with uninterrupted():  # a Ctrl-C must not reach it before it has chosen to ignore that
            self._process.start()
        theirs.close()
        self.send, self.receive = self._pipe.send, self._pipe.recv

    def stop(self) -> int | None:
        """Returns its exit status."""
        self._pipe.close()
        if sys.platform == "win32":  # there `terminate` cannot be held back during a write
            self._process.join(timeout=5)
        self._process.terminate()
        self._process.join()
        status: int | None = self._process.exitcode
        return status

    @staticmethod
    def ready(workers: Collection["Worker"]) -> list["Worker"]:
        pipes = wait([worker._pipe for worker in workers])
        return [worker for worker in workers if worker._pipe in pipes]


def _answer(pipe: Any, serve: Serve, inherited: list[Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_SETMASK, ())
    for other in inherited:
        other.close()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(serve(pipe.recv()))
