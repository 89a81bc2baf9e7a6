"""Work that waits until it is needed. Start-up is much of a run."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any, TypeVar, cast

T = TypeVar("T")


class _Lazy:
    def __init__(self, compute: Callable[[Any], object]) -> None:
        self._compute, self._name = compute, compute.__name__

    def __get__(self, instance: object, owner: object = None) -> object:
        value = instance.__dict__[self._name] = self._compute(instance)
        return value


def lazy(compute: Callable[[Any], T]) -> T:
    """`functools.cached_property`, without the lock that makes it slow before Python 3.12.

    To its users it is a plain attribute, so a subclass can put it in place of one.
    """
    return cast(T, _Lazy(compute))


@cache
def load(name: str) -> Any:
    """Imports `package.module` or `package.module:attribute`, as a row of a table names it."""
    module, _, attribute = name.partition(":")
    return getattr(import_module(module), attribute) if attribute else import_module(module)
