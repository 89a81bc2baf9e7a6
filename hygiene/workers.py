"""A process that answers each request with `serve(request)`."""

import os
import pickle
import select
import signal
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

Serve = Callable[[Any], object]

_HEADER_BYTES = 8


class ForkedWorker:
    """For Linux, where importing `multiprocessing` would be a twentieth of a large run."""

    def __init__(self, serve: Serve, siblings: Iterable["ForkedWorker"]) -> None:
        requests, self._outgoing = os.pipe()
        self._incoming, answers = os.pipe()
        # A Ctrl-C must not reach the worker before it has chosen to ignore it.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            self._pid = os.fork()
            if not self._pid:
                try:
                    for worker in (self, *siblings):  # while we hold the parent's ends, we never see it go
                        worker._close()
                    self._incoming, self._outgoing = requests, answers
                    _answer(self.receive, self.send, serve)
                finally:
                    os._exit(1)
        finally:
            os.close(requests)
            os.close(answers)
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def send(self, message: object) -> None:
        data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
        unwritten = memoryview(len(data).to_bytes(_HEADER_BYTES) + data)
        while unwritten:
            unwritten = unwritten[os.write(self._outgoing, unwritten) :]

    def receive(self) -> Any:
        return pickle.loads(self._read(int.from_bytes(self._read(_HEADER_BYTES))))

    def stop(self) -> int | None:
        """Returns its exit status."""
        self._close()
        os.kill(self._pid, signal.SIGTERM)
        with suppress(ChildProcessError):  # whoever started us may have told the system to reap for us
            return os.waitstatus_to_exitcode(os.waitpid(self._pid, 0)[1])
        return None

    @staticmethod
    def ready(workers: Iterable["ForkedWorker"]) -> list["ForkedWorker"]:
        by_pipe = {worker._incoming: worker for worker in workers}
        poll = select.poll()
        for pipe in by_pipe:
            poll.register(pipe, select.POLLIN)
        return [by_pipe[pipe] for pipe, _ in poll.poll()]

    def _read(self, size: int) -> bytearray:
        data = bytearray()
        while len(data) < size:
            if not (piece := os.read(self._incoming, min(size - len(data), 1 << 16))):
                raise EOFError
            data += piece
        return data

    def _close(self) -> None:
        os.close(self._incoming)
        os.close(self._outgoing)


class SpawnedWorker:
    """For Windows, which cannot fork, and macOS, where that is not safe."""

    def __init__(self, serve: Serve, siblings: Iterable["SpawnedWorker"]) -> None:
        from multiprocessing import get_context

        context = get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_answer_on, args=(theirs, serve), daemon=True)
        self._process.start()
        theirs.close()
        self.send, self.receive = self._pipe.send, self._pipe.recv

    def stop(self) -> int | None:
        self._pipe.close()
        # On Windows `terminate` cannot be held back during a write, so first let it finish its batch.
        self._process.join(timeout=5)
        self._process.terminate()
        self._process.join()
        return self._process.exitcode

    @staticmethod
    def ready(workers: Iterable["SpawnedWorker"]) -> list["SpawnedWorker"]:
        from multiprocessing.connection import wait

        workers = list(workers)
        pipes = wait([worker._pipe for worker in workers])
        return [worker for worker in workers if worker._pipe in pipes]


Worker: Any = ForkedWorker if sys.platform == "linux" else SpawnedWorker


def _answer_on(pipe: Any, serve: Serve) -> None:
    _answer(pipe.recv, pipe.send, serve)


def _answer(receive: Callable[[], object], send: Callable[[object], None], serve: Serve) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        while True:
            send(serve(receive()))
