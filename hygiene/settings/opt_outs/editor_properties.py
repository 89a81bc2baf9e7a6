"""What the values in `.editorconfig` mean to us."""

import os
import re
from collections.abc import Iterable
from typing import NamedTuple

from hygiene.files.editorconfig import Property
from hygiene.files.paths import relative_name
from hygiene.settings.opt_outs.whitespace_attribute import AT_LINE_END

_NUMBER = "a number"
_VALUES = {
    "trim_trailing_whitespace": ("true", "false"),
    "insert_final_newline": ("true", "false"),
    "indent_style": ("space", "tab"),
    "end_of_line": ("lf", "crlf", "cr"),
    "charset": ("utf-8", "utf-8-bom", "latin1", "utf-16be", "utf-16le"),
    "indent_size": (_NUMBER, "tab"),
    "tab_width": (_NUMBER,),
    "max_line_length": (_NUMBER, "off"),
}
# The value that asks for what these rules do. Any other turns them off.
_RULES = {
    "trim_trailing_whitespace": ("true", AT_LINE_END),
    "insert_final_newline": ("true", ("missing-final-newline",)),
    "indent_style": ("space", ("tab",)),
}


class EditorProperties(NamedTuple):
    values: dict[str, str]
    """Only those that are valid, in lower case."""
    off: dict[str, str]
    warnings: tuple[str, ...]

    def number(self, key: str) -> int | None:
        """`indent_size` and `tab_width` stand in for each other, as EditorConfig has it."""
        value = self.values.get(key, "")
        if key == "tab_width" and not value:
            value = self.values.get("indent_size", "")
        elif key == "indent_size" and (value or self.values.get("indent_style")) == "tab":
            value = self.values.get("tab_width", "")
        return (int(value) or None) if value.isdecimal() else None


def read_properties(properties: Iterable[Property]) -> EditorProperties:
    """Later properties override earlier ones."""
    values: dict[str, str] = {}
    opt_outs: dict[str, str] = {}
    warnings: dict[str, str] = {}
    for each in (each for each in properties if each.key in _VALUES):
        outer = values.pop(each.key, None)
        warnings.pop(each.key, None)
        value = _without_comment(each.value).lower()
        is_unset = value in ("unset", "")
        if _is_valid(each.key, value):
            values[each.key] = value
        if value != each.value.lower() or not (is_unset or each.key in values):
            warnings[each.key] = _warning(each, is_readable=is_unset or each.key in values)
        if each.key not in _RULES:
            continue
        asking, _ = _RULES[each.key]
        # `unset` after an outer demand is how projects exempt files. After an exemption, it ends that.
        if value == asking or (is_unset and outer not in (asking, None)):
            opt_outs.pop(each.key, None)
        elif outer or not is_unset:
            opt_outs[each.key] = f"{each.key} = {value or 'unset'} in .editorconfig"
    off = {rule: reason for key, reason in opt_outs.items() for rule in _RULES[key][1]}
    return EditorProperties(values, off, tuple(warnings.values()))


def _without_comment(value: str) -> str:
    """EditorConfig once allowed a comment here, and none of our values can hold its marks."""
    return value.partition("#")[0].partition(";")[0].rstrip()


def _is_valid(key: str, value: str) -> bool:
    if re.fullmatch(r"[0-9]{1,9}", value):
        return _NUMBER in _VALUES[key]
    return value != _NUMBER and value in _VALUES[key]


def _warning(culprit: Property, is_readable: bool) -> str:
    place = f"{relative_name(culprit.file, os.getcwd())}:{culprit.line}"
    line = f"`{culprit.key} = {culprit.value[:80]}`"
    if is_readable:
        return (
            f"{place}: in {line}, editors take the comment for part of the value; give it a line of its own"
        )
    effect = "its rules are off there" if culprit.key in _RULES else "it has no effect"
    return f"{place}: cannot read {line}, so {effect}; write {', '.join(_VALUES[culprit.key])} or unset"
