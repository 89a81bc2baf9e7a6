"""Finds the files whose fixes a test command rejects, in few runs of it."""

import os
from collections.abc import Callable, Sequence

Passes = Callable[[Sequence[str]], bool]
"""Tries the fixes of these files on top of those kept so far, and keeps them if the command passes."""


def rejected(paths: Sequence[str], passes: Passes) -> list[str]:
    """`paths` are sorted, so that the files of a folder stand together."""
    return _rejected(paths, passes, is_known_to_fail=False) if paths else []


def _rejected(paths: Sequence[str], passes: Passes, is_known_to_fail: bool) -> list[str]:
    if not is_known_to_fail and passes(paths):
        return []
    if len(paths) == 1:
        return list(paths)
    cut = _cut(paths)
    in_first = _rejected(paths[:cut], passes, is_known_to_fail=False)
    # With all of the first part kept, trying the second would repeat the run that failed.
    return in_first + _rejected(paths[cut:], passes, is_known_to_fail=not in_first)


def _cut(paths: Sequence[str]) -> int:
    """Between the most distant folders near the middle: test input tends to stand in one place."""
    middle, slack = len(paths) // 2, len(paths) // 6

    def closeness(cut: int) -> tuple[int, bool, int]:
        before, after = (os.path.dirname(path) for path in paths[cut - 1 : cut + 1])
        return len(os.path.commonpath([before, after])), before == after, abs(cut - middle)

    return min(range(middle - slack, middle + slack + 1), key=closeness)
