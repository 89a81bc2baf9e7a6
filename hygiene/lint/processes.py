"""Runs a piece of work for each of many files, on one core or on all."""

import os
from collections.abc import Callable, Generator, Sequence
from functools import partial
from typing import TypeVar

from hygiene.core.errors import describe_failure
from hygiene.core.report import Report
from hygiene.files.reading import Skip
from hygiene.files.target import Target

Item = TypeVar("Item")
Result = TypeVar("Result")

_FILES_A_PROCESS = 150  # fewer do not pay for starting one
_MAX_PROCESSES = 60  # Windows waits on 63 handles at most


def run(
    work: Callable[[Target], Report], targets: Sequence[Target], jobs: int | None
) -> Generator[Report, None, None]:
    return spread(partial(_report_on, work), targets, jobs, _FILES_A_PROCESS, _failure)


def _report_on(work: Callable[[Target], Report], target: Target) -> Report:
    """Never raises: whatever goes wrong is this file's error, and the run goes on."""
    if target.error or (target.skip and target.skip != "symlink"):
        return Report(target.path, error=target.error, skipped=target.skip)
    try:
        return work(target)
    except Skip as reason:
        return Report(target.path, skipped=str(reason))
    except Exception as error:
        return _failure(target, describe_failure(error))


def _failure(target: Target, error: str) -> Report:
    return Report(target.path, error=error)


def spread(
    work: Callable[[Item], Result],
    items: Sequence[Item],
    jobs: int | None,
    items_a_process: int,
    failure: Callable[[Item, str], Result],
) -> Generator[Result, None, None]:
    """The results, in order. `failure` makes the result for an item that kills its process."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    jobs = min(jobs or cores, len(items) // items_a_process, _MAX_PROCESSES)
    if jobs < 2:
        return (work(item) for item in items)
    from hygiene.lint.pool import Pool

    return Pool(work, items, jobs, items_a_process // 6 + 1, failure).results()
