"""A list that keeps most of its items as bytes. A million findings take a fifth of the memory that way."""

import marshal
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import Any, TypeVar, overload

T = TypeVar("T")

_CHUNK = 2000


def packed(
    items: Iterable[T],
    flatten: Callable[[T], Any],
    rebuild: Callable[[Any], T],
    key: Callable[[T], int] | None = None,
) -> Sequence[T]:
    """A plain list if they are few. `flatten` gives an item in built-in types, and `rebuild` undoes that.

    With `key` they are sorted. They then stay packed only if they came in order, as they nearly always do.
    """
    items = iter(items)
    first = list(islice(items, _CHUNK))
    if len(first) < _CHUNK:
        return sorted(first, key=key) if key else first
    many, is_sorted, last = _Packed(flatten, rebuild), True, first[0]
    chunk = first
    while chunk:
        if key and any(one > other for one, other in pairwise(map(key, [last, *chunk]))):
            is_sorted = False
        many.add_chunk(chunk)
        last, chunk = chunk[-1], list(islice(items, _CHUNK))
    return sorted(many, key=key) if key and not is_sorted else many


class _Packed(Sequence[T]):
    def __init__(self, flatten: Callable[[T], Any], rebuild: Callable[[Any], T]) -> None:
        self._flatten, self._rebuild = flatten, rebuild
        self._chunks: list[bytes] = []
        self._length = 0

    def add_chunk(self, chunk: list[T]) -> None:
        """Only the last may be short."""
        self._chunks.append(marshal.dumps(list(map(self._flatten, chunk))))
        self._length += len(chunk)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[T]:
        return map(self._rebuild, chain.from_iterable(map(marshal.loads, self._chunks)))

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        if isinstance(index, slice):
            return list(islice(self, *index.indices(self._length)))
        chunk, offset = divmod(range(self._length)[index], _CHUNK)
        return self._rebuild(marshal.loads(self._chunks[chunk])[offset])
