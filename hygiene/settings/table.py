"""Checks a TOML table against the table of keys, and gives typed access to it. Errors name the key."""

from collections.abc import Iterator
from typing import TypeVar

from hygiene.core.errors import HygieneError, unknown_name
from hygiene.settings.keys import Value

T = TypeVar("T")

_TYPE_NAMES = {str: "a string", int: "a whole number", bool: "true or false", list: "a list", dict: "a table"}


def validate(value: object, wanted: Value, name: str = "") -> None:
    if wanted.may_repeat and isinstance(value, list):
        for each in value:
            validate(each, wanted._replace(may_repeat=False), name)
    elif problem := _problem(value, wanted):
        raise HygieneError(f"`{name}` {problem}")
    elif isinstance(value, list) and wanted.each:
        for each in value:
            validate(each, wanted.each, name)
    elif isinstance(value, dict):
        _validate_keys(value, wanted, name)


def _problem(value: object, wanted: Value) -> str | None:
    if type(value) is not wanted.kind:
        return f"must be {_TYPE_NAMES[wanted.kind]}"
    holds_strings = wanted.each and wanted.each.kind is str
    if isinstance(value, list) and holds_strings and not all(isinstance(each, str) for each in value):
        return "must be a list of strings"
    if wanted.choices and value not in wanted.choices:
        return f"is `{value}`, and must be one of: {', '.join(sorted(wanted.choices))}"
    if isinstance(value, int) and wanted.minimum is not None:
        if wanted.maximum is not None and not wanted.minimum <= value <= wanted.maximum:
            return f"must be from {wanted.minimum} to {wanted.maximum}"
        if value < wanted.minimum:
            return f"must be at least {wanted.minimum}"
    return None


def _validate_keys(values: dict[str, object], wanted: Value, name: str) -> None:
    prefix, keys = f"{name}." if name else "", wanted.keys or {}
    for key, value in values.items():
        described = wanted.each or keys.get(key)
        if described is None:
            raise HygieneError(unknown_name("key", key, keys) + (f" (in `{name}`)" if name else ""))
        validate(value, described, prefix + key)
    for key, described in keys.items():
        if described.required and not values.get(key):
            raise HygieneError(f"`{prefix}{key}` is missing")


class Table:
    def __init__(self, values: object, name: str) -> None:
        if not isinstance(values, dict):
            raise HygieneError(f"`{name}` must be a table")
        self._values: dict[str, object] = values
        self._prefix = f"{name}." if name else ""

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

    def strings(self, key: str) -> tuple[str, ...]:
        values = self.get(key, list) or ()
        if not all(isinstance(value, str) for value in values):
            raise self.error(key, "must be a list of strings")
        return tuple(values)

    def table(self, key: str) -> "Table":
        return Table(self._values.get(key, {}), self._prefix + key)

    def tables(self, key: str) -> list["Table"]:
        """One table, or an array of them."""
        value = self._values[key]
        return [Table(each, self._prefix + key) for each in (value if isinstance(value, list) else [value])]

    def error(self, key: str, problem: str) -> HygieneError:
        return HygieneError(f"`{self._prefix}{key}` {problem}")
