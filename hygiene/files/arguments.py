"""File names as a command line gives them."""

import os
from collections.abc import Iterable, Iterator

from hygiene.files.reading import read_config_text


def expand_lists(arguments: Iterable[str]) -> Iterator[str]:
    """Replace `@FILE` with the lines of FILE, unless a file of that very name exists."""
    for argument in arguments:
        if argument.startswith("@") and len(argument) > 1 and not os.path.lexists(argument):
            lines = read_config_text(argument[1:], strict=False).split("\n")
            yield from filter(None, map(_listed_name, lines))
        else:
            yield argument


def _listed_name(line: str) -> str:
    """Blanks around a name are strays, unless a file really has them."""
    line = line.removesuffix("\r")
    name = line.strip(" \t\r")
    # Windows finds `a` under the name `a `, and no file there ends in a blank.
    return line if line != name and os.name != "nt" and os.path.lexists(line) else name
