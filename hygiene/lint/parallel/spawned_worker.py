"""A worker for Windows, which cannot fork, and for macOS, where that is not safe."""

import sys
from collections.abc import Callable, Collection
from multiprocessing import get_context
from multiprocessing.connection import wait
from typing import Any

from hygiene.files.writing import uninterrupted


class Worker:
    """A process that runs `serve(receive, send)`."""

    def __init__(self, serve: Callable[..., None], siblings: Collection["Worker"]) -> None:
        context = get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_run, args=(serve, theirs), daemon=True)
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
        return self._process.exitcode

    @staticmethod
    def ready(workers: Collection["Worker"]) -> list["Worker"]:
        pipes = wait([worker._pipe for worker in workers])
        return [worker for worker in workers if worker._pipe in pipes]


def _run(serve: Callable[..., None], pipe: Any) -> None:
    serve(pipe.recv, pipe.send)
