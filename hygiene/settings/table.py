"""Typed access to one TOML table, with errors that name the key."""

from collections.abc import Collection, Iterator
from typing import TypeVar

from hygiene.core.errors import HygieneError, unknown_name

T = TypeVar("T")

_TYPE_NAMES = {str: "a string", int: "a whole number", bool: "true or false", list: "a list", dict: "a table"}


class Table:
    def __init__(self, values: object, name: str, keys: Collection[str] | None = None) -> None:
        if not isinstance(values, dict):
            raise HygieneError(f"`{name}` must be a table")
        self._values: dict[str, object] = values
        self._prefix = f"{name}." if name else ""
        for key in values:
            if keys is not None and key not in keys:
                raise HygieneError(unknown_name("key", key, keys) + (f" (in `{name}`)" if name else ""))

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def get(self, key: str, kind: type[T]) -> T | None:
        value = self._values.get(key)
        if value is None or (isinstance(value, kind) and type(value) is kind):
            return value
        raise self.error(key, f"must be {_TYPE_NAMES[kind]}")

    def flag(self, key: str) -> bool:
        return bool(self.get(key, bool))

    def required(self, key: str) -> str:
        value = self.get(key, str)
        if not value:
            raise self.error(key, "is missing")
        return value

    def choice(self, key: str, choices: Collection[str]) -> str | None:
        value = self.get(key, str)
        if value is not None and value not in choices:
            raise self.error(key, f"is `{value}`, and must be one of: {', '.join(sorted(choices))}")
        return value

    def strings(self, key: str) -> tuple[str, ...]:
        values = self.get(key, list) or ()
        if not all(isinstance(value, str) for value in values):
            raise self.error(key, "must be a list of strings")
        return tuple(values)

    def table(self, key: str, keys: Collection[str] | None = None) -> "Table":
        return Table(self._values.get(key, {}), self._prefix + key, keys)

    def tables(self, key: str, keys: Collection[str]) -> list["Table"]:
        """One table, or an array of them."""
        value = self._values[key]
        return [
            Table(each, self._prefix + key, keys) for each in (value if isinstance(value, list) else [value])
        ]

    def error(self, key: str, problem: str) -> HygieneError:
        return HygieneError(f"`{self._prefix}{key}` {problem}")
