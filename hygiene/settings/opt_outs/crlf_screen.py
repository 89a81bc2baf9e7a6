"""Whether a file may be asked to have CRLF. Every clean file asks this, so it must be quick."""

import os
from typing import NamedTuple

from hygiene.files import editorconfig
from hygiene.files.git import attribute_files
from hygiene.files.git.attributes import patterns_with_attribute
from hygiene.files.memos import tree_memo
from hygiene.files.paths import inherited
from hygiene.files.target import Folder
from hygiene.files.tree import judged

_CONFIG_FILES = (os.sep + attribute_files.FILE_NAME, os.sep + editorconfig.FILE_NAME)


class _Screen(NamedTuple):
    endings: tuple[str, ...]
    """In lower case."""
    holds_below: bool
    """It serves the folders below as well, down to one with a file of its own."""


def may_ask_for_crlf(folder: Folder, base: str) -> bool:
    """True at least for every file whose attributes or properties name CRLF."""
    return base.lower().endswith(_endings(folder))


@tree_memo
def _endings(folder: Folder) -> tuple[str, ...]:
    screen = _screen(folder.config_folder, folder.root)
    return (screen if screen.holds_below else _screen(folder.location, folder.root)).endings


@inherited
def _screen(outer: _Screen | None, folder: str, root: str) -> _Screen:
    if outer and outer.holds_below and not any(judged().has(folder + name) for name in _CONFIG_FILES):
        return outer
    patterns = patterns_with_attribute("eol", "crlf", folder, root)
    patterns += editorconfig.patterns_with_property("end_of_line", "crlf", folder, root)
    endings = {ending for wildcard, prefix in patterns for ending in wildcard.endings_in(prefix)}
    return _Screen(
        tuple(ending.rpartition("/")[2].lower() if ending.isascii() else "" for ending in endings),
        all(wildcard.by_base_name for wildcard, _ in patterns),
    )
