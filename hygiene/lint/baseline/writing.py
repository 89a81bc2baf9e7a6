"""Writes a baseline's file whole or not at all."""

import os
from collections.abc import Mapping

from hygiene.core.errors import HygieneError
from hygiene.files.reading import Skip, read_file
from hygiene.files.writing import replace_file, uninterrupted
from hygiene.lint.baseline.file import Baseline, Entries, render


def write_baseline(baseline: Baseline, files: Mapping[str, Entries]) -> None:
    path, text = baseline.path, render(files).encode()
    empty = render({}).encode()
    try:
        if not os.path.lexists(path):
            with uninterrupted(), open(path, "xb") as file:
                file.write(empty)
        old, status = read_file(path)
        if old not in (baseline.as_read, empty):
            raise HygieneError("it changed during this run; run the command again")
        # git may have checked it out with CRLF.
        new = text.replace(b"\n", b"\r\n") if old.endswith(b"\r\n") else text
        if new != old:
            replace_file(path, old, new, status)
    except (Skip, HygieneError) as cause:
        raise HygieneError(f"{os.path.relpath(path)}: cannot be written: {cause}") from None
