"""Where two lists of tokens part, and what that amounts to."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple

from hygiene.verify.comments import Comments
from hygiene.verify.tokens import Token, Weight

_WORD = re.compile(r"\w+")


class Outcome(NamedTuple):
    verdict: str
    reason: str | None = None
    """What follows a `: ` is particular to the file. What comes before it is shared by its group."""
    line: int | None = None
    before: str | None = None
    after: str | None = None
    only_layout: bool = False
    """It passes, and not a word of a comment or of documentation differs."""

    @property
    def passes(self) -> bool:
        return self.verdict in ("same", "documentation")


SAME = Outcome("same", only_layout=True)


class Version:
    """One side of a diff. A token outside the program is tied to its place in it, so that a move shows."""

    def __init__(self, data: bytes, tokens: Iterable[Token]) -> None:
        self.data = data
        self.program: list[Token] = []
        placed: dict[Weight, list[Token]] = defaultdict(list)
        for token in tokens:
            if token.weight is Weight.PROGRAM:
                self.program.append(token)
            else:
                placed[token.weight].append(token._replace(key=len(self.program)))
        self.documentation = placed[Weight.DOCUMENTATION]
        self.comments = placed[Weight.COMMENT]
        self.unsure: dict[str, list[Token]] = defaultdict(list)
        for token in (*placed[Weight.UNSURE], *Comments(self.program, data).acting(placed[Weight.COMMENT])):
            self.unsure[token.kind].append(token)


def compare(old: Version, new: Version) -> Outcome:
    if pair := _first_difference(old.program, new.program):
        if reason := _why_settings_may_agree(old.program, new.program):
            return Outcome("unproven", reason, pair[1].line if pair[1] else None)
        return _shown("changed", None, pair, old, new)
    for reason in {**old.unsure, **new.unsure}:
        if pair := _first_difference(old.unsure[reason], new.unsure[reason]):
            return _shown("unproven", reason, pair, old, new)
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
    last_line = new.data.count(b"\n") or 1
    if before and after:
        line = after.line + _lines_alike(old, before, new, after)
        if before.value == after.value:  # they differ in kind or in place, which the source shows better
            return Outcome(verdict, reason, line, _source_line(old, before), _source_line(new, after))
        return Outcome(verdict, reason, line, before.value, after.value)
    if before:
        return Outcome(verdict, reason, min(before.line, last_line), before.value, "")
    assert after
    return Outcome(verdict, reason, after.line, "", after.value)


def _source_line(version: Version, token: Token) -> str:
    lines = version.data.split(b"\n")
    return lines[min(token.line, len(lines)) - 1].decode(errors="replace")


def _lines_alike(old: Version, before: Token, new: Version, after: Token) -> int:
    """How far into a token of several lines the source first differs."""
    old_lines = old.data.split(b"\n")[before.line - 1 :]
    new_lines = new.data.split(b"\n")[after.line - 1 : after.line + after.value.count("\n")]
    return next((index for index, (a, b) in enumerate(zip(old_lines, new_lines, strict=False)) if a != b), 0)
