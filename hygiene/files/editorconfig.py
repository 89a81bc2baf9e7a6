"""The `.editorconfig` properties of a file."""

import os
from typing import NamedTuple

from hygiene.files.globs.editorconfig import editorconfig_wildcard
from hygiene.files.globs.wildcards import Wildcard
from hygiene.files.memos import tree_memo
from hygiene.files.paths import (
    folder_of,
    folder_prefix,
    inherited,
    repository_of,
)
from hygiene.files.tree import judged

FILE_NAME = ".editorconfig"


class Property(NamedTuple):
    key: str
    """In lower case."""
    value: str
    """As written."""
    file: str
    line: int


class _Section(NamedTuple):
    folder: str
    wildcard: Wildcard
    properties: list[Property]
    plain_values: dict[str, str]


def editorconfig_for(location: str, root: str) -> tuple[Property, ...]:
    """Later ones override earlier ones. Files above the repository do not count."""
    base = location.rpartition(os.sep)[2]
    properties: list[Property] = []
    for section, prefix in _seen_from(folder_of(location), root):
        if section.wildcard.matches(prefix + base):
            properties += section.properties
    return tuple(properties)


def has_sections(folder: str, root: str) -> bool:
    """Whether an `.editorconfig` stands in this folder or above."""
    return bool(_sections(folder, repository_of(root)))


def plain_values(folder: str, base: str, root: str) -> dict[str, str]:
    """A file's properties, unchecked and in lower case: enough for a screen, and quick."""
    values: dict[str, str] = {}
    for section, prefix in _seen_from(folder, root):
        if section.wildcard.matches(prefix + base):
            values |= section.plain_values
    return values


@tree_memo
def _seen_from(folder: str, root: str) -> list[tuple[_Section, str]]:
    """Each section, with the folder's prefix as that sees it."""
    return [(each, folder_prefix(folder, each.folder)) for each in _sections(folder, repository_of(root))]


def patterns_with_property(key: str, word: str, folder: str, root: str) -> list[tuple[Wildcard, str]]:
    """Those that may give a value with this word, each with the folder's prefix as it sees it."""
    return [
        (section.wildcard, prefix)
        for section, prefix in _seen_from(folder, root)
        if any(each.key == key and word in each.value.lower() for each in section.properties)
    ]


@inherited
def _sections(outer: list[_Section] | None, folder: str, repository: str) -> list[_Section]:
    is_root, own = _parse(folder)
    if is_root or not outer:
        return own
    return [each for each in outer if each.wildcard.may_reach(folder_prefix(folder, each.folder))] + own


def _parse(folder: str) -> tuple[bool, list[_Section]]:
    preamble: list[Property] = []
    plain: dict[str, str] = {}
    properties, sections = preamble, []
    for number, line in enumerate(map(str.strip, judged().lines(folder, FILE_NAME)), 1):
        if line.startswith("[") and "]" in line:
            properties, plain = [], {}
            if wildcard := editorconfig_wildcard(line[1 : line.rindex("]")]):
                sections.append(_Section(folder, wildcard, properties, plain))
        elif ("=" in line or ":" in line) and not line.startswith(("#", ";")):
            # The specification has only `=`, but several editors take a colon too.
            key, _, value = map(str.strip, line.partition("=" if "=" in line else ":"))
            properties.append(Property(key.lower(), value, os.path.join(folder, FILE_NAME), number))
            plain[key.lower()] = value.partition("#")[0].partition(";")[0].rstrip().lower()
    is_root = any(each.key == "root" and each.value.lower().startswith("true") for each in preamble)
    return is_root, sections
