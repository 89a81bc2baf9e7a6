"""Which lines differ between two versions of a text."""

import io
from collections.abc import Iterator

Change = tuple[int, int, int, int]
"""The lines replaced, and the lines that replace them, as two ranges from 0."""


def split_lines(data: bytes) -> list[bytes]:
    """As git splits them: at LF only, which stays."""
    return io.BytesIO(data).readlines()


def changes_by_fix(before: list[bytes], after: list[bytes]) -> Iterator[Change]:
    # Whitespace fixes keep lines in step, which saves a search that is quadratic at worst.
    in_step = _last_with_text(before) == _last_with_text(after)
    return _paired(before, after) if in_step else _aligned(before, after)


def same_lines(before: list[bytes], after: list[bytes]) -> dict[int, int]:
    """Where each line that is still there has moved to."""
    from difflib import SequenceMatcher

    blocks = SequenceMatcher(None, before, after).get_matching_blocks()
    return {old + offset: new + offset for old, new, size in blocks for offset in range(size)}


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
    from difflib import SequenceMatcher

    return (code[1:] for code in SequenceMatcher(None, before, after).get_opcodes() if code[0] != "equal")
