"""Spreads work over processes, and gives the results back in order.

`multiprocessing.Pool` hangs when a worker dies, and `ProcessPoolExecutor` then fails every file.
"""

import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from functools import partial
from typing import Generic, TypeVar

if sys.platform == "linux":
    from hygiene.lint.parallel.forked_worker import Worker
else:
    from hygiene.lint.parallel.spawned_worker import Worker

Item = TypeVar("Item")
Result = TypeVar("Result")

_MAX_AHEAD = 100  # batches that may wait for a slow one before them


class Pool(Generic[Item, Result]):
    def __init__(
        self,
        work: Callable[[Sequence[Item]], Result],
        items: Sequence[Item],
        jobs: int,
        batch_size: int,
        failure: Callable[[Item, str], Result],
    ) -> None:
        self._work, self._items, self._jobs, self._failure = work, items, jobs, failure
        indexes = range(len(items))
        self._batches = deque(indexes[start : start + batch_size] for start in indexes[::batch_size])
        self._max_ahead = _MAX_AHEAD * batch_size
        self._done: dict[int, tuple[int, Result]] = {}
        """By where each batch starts: where it ends, and its result."""
        self._assigned: dict[Worker, deque[range]] = {}
        """The batches that each worker owes us."""

    def results(self) -> Generator[Result, None, None]:
        try:
            index = 0
            while index < len(self._items):
                while index not in self._done:
                    self._hand_out(index + self._max_ahead)
                    self._collect()
                index, result = self._done.pop(index)
                yield result
        finally:
            for worker in self._assigned:
                worker.stop()

    def _hand_out(self, limit: int) -> None:
        # Each worker holds a second batch, so that it never waits for us.
        while self._batches and self._batches[0].start < limit:
            if len(self._assigned) < self._jobs:
                serve = partial(_serve, self._work, self._items)
                self._assigned[Worker(serve, list(self._assigned))] = deque()
            worker = min(self._assigned, key=lambda each: len(self._assigned[each]))
            if len(self._assigned[worker]) >= 2:
                return
            self._assigned[worker].append(batch := self._batches.popleft())
            with suppress(OSError):  # `_collect` will find it dead
                worker.send(batch)

    def _collect(self) -> None:
        for worker in Worker.ready(self._assigned):
            try:
                result = worker.receive()
            except (EOFError, OSError):
                self._reassign(self._assigned.pop(worker), worker.stop())
            else:
                batch = self._assigned[worker].popleft()
                self._done[batch.start] = batch.stop, result

    def _reassign(self, batches: deque[range], status: int | None) -> None:
        """Try a dead worker's items again one at a time, and fail any that kills a worker on its own."""
        fatal = batches.popleft() if batches else range(0)
        if len(fatal) == 1:
            error = f"the process that was working on it died (status {status})"
            self._done[fatal.start] = fatal.stop, self._failure(self._items[fatal.start], error)
        else:
            batches.extend(range(index, index + 1) for index in fatal)
        self._batches = deque(sorted((*batches, *self._batches), key=lambda batch: batch.start))


def _serve(
    work: Callable[[Sequence[Item]], Result],
    items: Sequence[Item],
    receive: Callable[[], range],
    send: Callable[[Result], None],
) -> None:
    """The life of a worker. It ends when we go, and leaves a Ctrl-C to us."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_SETMASK, ())
    with suppress(EOFError, OSError):
        while True:
            batch = receive()
            send(work(items[batch.start : batch.stop]))
