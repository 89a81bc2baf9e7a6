"""Answers about the world outside, which are worked out once and forgotten when that world changes."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


class Memos:
    """As a decorator, it is `functools.cache`."""

    def __init__(self) -> None:
        self._erasers: list[Callable[[], None]] = []

    def __call__(self, function: Function) -> Function:
        remembering = cache(function)
        self._erasers.append(remembering.cache_clear)
        return cast(Function, remembering)

    def table(self) -> dict[Any, Any]:
        known: dict[Any, Any] = {}
        self._erasers.append(known.clear)
        return known

    def forget(self) -> None:
        for erase in self._erasers:
            erase()


tree_memo = Memos()
"""For what follows from the files of the tree that is judged."""
repository_memo = Memos()
"""For what follows from git's own folder and configuration."""
