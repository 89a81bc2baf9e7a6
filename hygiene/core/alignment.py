"""Which lines differ between two versions of a text."""

import io
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from operator import itemgetter

Change = tuple[int, int, int, int]
"""The lines replaced, and the lines that replace them, as two ranges from 0."""
_Pair = tuple[int, int]
_MAX_ROUNDS = 8


def split_lines(data: bytes) -> list[bytes]:
    """As git splits them: at LF only, which stays."""
    return io.BytesIO(data).readlines()


def changes_by_fix(before: list[bytes], after: list[bytes]) -> Iterator[Change]:
    # Whitespace fixes keep lines in step, which saves a search.
    in_step = _last_with_text(before) == _last_with_text(after)
    return _paired(before, after) if in_step else _aligned(before, after)


def same_lines(before: list[bytes], after: list[bytes]) -> dict[int, int]:
    """Where each line that is still there has moved to. Its time is near linear, whatever the texts.

    As in patience diff, rare lines are matched first, and then the gaps between them.
    """
    moved: dict[int, int] = {}
    gaps = [(0, len(before), 0, len(after))]
    for _ in range(_MAX_ROUNDS):
        narrower: list[Change] = []
        for old, old_end, new, new_end in gaps:
            while old < old_end and new < new_end and before[old] == after[new]:
                moved[old] = new
                old, new = old + 1, new + 1
            while old < old_end and new < new_end and before[old_end - 1] == after[new_end - 1]:
                old_end, new_end = old_end - 1, new_end - 1
                moved[old_end] = new_end
            if old == old_end or new == new_end:
                continue
            if anchors := _in_order(_pairs(_places(before, old, old_end), _places(after, new, new_end))):
                moved.update(anchors)
                narrower += _between(anchors, (old, old_end, new, new_end))
        gaps = narrower
    return moved


def _places(lines: list[bytes], start: int, end: int) -> dict[bytes, list[int]]:
    places: dict[bytes, list[int]] = {}
    for index in range(start, end):
        places.setdefault(lines[index], []).append(index)
    return places


def _pairs(old: dict[bytes, list[int]], new: dict[bytes, list[int]]) -> list[_Pair]:
    """The first of a line with its first, and so on. Surest is a line as frequent on both sides."""
    shared = [line for line in old if line in new]
    surest = [line for line in shared if len(old[line]) == len(new[line])]
    return sorted(pair for line in surest or shared for pair in zip(old[line], new[line], strict=False))


def _in_order(pairs: list[_Pair]) -> list[_Pair]:
    """The most of these sorted pairs that do not cross."""
    ends: list[_Pair] = []  # for each length, the lowest end of a chain
    previous: dict[_Pair, _Pair | None] = {}
    for pair in pairs:
        length = bisect_left(ends, pair[1], key=itemgetter(1))
        previous[pair] = ends[length - 1] if length else None
        ends[length : length + 1] = [pair]
    chain, link = [], ends[-1] if ends else None
    while link:
        chain.append(link)
        link = previous[link]
    return chain[::-1]


def _between(pairs: Iterable[_Pair], within: Change) -> Iterator[Change]:
    old, old_end, new, new_end = within
    for old_next, new_next in (*pairs, (old_end, new_end)):
        if old < old_next or new < new_next:
            yield old, old_next, new, new_next
        old, new = old_next + 1, new_next + 1


def _last_with_text(lines: list[bytes]) -> int:
    return next((index for index in reversed(range(len(lines))) if lines[index].strip()), 0)


def _paired(before: list[bytes], after: list[bytes]) -> Iterator[Change]:
    first = None
    for index in range(max(len(before), len(after)) + 1):
        if before[index : index + 1] != after[index : index + 1]:
            first = index if first is None else first
        elif first is not None:
            yield first, min(index, len(before)), first, min(index, len(after))
            first = None


def _aligned(before: list[bytes], after: list[bytes]) -> Iterator[Change]:
    return _between(sorted(same_lines(before, after).items()), (0, len(before), 0, len(after)))
