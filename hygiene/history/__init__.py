"""Commands that work on many commits: `catch-up` and `blame-ignore`."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Protocol

from hygiene.files.git import GitError
from hygiene.files.git.blobs import Objects


class Watcher(Protocol):
    """Whoever tells the user how a long run goes."""

    def progress(self, done: int, total: int, things: str) -> None: ...

    def warn(self, warning: str) -> None: ...


@contextmanager
def object_store(root: str) -> Iterator[Objects]:
    objects = Objects(root)
    try:
        yield objects
    finally:
        with suppress(GitError):  # Ctrl-C ends git too, which is no error of its own
            objects.close()
