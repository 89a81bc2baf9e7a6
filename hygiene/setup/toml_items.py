"""Values as tomlkit items, laid out as people write them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Comment, InlineTable, Item, Table, Trivia

from hygiene.core.errors import HygieneError
from hygiene.grep.scope import common_ends

Comments = Mapping[tuple[str, ...], Sequence[str]]
"""Lines, by what they are about: `()` is a table, then come a key and one of its strings.

One that stood at the end of a line starts with a blank.
"""
_MAX_ONE_LINE = 80
_MAX_FILLED = 96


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
        if len(array.as_string()) <= _MAX_ONE_LINE or len(array) == 1:
            return array
        return (
            _long_list(value, {}) if all(isinstance(each, str) for each in value) else array.multiline(True)
        )
    if isinstance(value, str) and value.replace("\n", "").isprintable():
        if "\n" in value and "'''" not in value and not value.endswith("'"):
            return tomlkit.value(f"'''\n{value}'''")  # TOML drops the first newline
        if "\\" in value and "'" not in value and "\n" not in value:
            return tomlkit.string(value, literal=True)
    plain: Item = tomlkit.item(value)
    return plain


def inline(values: Mapping[str, Any]) -> InlineTable:
    made = tomlkit.inline_table()
    made.update(values)
    return made


def table(values: Mapping[str, Any], comments: Comments) -> Table:
    """Comments about what it does not hold are left out."""
    made = tomlkit.table()
    for index, (key, value) in enumerate(values.items()):
        for line in (*(() if index else comments.get((), ())), *comments.get((key,), ())):
            made.add(Comment(Trivia(comment=line.strip())))
        about = {place[1]: lines for place, lines in comments.items() if place[:1] == (key,) and place[1:]}
        made.add(key, _long_list(value, about) if about else item(value))
    return made


def _long_list(strings: Sequence[str], comments: Mapping[str, Sequence[str]]) -> Item:
    """As many on a line as fit. One with a comment starts a line."""
    lines: list[str] = []
    is_open = False
    for string in strings:
        text, about = f"{item(string).as_string()},", comments.get(string, ())
        beside = next((line for line in about if line.startswith(" ")), "")
        if is_open and not about and len(lines[-1] + text) < _MAX_FILLED:
            lines[-1] += f" {text}"
        else:
            lines += [*(line.strip() for line in about if line != beside), text + beside]
        is_open = not beside
    return tomlkit.value("\n    ".join(["[", *lines]) + "\n]")


def appended(text: str, *keys: str, value: Item) -> str:
    """The text, with a table or an array of tables at its end."""
    nested: Any = value
    for key in reversed(keys):
        nested = {key: nested}
    return with_paragraph(text, tomlkit.dumps(nested))


def with_paragraph(text: str, paragraph: str) -> str:
    if text.strip() and not text.endswith("\n\n"):
        text += "\n" if text.endswith("\n") else "\n\n"
    return text + paragraph


def array_of(*tables: Table) -> Item:
    array = tomlkit.aot()
    array.extend(tables)
    return array
