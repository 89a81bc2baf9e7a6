"""Quantifiers."""

import re
from typing import NamedTuple

from hygiene.regex.dialects import ERROR, LITERAL, WORKS, Dialect
from hygiene.regex.tree import HOLE, UNBOUNDED, Node, Problem, Type, width

COUNT = re.compile(r"\{\d+(?:,\d*)?\}")
"""As every dialect that has counts takes them."""

_INTERVAL = re.compile(r"(?P<low>[0-9]*)(?P<comma>,?)(?P<high>[0-9]*)(?P<closer>\\?\})")
_BOUNDS = {"*": (0, None), "+": (1, None), "?": (0, 1)}


class _Quantifier(NamedTuple):
    start: int
    end: int
    low: int
    high: int | None


def read_repeat(
    text: str, start: int, end: int, last: Node | None, dialect: Dialect, problems: list[Problem]
) -> Node | None:
    """`last` under the quantifier whose operator is here. None if the engine takes that for text."""
    operator = text[end - 1]
    if operator == "{":
        found: list[Problem] = []
        quantifier = _count(text, start, end, dialect, found)
        if found and _takes_bad_count_for_text(text, last, dialect):
            return None
        problems += found
    else:
        quantifier = _Quantifier(start, end, *_BOUNDS[operator])
    if not quantifier:
        return None
    end = quantifier.end
    if last is None or last.type is Type.ASSERTION:
        reading = dialect.leading_repeat if last is None else dialect.repeated_anchor
        if reading is ERROR:
            problems.append(Problem(start, end, f"`{text[start:end]}` has nothing to repeat"))
        if reading is not WORKS:
            return None
    if last and (problem := _unrepeatable(last, operator, quantifier, dialect)):
        problems.append(problem)
    spelled = text[start:end].replace("\\", "")
    if text.startswith(tuple(dialect.repeat_suffixes), end):
        end += 1
    child = last or Node(Type.BRANCH, start, start)
    if child.type is Type.REPEAT and child.children[0].type is Type.REPEAT:
        child = _flattened(child)
    return Node(Type.REPEAT, child.start, end, spelled, (child,), quantifier.low, quantifier.high)


def _unrepeatable(last: Node, operator: str, quantifier: _Quantifier, dialect: Dialect) -> Problem | None:
    is_parted = last.end < quantifier.start and not dialect.python_groups  # by flags, as in `a*(?i)?`
    if last.type is Type.REPEAT and dialect.stacked_repeat is ERROR and not is_parted:
        lazy = operator == "?" and not dialect.repeat_suffixes
        cause = f"{dialect.name} has no lazy quantifiers" if lazy else "one quantifier follows another"
        return Problem(last.children[0].end, quantifier.end, cause, foreign=lazy, local=True)
    if dialect.repeated_empty is ERROR and operator != "?":
        widths = width(last)
        if widths and widths[0] == 0:
            return Problem(last.start, quantifier.end, f"what `{operator}` repeats could be empty")
    return None


def _takes_bad_count_for_text(text: str, last: Node | None, dialect: Dialect) -> bool:
    """Where there is nothing to repeat. Operators that were passed over for that reason do not count."""
    if last and last.type is Type.REPEAT and "{" not in text[last.atom.end : last.end]:
        last = last.atom
    if last is None or last.type is Type.BRANCH:
        return dialect.leading_repeat is not ERROR
    return last.type is Type.ASSERTION and dialect.repeated_anchor is not ERROR


def _count(
    text: str, start: int, opener_end: int, dialect: Dialect, problems: list[Problem]
) -> _Quantifier | None:
    if not dialect.intervals:
        return None
    count = _INTERVAL.match(text, opener_end)
    if not count or len(count["closer"]) != opener_end - start or not (count["low"] or count["comma"]):
        if dialect.bad_interval is ERROR and HOLE not in text[opener_end : opener_end + 8]:
            problems.append(Problem(start, opener_end, "this `{` starts no valid count"))
        elif count and count["closer"] == "}" and dialect.bare_class is ERROR:
            problems.append(Problem(start, count.end(), "`{}` has no count"))
        return None
    if not count["low"] and dialect.open_interval is not WORKS:
        if dialect.open_interval is not LITERAL:
            problems.append(Problem(start, count.end(), "this count has no lower bound"))
        return None
    low = int(count["low"][:20] or 0)
    high = None if count["comma"] else low
    if count["high"]:
        high = int(count["high"][:20])
    if high is not None and low > high:
        problems.append(Problem(start, count.end(), "the bounds of this count are reversed", local=True))
    elif max(low, high or 0) > dialect.max_repeat and not dialect.open_ended:
        problems.append(Problem(start, count.end(), f"{dialect.name} counts only to {dialect.max_repeat}"))
    return _Quantifier(start, count.end(), low, high)


def _flattened(outer: Node) -> Node:
    """One quantifier for two, so that a long run such as `a*****` makes no deep tree."""
    inner = outer.children[0]
    if 0 in (inner.high, outer.high):
        high = 0
    elif inner.high is None or outer.high is None:
        high = None
    else:
        high = min(inner.high * outer.high, UNBOUNDED)
    return outer._replace(children=inner.children, low=min(inner.low * outer.low, UNBOUNDED), high=high)
