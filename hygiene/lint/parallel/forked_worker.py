"""A worker for Linux. Importing `multiprocessing` would take a tenth of a run on a mid-sized tree."""

import os
import pickle
import select
import signal
from collections.abc import Callable, Collection
from typing import Any

from hygiene.files.writing import uninterrupted

_SIZE_BYTES = 8


class Worker:
    """A process that runs `serve(receive, send)`."""

    def __init__(self, serve: Callable[..., None], siblings: Collection["Worker"]) -> None:
        requests, answers = os.pipe(), os.pipe()
        self._ours, theirs = _Channel(answers[0], requests[1]), _Channel(requests[0], answers[1])
        with uninterrupted():  # a Ctrl-C must not reach it before it has chosen to ignore that
            self._pid = os.fork()
            if not self._pid:
                try:
                    for worker in (self, *siblings):
                        worker._ours.close()  # while it holds our ends, it never sees us go
                    serve(theirs.receive, theirs.send)
                    os._exit(0)
                finally:
                    os._exit(1)
        theirs.close()
        self.send, self.receive = self._ours.send, self._ours.receive

    def stop(self) -> int | None:
        """Returns its exit status."""
        try:
            os.kill(self._pid, signal.SIGTERM)
            self._ours.close()
            return os.waitstatus_to_exitcode(os.waitpid(self._pid, 0)[1])
        except (ProcessLookupError, ChildProcessError):  # whoever started us ignores SIGCHLD
            return None

    @staticmethod
    def ready(workers: Collection["Worker"]) -> list["Worker"]:
        by_descriptor = {worker._ours.incoming: worker for worker in workers}
        poll = select.poll()
        for descriptor in by_descriptor:
            poll.register(descriptor, select.POLLIN)
        return [by_descriptor[descriptor] for descriptor, _ in poll.poll()]


class _Channel:
    """It reads no further than one message, or `poll` would not know of the next."""

    def __init__(self, incoming: int, outgoing: int) -> None:
        self.incoming, self._outgoing = incoming, outgoing

    def send(self, message: object) -> None:
        data = pickle.dumps(message)
        with open(self._outgoing, "wb", closefd=False) as pipe:
            pipe.writelines((len(data).to_bytes(_SIZE_BYTES), data))

    def receive(self) -> Any:
        return pickle.loads(self._read(int.from_bytes(self._read(_SIZE_BYTES))))

    def close(self) -> None:
        os.close(self.incoming)
        os.close(self._outgoing)

    def _read(self, size: int) -> bytearray:
        data = bytearray(size)
        unread = memoryview(data)
        while unread:
            if not (count := os.readv(self.incoming, [unread])):
                raise EOFError
            unread = unread[count:]
        return data
