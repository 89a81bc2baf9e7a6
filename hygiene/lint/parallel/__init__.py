"""Runs a piece of work for each of many items, on one core or on all."""

import os
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import partial
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_MAX_PROCESSES = 60  # Windows waits on 63 handles at most
_BATCHES_A_PROCESS = 16  # more even out the work, fewer cost less to hand out
_PROGRESS_STEPS = 100
_MAX_BATCH = 1000


def spread_batches(
    work: Callable[[Sequence[Item]], Result],
    items: Sequence[Item],
    jobs: int | None,
    items_a_process: int,
    failure: Callable[[Item, str], Result],
) -> Generator[Result, None, None]:
    """A result for each batch, in order. `failure` makes the result for an item that kills its process."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    jobs = min(jobs or cores, len(items) // items_a_process, _MAX_PROCESSES)
    if jobs < 2:
        size = max(len(items) // _PROGRESS_STEPS, 1)
        return (work(items[start : start + size]) for start in range(0, len(items), size))
    from hygiene.lint.parallel.pool import Pool

    size = min(len(items) // (jobs * _BATCHES_A_PROCESS) + 1, _MAX_BATCH)
    return Pool(work, items, jobs, size, failure).results()


def spread(
    work: Callable[[Item], Result],
    items: Sequence[Item],
    jobs: int | None,
    items_a_process: int,
    failure: Callable[[Item, str], Result],
) -> Generator[Result, None, None]:
    """A result for each item, in order."""
    batches = spread_batches(
        partial(_each, work), items, jobs, items_a_process, lambda item, error: [failure(item, error)]
    )
    with closing(batches):
        for results in batches:
            yield from results


def _each(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    return [work(item) for item in items]
