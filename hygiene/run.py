"""Runs a linter over many files, on one core or on all."""

import os
from collections.abc import Callable, Generator, Sequence

from hygiene.files.target import Target
from hygiene.report import Report

_FILES_PER_PROCESS = 150  # fewer do not pay for starting one


def run(
    work: Callable[[Target], Report], targets: Sequence[Target], jobs: int | None = None
) -> Generator[Report, None, None]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    jobs = min(jobs or cores, len(targets) // _FILES_PER_PROCESS, 60)  # Windows waits on 63 handles at most
    if jobs < 2:
        return (work(target) for target in targets)
    from hygiene.pool import map_in_order

    return map_in_order(work, targets, jobs)
