"""Spreads files over processes, and gives their reports back in order.

`multiprocessing.Pool` hangs when a worker dies, and `ProcessPoolExecutor` then fails every file.
"""

import multiprocessing
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Sequence
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from hygiene.files.target import Target
from hygiene.report import Report

_BATCH = 24
_MAX_AHEAD = 2000  # reports that may wait for a slow file before them

Work = Callable[[Target], Report]


def map_in_order(work: Work, targets: Sequence[Target], jobs: int) -> Generator[Report, None, None]:
    pool = _Pool(work, targets, jobs)
    try:
        for index in range(len(targets)):
            while index not in pool.done:
                pool.hand_out(index + _MAX_AHEAD)
                pool.collect()
            yield pool.done.pop(index)
    finally:
        pool.close()


class _Pool:
    def __init__(self, work: Work, targets: Sequence[Target], jobs: int) -> None:
        self.done: dict[int, Report] = {}
        self._work, self._targets, self._jobs = work, targets, jobs
        starts = range(0, len(targets), _BATCH)
        self._batches = deque(range(start, min(start + _BATCH, len(targets))) for start in starts)
        self._processes: dict[Connection, BaseProcess] = {}
        self._assigned: dict[Connection, deque[range]] = {}

    def hand_out(self, limit: int) -> None:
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
                return  # `collect` finds it dead

    def collect(self) -> None:
        ready = wait(list(self._assigned))
        for connection in [each for each in self._assigned if each in ready]:
            try:
                reports = connection.recv()
            except (EOFError, OSError):
                self._bury(connection)
            else:
                self.done.update(zip(self._assigned[connection].popleft(), reports, strict=True))

    def close(self) -> None:
        for connection, process in self._processes.items():
            connection.close()
            process.terminate()
        for process in self._processes.values():
            process.join()

    def _start(self) -> None:
        forks = sys.platform == "linux"
        context = multiprocessing.get_context("fork") if forks else multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        inherited = [ours, *self._processes] if forks else []
        process = context.Process(
            target=_serve, args=(theirs, inherited, self._work, self._targets), daemon=True
        )
        # A Ctrl-C must not reach the worker before it has chosen to ignore it.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT]) if forks else None
        try:
            process.start()
            self._processes[ours], self._assigned[ours] = process, deque()
        finally:
            theirs.close()
            if mask is not None:
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def _bury(self, connection: Connection) -> None:
        """Try a dead worker's files again one at a time, and name any that kills a worker on its own."""
        process, batches = self._processes.pop(connection), self._assigned.pop(connection)
        connection.close()
        process.join()
        fatal = batches.popleft() if batches else range(0)
        if len(fatal) == 1:
            error = f"the process that was working on it died (status {process.exitcode})"
            self.done[fatal.start] = Report(self._targets[fatal.start].path, error=error)
        else:
            batches.extend(range(index, index + 1) for index in fatal)
        self._batches = deque(sorted((*batches, *self._batches), key=lambda batch: batch.start))


def _serve(
    connection: Connection, inherited: list[Connection], work: Work, targets: Sequence[Target]
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # While we hold the parent's ends, we would never see it go.
    for each in inherited:
        each.close()
    try:
        while True:
            connection.send([work(targets[index]) for index in connection.recv()])
    except (EOFError, OSError):
        return
