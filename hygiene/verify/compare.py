"""Where two lists of tokens part, and what that amounts to."""

import re
from collections import Counter
from itertools import takewhile, zip_longest
from typing import NamedTuple

from hygiene.verify.comments import first_doubtful_edit
from hygiene.verify.tokens import Token, Version, Weight

_WORD = re.compile(r"\w+")


class Outcome(NamedTuple):
    verdict: str
    reason: str | None = None
    """What follows a `: ` is particular to the file. What comes before it is shared by its group."""
    line: int | None = None
    before: str | None = None
    """The source line, as `after` is."""
    after: str | None = None
    only_layout: bool = False
    """It passes, and not a word of a comment or of documentation differs."""

    @property
    def passes(self) -> bool:
        return self.verdict in ("same", "documentation")


SAME = Outcome("same", only_layout=True)


def compare(old: Version, new: Version) -> Outcome:
    if pair := _first_difference(old.program, new.program):
        if reason := _why_settings_may_agree(old.program, new.program):
            return _shown("unproven", reason, pair, old, new)
        return _shown("changed", None, pair, old, new)
    for reason in {**old.unsure, **new.unsure}:
        if pair := _first_difference(old.unsure[reason], new.unsure[reason]):
            return _shown("unproven", reason, pair, old, new)
    if lines := first_doubtful_edit(old, new):
        doubt = Outcome("unproven", "a comment that is not prose differs, or moved")
        return _with_lines(doubt, old, new, *_with_counterpart(old, new, *lines))
    verdict = "documentation" if _first_difference(old.documentation, new.documentation) else "same"
    return Outcome(verdict, only_layout=_wording(old) == _wording(new))


def _wording(version: Version) -> list[list[str]]:
    return [
        [word for token in tokens for word in _WORD.findall(token.value)]
        for tokens in (version.comments, version.documentation)
    ]


_Pair = tuple[Token | None, Token | None]


def _identity(token: Token) -> tuple[str, str, int]:
    return token.value, token.kind, token.key


def _first_difference(old: list[Token], new: list[Token]) -> _Pair | None:
    for index, (before, after) in enumerate(zip_longest(old, new)):
        if not before or not after or _identity(before) != _identity(after):
            if _is_only_appendix(old, index, new):
                return None, after
            return (before, None) if _is_only_appendix(new, index, old) else (before, after)
    return None


def _is_only_appendix(shorter: list[Token], index: int, longer: list[Token]) -> bool:
    """Whether all that is left of it was set aside, as heredocs are, and ends the longer list too."""
    rest = shorter[index:]
    is_aside = index and rest and rest[0].line < shorter[index - 1].line and len(shorter) < len(longer)
    return bool(is_aside) and list(map(_identity, rest)) == list(map(_identity, longer[-len(rest) :]))


def _why_settings_may_agree(old: list[Token], new: list[Token]) -> str | None:
    """Whether a new key or a new order matters is up to a program that we do not see."""
    if not old or not all(token.key for token in (*old, *new)):
        return None
    keys = {token.key for token in old}
    if not _first_difference(old, [token for token in new if token.key in keys]):
        return "entries were added, and the old ones have the values that they had"
    is_unique = len(keys) == len(old)  # of two entries with one key, the last wins
    if is_unique and Counter(map(_identity, old)) == Counter(map(_identity, new)):
        return "the keys are in another order"
    return None


def _shown(verdict: str, reason: str | None, pair: _Pair, old: Version, new: Version) -> Outcome:
    before, after = pair
    if not before or not after:
        lines = before.line if before else None, after.line if after else None
        if verdict == "unproven" and not (after and after.weight is Weight.PROGRAM):
            lines = _with_counterpart(old, new, *lines)
        return _with_lines(Outcome(verdict, reason), old, new, *lines)
    parts = zip(before.value.split("\n")[:-1], after.value.split("\n")[:-1], strict=False)
    alike = len(list(takewhile(lambda both: both[0] == both[1], parts)))  # whole lines of a long token
    is_spread = all(
        len(version.lines) >= each.line + alike for version, each in ((old, before), (new, after))
    )
    old_line, new_line = (each.line + (alike if is_spread else 0) for each in (before, after))
    if verdict == "changed":
        old_line, new_line = _next_difference(old, new, old_line, new_line)
    return _with_lines(Outcome(verdict, reason), old, new, old_line, new_line)


def _with_counterpart(
    old: Version, new: Version, old_line: int | None, new_line: int | None
) -> tuple[int | None, int | None]:
    """A side that has no line gets the one that holds the same code, if any does."""
    for before, after in zip(old.program, new.program, strict=False):
        if before.line == old_line or after.line == new_line:
            return old_line or before.line, new_line or after.line
    return old_line, new_line


def _next_difference(old: Version, new: Version, old_line: int, new_line: int) -> tuple[int, int]:
    """The end of a list or a key in a table has no line of its own, and gets an earlier one."""
    if old.line(old_line) != new.line(new_line):
        if old.line(old_line) == new.line(new_line - 1):
            return old_line + 1, new_line
        if old.line(old_line - 1) == new.line(new_line):
            return old_line, new_line + 1
    rest = zip_longest(old.lines[old_line - 1 :], new.lines[new_line - 1 :])
    steps = next((index for index, (before, after) in enumerate(rest) if before != after), 0)
    return old_line + steps, new_line + steps


def _with_lines(
    outcome: Outcome, old: Version, new: Version, old_line: int | None, new_line: int | None
) -> Outcome:
    before, after = old.line(old_line) if old_line else "", new.line(new_line) if new_line else ""
    if before == after or before.rstrip("\r\n") != after.rstrip("\r\n"):
        before, after = before.rstrip("\r\n"), after.rstrip("\r\n")
    line = min(new_line or old_line or 1, len(new.lines) or 1)
    return outcome._replace(line=line, before=before, after=after)
