"""Compares the lines of a file's versions."""

from collections import defaultdict
from itertools import pairwise

from hygiene.core.alignment import changes_by_fix, same_lines, split_lines

LF, CRLF = b"\n", b"\r\n"


def endings(data: bytes) -> set[bytes]:
    crlf = data.count(CRLF)
    return {ending for ending, count in ((CRLF, crlf), (LF, data.count(LF) - crlf)) if count}


def converted_to(old: bytes, new: bytes) -> bytes | None:
    """The ending of all the new lines, if some of them used to have the other."""
    if len(endings(new)) != 1 or endings(old) <= endings(new):
        return None
    [ending] = endings(new)
    others = [line for line in split_lines(old) if endings(line) - {ending}]
    is_converted = ending not in endings(old) or set(_bare(others)) & set(_bare(lines_of(new)))
    return ending if is_converted else None


def lines_of(data: bytes) -> list[bytes]:
    """A line stays the same one when its ending is converted."""
    return split_lines(data.replace(CRLF, LF))


def edited_by_fix(lines: list[bytes], fixed: bytes) -> set[int]:
    return {line for start, end, _, _ in changes_by_fix(lines, lines_of(fixed)) for line in range(start, end)}


def counterparts(lines: list[bytes], others: list[bytes]) -> dict[int, int]:
    """For each line that the other version has too, even if it has moved, its index there."""
    found = same_lines(lines, others)
    unpaired = defaultdict(list)
    for other in sorted(set(range(len(others))).difference(found.values()), reverse=True):
        unpaired[others[other]].append(other)
    for index, line in enumerate(lines):
        if index not in found and line.strip() and unpaired.get(line):
            found[index] = unpaired[line].pop()
    return found


def retrimmed(lines: list[bytes], others: list[bytes]) -> set[int]:
    """The lines whose text the other version has in the same place, with other trailing blanks."""
    pairs = same_lines(_bare(lines), _bare(others))
    return {index for index, other in pairs.items() if lines[index] != others[other]}


def roughly_merged(base: list[bytes], ours: list[bytes], theirs: list[bytes]) -> tuple[bytes, dict[int, int]]:
    """A text with the edits of both sides, ours where they clash, and where our lines are in it."""
    in_ours, in_theirs = (same_lines(_bare(base), _bare(side)) for side in (ours, theirs))
    shared = [(each, in_ours[each], in_theirs[each]) for each in sorted(in_ours.keys() & in_theirs.keys())]
    merged: list[bytes] = []
    places = {}
    for last, this in pairwise([(-1, -1, -1), *shared, (len(base), len(ours), len(theirs))]):
        old, own, their = (slice(start + 1, end) for start, end in zip(last, this, strict=True))
        first = own.start
        if ours[own] == base[old]:
            merged += theirs[their]
            first = own.stop
        for index, line in enumerate(ours[first : own.stop + 1], first):
            places[index] = len(merged)
            merged.append(line)
    return b"".join(merged), places


def _bare(lines: list[bytes]) -> list[bytes]:
    """A line of nothing but blanks keeps them, as it has nothing else to be known by."""
    return [line.rstrip() or line for line in lines]
