"""What the repository knows of a path, apart from its text."""

from typing import NamedTuple


class Entry(NamedTuple):
    executable: bool | None = None
    """By git's mode where git tracks the file; None where nothing can tell."""
    size: int = 0
    broken_link: str | None = None
    """Where a symlink points, if nothing is there."""
    collides_with: tuple[str, ...] = ()
    """Other paths that a file system which ignores case takes for this one, or for a folder of it."""
