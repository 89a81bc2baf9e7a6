"""File names as a command line gives them."""

import os
from collections.abc import Iterable, Iterator

from hygiene.files.reading import read_config_text


def expand_lists(arguments: Iterable[str]) -> Iterator[str]:
    """Replace `@FILE` with the lines of FILE, unless a file of that very name exists."""
    for argument in arguments:
        if argument.startswith("@") and len(argument) > 1 and not os.path.lexists(argument):
            lines = read_config_text(argument[1:], strict=False).split("\n")
            yield from filter(None, (line.removesuffix("\r") for line in lines))
        else:
            yield argument
