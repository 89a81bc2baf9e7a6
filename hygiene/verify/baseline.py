"""The verdict on hygiene's own baseline, which a clean-up prunes in the same commit."""

import re

from hygiene.verify.compare import SAME, Outcome

_ENTRY = re.compile(rb"(.*) x([0-9]{1,9})")


def judge_baseline(old: bytes, new: bytes) -> Outcome:
    """One that only lost entries lets nothing new through, and no program of the project reads it."""
    before, after = _counts(old), _counts(new)
    if old.splitlines()[:1] == new.splitlines()[:1] and all(
        count <= before.get(line, 0) for line, count in after.items()
    ):
        return SAME
    return Outcome("changed", "the baseline differs by more than pruning")


def _counts(data: bytes) -> dict[bytes, int]:
    lines = ((line, _ENTRY.fullmatch(line)) for line in map(bytes.rstrip, data.splitlines()) if line)
    return dict(sorted((entry[1], int(entry[2])) if entry else (line, 1) for line, entry in lines))
