"""The meaning of a file as a list of tokens, and where two such lists part."""

from itertools import zip_longest
from typing import NamedTuple


class Token(NamedTuple):
    value: str
    line: int
    kind: str = ""
    """Compared along with the value. Tokens of the kind `DOCUMENTATION` are compared apart."""


DOCUMENTATION = "documentation"


class Meaning(NamedTuple):
    tokens: list[Token]
    doubt: str | None = None
    """Why the parser may have misread the file. Tokens of the kind `CERTAIN` hold all the same."""
    is_settings: bool = False
    """Whether a new entry matters is up to a program that we do not see."""


CERTAIN = "certain"


class Outcome(NamedTuple):
    verdict: str
    reason: str | None = None
    line: int | None = None
    before: str | None = None
    after: str | None = None


SAME = Outcome("same")


def compare(old: Meaning, new: Meaning, old_data: bytes, new_data: bytes) -> Outcome:
    doubt = old.doubt or new.doubt

    def difference(*, documentation: bool) -> tuple[Token | None, Token | None] | None:
        sides = (
            [
                t
                for t in side.tokens
                if (t.kind == DOCUMENTATION) == documentation and (not doubt or t.kind == CERTAIN)
            ]
            for side in (old, new)
        )
        pairs = zip_longest(*sides)
        return next(
            ((a, b) for a, b in pairs if not a or not b or (a.value, a.kind) != (b.value, b.kind)), None
        )

    if pair := difference(documentation=False):
        before, after = pair
        if old.is_settings and _only_gains(old.tokens, new.tokens):
            return Outcome(
                "unproven", "every value is kept, and entries were added", after.line if after else None
            )
        line = after.line if after else new_data.count(b"\n") or 1
        if before and after:
            line += _lines_alike(old_data, before.line, new_data, after.line, after.value.count("\n"))
        return Outcome("changed", None, line, before.value if before else "", after.value if after else "")
    if doubt:
        return Outcome("unproven", doubt)
    return Outcome("documentation") if difference(documentation=True) else SAME


def _only_gains(old: list[Token], new: list[Token]) -> bool:
    remaining = ((token.value, token.kind) for token in new)
    return all((token.value, token.kind) in remaining for token in old)


def _lines_alike(old: bytes, old_line: int, new: bytes, new_line: int, most: int) -> int:
    """How far into a token of several lines the source first differs."""
    pairs = zip(
        old.split(b"\n")[old_line - 1 :], new.split(b"\n")[new_line - 1 : new_line + most], strict=False
    )
    return next((index for index, (a, b) in enumerate(pairs) if a != b), 0)
