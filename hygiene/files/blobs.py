"""The text of many of git's objects, from one command."""

import io
from collections.abc import Iterator, Sequence

from hygiene.files import git


def read_blobs(root: str, hashes: Sequence[str]) -> Iterator[bytes | None]:
    """In order. None stands for one that git does not have."""
    query = "".join(f"{each}\n" for each in hashes).encode()
    answers = io.BytesIO(git.run_git(root, "cat-file", "--batch", stdin=query) if hashes else b"")
    for _ in hashes:
        size = answers.readline().split()[-1]
        yield answers.read(int(size) + 1)[:-1] if size.isdigit() else None
