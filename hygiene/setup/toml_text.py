"""Writes TOML, and finds its tables in a text."""

import json
import re
from collections.abc import Mapping

from hygiene.languages.regions import Kind
from hygiene.languages.scanners import toml

Value = str | bool | list[str]

_HEADER = re.compile(rb"""(?m)^[ \t]*(\[\[?)[ \t]*([\w."' -]+?)[ \t]*\]\]?[ \t]*(?:#.*)?$""")


def table(header: str, values: Mapping[str, Value]) -> str:
    return "".join([f"{header}\n", *(f"{key} = {_value(value)}\n" for key, value in values.items())])


def _value(value: Value) -> str:
    if isinstance(value, list):
        items = [_value(each) for each in value]
        line = f"[{', '.join(items)}]"
        return line if len(line) <= 80 else "".join(["[\n", *(f"    {item},\n" for item in items), "]"])
    if isinstance(value, str) and "\\" in value and "'" not in value and value.isprintable():
        return f"'{value}'"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def tables(text: str) -> list[tuple[str, range]]:
    """Each header, such as `[[linter`, with the numbers of its table's lines, from 0."""
    data = text.encode()
    regions = toml.scan(data)
    headers = [header for header in _HEADER.finditer(data) if regions.at(header.start(1)) is Kind.CODE]
    starts = [data.count(b"\n", 0, header.start()) for header in headers] + [data.count(b"\n") + 1]
    names = [(header[1] + header[2].translate(None, b"\"' ")).decode() for header in headers]
    return [(name, range(starts[index], starts[index + 1])) for index, name in enumerate(names)]
