"""Reads and writes many of git's objects with one command."""

import io
import os
from collections.abc import Iterator, Sequence
from typing import IO

from hygiene.files import git
from hygiene.files.repository import is_partial


def fetch_missing(root: str, hashes: Sequence[str]) -> None:
    """In a partial clone, gets those that it lacks in one request. `cat-file` would make one for each."""
    if len(hashes) > 1 and is_partial(root):
        # To pack objects, git first fetches them all. Whoever reads one that cannot be had will say so.
        packing = ("pack-objects", "--stdout", "--quiet", "--window=0", "--compression=0")
        git.run_git(root, *packing, stdin=_one_a_line(hashes), allowed=(0, 128))


def _one_a_line(hashes: Sequence[str]) -> bytes:
    return "".join(f"{each}\n" for each in hashes).encode()


def _next_answer(answers: IO[bytes]) -> bytes | None:
    size = answers.readline().rpartition(b" ")[2].strip()
    return answers.read(int(size) + 1)[:-1] if size.isdigit() else None


def read_blobs(root: str, hashes: Sequence[str]) -> Iterator[bytes | None]:
    """In order. None stands for one that git does not have."""
    fetch_missing(root, hashes)
    output = git.run_git(root, "cat-file", "--batch", stdin=_one_a_line(hashes)) if hashes else b""
    answers = io.BytesIO(output)
    return (_next_answer(answers) for _ in hashes)


def write_blobs(root: str, texts: Sequence[bytes]) -> list[str]:
    """Stores the texts as they are, and gives their hashes."""
    stream = b"".join(b"blob\nmark :1\ndata %d\n%b\nget-mark :1\n" % (len(text), text) for text in texts)
    return git.run_git(root, "fast-import", "--quiet", "--depth=0", stdin=stream).decode().split()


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
        answers = self._by_process[os.getpid()].ask(os.fsencode(f"{name}\n"))
        if not answers.peek(1):
            self.close()  # git has given up, and this raises with its reason
        return _next_answer(answers)

    def close(self) -> None:
        if running := self._by_process.pop(os.getpid(), None):
            running.output()
