"""Writes a baseline's file whole or not at all."""

import os
from collections.abc import Mapping

from hygiene.core.errors import HygieneError
from hygiene.files.reading import Skip, read_file
from hygiene.files.writing import replace_file, uninterrupted
from hygiene.lint.baseline.file import Entries, render


def write_baseline(path: str, files: Mapping[str, Entries]) -> None:
    text = render(files).encode()
    try:
        if not os.path.lexists(path):
            with uninterrupted(), open(path, "xb") as file:
                file.write(render({}).encode())
        old, status = read_file(path)
        # git may have checked it out with CRLF.
        new = text.replace(b"\n", b"\r\n") if old.endswith(b"\r\n") else text
        if new != old:
            replace_file(path, old, new, status)
    except (Skip, HygieneError) as cause:
        raise HygieneError(f"{os.path.relpath(path)}: cannot be written: {cause}") from None
