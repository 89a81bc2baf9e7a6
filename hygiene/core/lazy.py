"""`functools.cached_property`, without the lock that makes it slow before Python 3.12."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

T = TypeVar("T")


class _Lazy:
    def __init__(self, compute: Callable[[Any], object]) -> None:
        self._compute, self._name = compute, compute.__name__

    def __get__(self, instance: object, owner: object = None) -> object:
        value = instance.__dict__[self._name] = self._compute(instance)
        return value


def lazy(compute: Callable[[Any], T]) -> T:
    """To its users it is a plain attribute, so a subclass can put it in place of one."""
    return cast(T, _Lazy(compute))
