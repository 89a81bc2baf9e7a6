"""The text of many of git's objects, from one command."""

import io
import os
from collections.abc import Iterator, Sequence

from hygiene.files import git


def read_blobs(root: str, hashes: Sequence[str]) -> Iterator[bytes | None]:
    """In order. None stands for one that git does not have."""
    query = "".join(f"{each}\n" for each in hashes).encode()
    answers = io.BytesIO(git.run_git(root, "cat-file", "--batch", stdin=query) if hashes else b"")
    for _ in hashes:
        size = answers.readline().split()[-1]
        yield answers.read(int(size) + 1)[:-1] if size.isdigit() else None


class Objects:
    """Answers one question after another from one git process, which starts on first need."""

    def __init__(self, root: str) -> None:
        self.root = root
        self._by_process: dict[int, git.Running] = {}  # a forked worker must not share its parent's pipes

    def __reduce__(self) -> tuple[type["Objects"], tuple[str]]:
        return Objects, (self.root,)

    def read(self, name: str) -> bytes | None:
        """None for an object that git does not have."""
        if os.getpid() not in self._by_process:
            self._by_process[os.getpid()] = git.Running(self.root, "cat-file", "--batch")
        answer = self._by_process[os.getpid()].ask(f"{name}\n".encode())
        size = answer.readline().rpartition(b" ")[2].strip()
        return answer.read(int(size) + 1)[:-1] if size.isdigit() else None

    def close(self) -> None:
        if running := self._by_process.pop(os.getpid(), None):
            running.output()
