"""A settings file, as the strings in it and where each stands."""

from collections.abc import Callable
from typing import NamedTuple

from hygiene.regex.text import Character

Path = tuple[str | int, ...]
"""The keys and list indexes that lead to a value."""


class Value(NamedTuple):
    raw: bytes
    """As written, less its quotes."""
    characters: Callable[[], list[Character]]
    """Most values are no pattern, so they are decoded on need."""


class Document(dict[Path, Value]):
    def beside(self, path: Path, *keys: str) -> bytes:
        """The value under these keys of the table that holds `path`; empty if there is none."""
        value = self.get((*path[:-1], *keys))
        return value.raw if value else b""


def key_of(path: Path) -> str:
    """Such as `repos.hooks.files`."""
    return ".".join(part for part in path if isinstance(part, str))
