"""Runs one tool against the clock."""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class Contender(NamedTuple):
    name: str
    commands: list[list[str]]
    statuses: tuple[int, ...] = (0, 1)
    prepare: Callable[[Path], None] | None = None
    """Untimed, before each run."""
    finish: Callable[[Path, Path], None] | None = None
    """Untimed: makes the edits that the tool only proposed, given the tree and the tool's output."""
    folder: Path | None = None
    """Where it runs, if not in the tree."""


class Measurement(NamedTuple):
    seconds: float
    megabytes: float


def measure(contender: Contender, tree: Path, output: Path) -> Measurement:
    seconds = peak = 0.0
    errors, result = output.with_suffix(".errors"), output.with_suffix(".result")
    stopwatch = [sys.executable, "-IS", str(Path(__file__).with_name("stopwatch.py")), str(result)]
    if contender.prepare:
        contender.prepare(tree)
    for command in contender.commands:
        with output.open("wb") as stdout, errors.open("wb") as stderr:
            subprocess.run(
                [*stopwatch, *command],
                cwd=contender.folder or tree,
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
                check=True,
            )
        status, elapsed, megabytes = map(float, result.read_text().split())
        if status not in contender.statuses:
            sys.exit(f"{contender.name} failed:\n{errors.read_text(errors='replace')[-2000:]}")
        seconds, peak = seconds + elapsed, max(peak, megabytes)
    if contender.finish:
        contender.finish(tree, output)
    return Measurement(seconds, peak)
