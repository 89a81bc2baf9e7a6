"""`functools.cached_property`, without the lock that makes it slow before Python 3.12."""

from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")
Owner = TypeVar("Owner")


class lazy(Generic[Owner, T]):
    def __init__(self, compute: Callable[[Owner], T]) -> None:
        self._compute, self._name = compute, compute.__name__

    def __get__(self, instance: Owner, owner: object = None) -> T:
        value = instance.__dict__[self._name] = self._compute(instance)
        return value
