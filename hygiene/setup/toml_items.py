"""Values as tomlkit items, laid out as people write them."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Item, Table

from hygiene.core.errors import HygieneError
from hygiene.grep.scope import common_ends

_MAX_ONE_LINE = 80


def parse(text: str) -> Any:
    try:
        return tomlkit.parse(text)
    except (TOMLKitError, RecursionError) as error:
        raise HygieneError(f"not valid TOML: {error}") from None


def rewritten(text: str, parsed: Any) -> str:
    """The text, with the one edit that was made to its parsed form.

    tomlkit moves the tables of one array together, so where it would, the edit is made by its context.
    """
    untouched: str = parse(text).as_string()
    edited: str = parsed.as_string()
    if untouched == text:
        return edited
    if untouched == edited:
        return text
    data, old, new = text.encode(), untouched.encode(), edited.encode()
    start, suffix = common_ends(old, new)
    while start and data.count(old[start : len(old) - suffix]) > 1:
        start -= 1
    replayed = data.replace(old[start : len(old) - suffix], new[start : len(new) - suffix], 1).decode()
    with suppress(HygieneError):
        if parse(replayed).unwrap() == parsed.unwrap():
            return replayed
    return edited


def item(value: Any) -> Item:
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(item, value))
        return array.multiline(len(array.as_string()) > _MAX_ONE_LINE and len(array) > 1)
    if isinstance(value, str) and value.replace("\n", "").isprintable():
        if "\n" in value and "'''" not in value and not value.endswith("'"):
            return tomlkit.value(f"'''\n{value}'''")  # TOML drops the first newline
        if "\\" in value and "'" not in value and "\n" not in value:
            return tomlkit.string(value, literal=True)
    plain: Item = tomlkit.item(value)
    return plain


def table(values: Mapping[str, Any], comment: str = "") -> Table:
    made = tomlkit.table()
    if comment:
        made.add(tomlkit.comment(comment))
    for key, value in values.items():
        made.add(key, item(value))
    return made


def appended(text: str, *keys: str, value: Item) -> str:
    """The text, with a table or an array of tables at its end."""
    nested: Any = value
    for key in reversed(keys):
        nested = {key: nested}
    if text.strip() and not text.endswith("\n\n"):
        text += "\n" if text.endswith("\n") else "\n\n"
    return text + tomlkit.dumps(nested)


def array_of(*tables: Table) -> Item:
    array = tomlkit.aot()
    array.extend(tables)
    return array
