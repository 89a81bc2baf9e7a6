"""Compares the lines of a file's versions."""

from collections import defaultdict

from hygiene.core.alignment import changes_by_fix, same_lines, split_lines

LF, CRLF = b"\n", b"\r\n"


def endings(data: bytes) -> set[bytes]:
    crlf = data.count(CRLF)
    return {ending for ending, count in ((CRLF, crlf), (LF, data.count(LF) - crlf)) if count}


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
