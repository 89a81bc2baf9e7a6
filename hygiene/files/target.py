"""One file that a run looks at."""

from collections.abc import Container, Mapping
from typing import NamedTuple


class Target(NamedTuple):
    path: str
    """As shown: relative to the working directory."""
    location: str
    name: str
    """From the root of its tree, with forward slashes."""
    repository: str
    """The root of its git repository; empty outside one."""
    attributes: Mapping[str, str]
    skip: str | None = None
    error: str | None = None
    lines: Container[int] | None = None
