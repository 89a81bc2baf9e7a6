"""Spreads work over processes, and gives the results back in order.

`multiprocessing.Pool` hangs when a worker dies, and `ProcessPoolExecutor` then fails every file.
"""

import multiprocessing
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Sequence
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_MAX_AHEAD = 2000  # results that may wait for a slow one before them
_FORKS = sys.platform == "linux"


class Pool(Generic[Item, Result]):
    def __init__(
        self,
        work: Callable[[Item], Result],
        items: Sequence[Item],
        jobs: int,
        batch_size: int,
        failure: Callable[[Item, str], Result],
    ) -> None:
        self._work, self._items, self._jobs, self._failure = work, items, jobs, failure
        indexes = range(len(items))
        self._batches = deque(indexes[start : start + batch_size] for start in indexes[::batch_size])
        self._done: dict[int, Result] = {}
        self._processes: dict[Connection, BaseProcess] = {}
        self._assigned: dict[Connection, deque[range]] = {}

    def results(self) -> Generator[Result, None, None]:
        try:
            for index in range(len(self._items)):
                while index not in self._done:
                    self._hand_out(index + _MAX_AHEAD)
                    self._collect()
                yield self._done.pop(index)
        finally:
            for connection, process in self._processes.items():
                connection.close()
                process.terminate()
            for process in self._processes.values():
                process.join()

    def _hand_out(self, limit: int) -> None:
        # Each worker holds a second batch, so that it never waits for us.
        while self._batches and self._batches[0].start < limit:
            if len(self._processes) < self._jobs:
                self._start()
            connection = min(self._assigned, key=lambda each: len(self._assigned[each]))
            if len(self._assigned[connection]) >= 2:
                return
            self._assigned[connection].append(batch := self._batches.popleft())
            try:
                connection.send(batch)
            except OSError:
                return  # `_collect` finds it dead

    def _collect(self) -> None:
        ready = wait(list(self._assigned))
        for connection in [each for each in self._assigned if each in ready]:
            try:
                results = connection.recv()
            except (EOFError, OSError):
                self._bury(connection)
            else:
                self._done.update(zip(self._assigned[connection].popleft(), results, strict=True))

    def _start(self) -> None:
        context = multiprocessing.get_context("fork") if _FORKS else multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        inherited = [ours, *self._processes] if _FORKS else []
        process = context.Process(
            target=_serve, args=(theirs, inherited, self._work, self._items), daemon=True
        )
        # A Ctrl-C must not reach the worker before it has chosen to ignore it.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT]) if _FORKS else None
        try:
            process.start()
            self._processes[ours], self._assigned[ours] = process, deque()
        finally:
            theirs.close()
            if mask is not None:
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def _bury(self, connection: Connection) -> None:
        """Try a dead worker's items again one at a time, and fail any that kills a worker on its own."""
        process, batches = self._processes.pop(connection), self._assigned.pop(connection)
        connection.close()
        process.join()
        fatal = batches.popleft() if batches else range(0)
        if len(fatal) == 1:
            error = f"the process that was working on it died (status {process.exitcode})"
            self._done[fatal.start] = self._failure(self._items[fatal.start], error)
        else:
            batches.extend(range(index, index + 1) for index in fatal)
        self._batches = deque(sorted((*batches, *self._batches), key=lambda batch: batch.start))


def _serve(
    connection: Connection, inherited: list[Connection], work: Callable[[Item], object], items: Sequence[Item]
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # While we hold the parent's ends, we would never see it go.
    for each in inherited:
        each.close()
    try:
        while True:
            connection.send([work(items[index]) for index in connection.recv()])
    except (EOFError, OSError):
        return
