"""The `.editorconfig` properties of a file.

The library matches the globs. Its own lookup parses every `.editorconfig` again for each file.
"""

import os
import re
from collections.abc import Callable
from functools import cache, partial

from hygiene.files.paths import relative_name
from hygiene.files.reading import config_lines

_Section = tuple[Callable[[str], bool], dict[str, str]]


def editorconfig_for(location: str, repository: str) -> dict[str, str]:
    properties: dict[str, str] = {}
    for folder, sections in _chain(location.rpartition(os.sep)[0] or os.sep, repository):
        name = "/" + relative_name(location, folder)
        for matches, values in sections:
            if matches(name):
                properties.update(values)
    return properties


@cache
def _chain(folder: str, repository: str) -> tuple[tuple[str, list[_Section]], ...]:
    """The files that apply in a folder, outermost first. Those above the repository are not its word."""
    is_root, sections = _parse(folder)
    parent = os.path.dirname(folder)
    outer = () if is_root or folder in (repository, parent) else _chain(parent, repository)
    return (*outer, (folder, sections)) if sections else outer


def _parse(folder: str) -> tuple[bool, list[_Section]]:
    preamble: dict[str, str] = {}
    values, sections = preamble, []
    for line in map(str.strip, config_lines(folder, ".editorconfig")):
        if line.startswith("[") and "]" in line:
            values = {}
            sections.append((_matcher(line[1 : line.rindex("]")]), values))
        elif "=" in line and not line.startswith(("#", ";")):
            key, _, value = line.lower().partition("=")
            values[key.strip()] = re.split(r"\s[#;]", value)[0].strip()
    return preamble.get("root") == "true", sections


def _matcher(glob: str) -> Callable[[str], bool]:
    if glob == "*":
        return bool
    from editorconfig.fnmatch import fnmatchcase

    glob = glob.replace("\\#", "#").replace("\\;", ";")
    matches = partial(fnmatchcase, pat="/" + glob.removeprefix("/") if "/" in glob else "**/" + glob)
    try:
        matches("")
    except (re.error, RecursionError):
        return lambda name: False  # as in editors, a malformed glob matches nothing
    return matches
