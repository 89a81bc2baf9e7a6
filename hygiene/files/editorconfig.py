"""The `.editorconfig` properties of a file.

The library matches the globs. Its own lookup parses every `.editorconfig` again for each file.
"""

import os
import re
from collections.abc import Callable
from functools import cache, partial
from operator import methodcaller
from typing import NamedTuple

from hygiene.files.paths import relative_name
from hygiene.files.reading import config_lines

_SIMPLE_GLOB = re.compile(r"(\*?)([\w.+-]*+)(?:\{([\w.+-]++(?:,[\w.+-]++)+)\}([\w.+-]*+))?")

Properties = tuple[tuple[str, str], ...]


class _Section(NamedTuple):
    matches: Callable[[str], object]
    by_base_name: bool
    values: list[tuple[str, str]]


def editorconfig_for(location: str, repository: str) -> Properties:
    """Later ones override earlier ones."""
    parent, _, base = location.rpartition(os.sep)
    properties: list[tuple[str, str]] = []
    for folder, sections in _chain(parent or os.sep, repository):
        for matches, by_base_name, values in sections:
            if matches(base if by_base_name else "/" + relative_name(location, folder)):
                properties += values
    return tuple(properties)


@cache
def _chain(folder: str, repository: str) -> tuple[tuple[str, list[_Section]], ...]:
    """The files that apply in a folder, outermost first. Those above the repository are not its word."""
    is_root, sections = _parse(folder)
    parent = os.path.dirname(folder)
    outer = () if is_root or folder in (repository, parent) else _chain(parent, repository)
    return (*outer, (folder, sections)) if sections else outer


def _parse(folder: str) -> tuple[bool, list[_Section]]:
    preamble: list[tuple[str, str]] = []
    values, sections = preamble, []
    for line in map(str.strip, config_lines(folder, ".editorconfig")):
        if line.startswith("[") and "]" in line:
            glob, values = line[1 : line.rindex("]")], []
            by_base_name = "/" not in glob and "**" not in glob
            sections.append(_Section(_matcher(glob, by_base_name), by_base_name, values))
        elif "=" in line and not line.startswith(("#", ";")):
            key, _, value = line.lower().partition("=")
            values.append((key.strip(), value.partition(" #")[0].partition(" ;")[0].strip()))
    return ("root", "true") in preamble, sections


def _matcher(glob: str, by_base_name: bool) -> Callable[[str], object]:
    # Nearly every glob is a name or an ending, with one list at most. These need no import and no regex.
    if simple := _SIMPLE_GLOB.fullmatch(glob):
        star, head, choices, tail = simple.groups("")
        endings = tuple(head + choice + tail for choice in choices.split(","))
        return methodcaller("endswith", endings) if star else endings.__contains__
    from editorconfig.fnmatch import cached_translate, fnmatchcase

    glob = glob.replace("\\#", "#").replace("\\;", ";")
    if not by_base_name:
        glob = "/" + glob.removeprefix("/") if "/" in glob else "**/" + glob
    try:
        regex, number_ranges = cached_translate(glob)
    except (re.error, RecursionError):
        return lambda name: False  # as in editors, a malformed glob matches nothing
    return partial(fnmatchcase, pat=glob) if number_ranges else regex.match
