"""Where a file stands: the words of its path, and the names around it."""

import os
import re
from typing import NamedTuple

from hygiene.files.memos import tree_memo
from hygiene.files.tree import judged

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")


class Place(NamedTuple):
    directory: str
    """On the disk, where it need not exist."""
    folders: tuple[str, ...]
    """From the repository's root down. Those above it never count."""
    base: str
    """This, the stem and the extension are in lower case. The last two leave out a template's `.in`."""
    stem: str
    extension: str
    words: tuple[str, ...]
    """Of the stem."""


def place_of(location: str, name: str) -> Place:
    *folders, base = name.split("/")
    stem, extension = os.path.splitext(base.removesuffix(".in"))
    directory = os.path.dirname(location)
    return Place(directory, tuple(folders), base.lower(), stem.lower(), extension[1:].lower(), words_of(stem))


def words_of(name: str) -> tuple[str, ...]:
    """`HTMLTest_data2` has the words `html`, `test` and `data`."""
    return tuple(word.lower() for word in _WORD.findall(name))


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


@tree_memo
def names_in(directory: str) -> frozenset[str]:
    """In lower case. The only look at the tree that a role takes: at a file's folder, or one above it."""
    return frozenset(name.lower() for name in judged().names_in(directory))


@tree_memo
def count_of_extension(directory: str, extension: str) -> int:
    return sum(name.endswith(f".{extension}") for name in names_in(directory))
