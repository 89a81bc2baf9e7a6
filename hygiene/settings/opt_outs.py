"""What `.gitattributes` and `.editorconfig` ask of one file."""

import os
from collections.abc import Mapping
from functools import cache, partial
from typing import NamedTuple

from hygiene.core.role import Role, RoleKind
from hygiene.files.attributes import attribute_paths, attributes_for, endings_with_attribute
from hygiene.files.editorconfig import Property, editorconfig_for, editorconfig_paths, endings_with_property
from hygiene.files.git import checks_out_crlf
from hygiene.files.paths import folder_of
from hygiene.files.target import Target
from hygiene.languages.source import Style
from hygiene.rules.registry import WHITESPACE_RULES
from hygiene.settings.model import LINE_ENDINGS, Settings

_AT_LINE_END = ("trailing-whitespace", "literal-trailing-whitespace", "space-after-backslash")
_OFF_BY_WHITESPACE_ATTRIBUTE = {
    "-blank-at-eol": _AT_LINE_END,
    "-blank-at-eof": ("extra-final-newlines",),
    "-trailing-space": (*_AT_LINE_END, "extra-final-newlines"),
    "-incomplete-line": ("missing-final-newline",),
    "-tab-in-indent": ("tab",),
    "indent-with-non-tab": ("tab",),
}
_OFF_BY_EDITORCONFIG = {
    ("trim_trailing_whitespace", "false"): _AT_LINE_END,
    ("insert_final_newline", "false"): ("missing-final-newline",),
    ("indent_style", "tab"): ("tab",),
}


class Policy(NamedTuple):
    style: Style
    off: dict[str, str]
    """The rules that do not apply, each with the setting that says so."""
    binary: str | None = None
    """The attribute that makes the file no text."""
    role: Role | None = None
    warnings: tuple[str, ...] = ()


def repository_policy(target: Target, settings: Settings) -> Policy:
    root = target.location[: -len(target.name) - 1] or os.sep
    return _shared_policy(
        editorconfig_for(target.location, root) if settings.respect_editorconfig else (),
        tuple(attributes_for(target.location, root).items()),
        target.repository,
        settings.respect_gitattributes,
    )


def may_ask_for_crlf(location: str, root: str) -> bool:
    """A quick screen: true at least for every file whose attributes or properties name CRLF."""
    folder, _, name = location.rpartition(os.sep)
    return name.lower().endswith(_crlf_endings(folder, root))


@cache
def _crlf_endings(folder: str, root: str) -> tuple[str, ...]:
    folder = folder_of(f"{folder}{os.sep}file")  # with its slash, if it is the top of a drive
    endings = endings_with_attribute("eol", "crlf", folder, root)
    endings += endings_with_property("end_of_line", "crlf", folder, root)
    return tuple({ending.rpartition("/")[2].lower() if ending.isascii() else "" for ending in endings})


def config_paths(folder: str, root: str) -> list[str]:
    """The files, present or not, that this one folder adds to what decides a policy."""
    return attribute_paths(folder, root) + editorconfig_paths(folder, root)


@cache
def _shared_policy(
    properties: tuple[Property, ...],
    attribute_pairs: tuple[tuple[str, str], ...],
    repository: str,
    respect_attributes: bool,
) -> Policy:
    """Thousands of files have only a few of these between them."""
    editor = {
        each.key: each.value.lower().partition(" #")[0].partition(" ;")[0].strip() for each in properties
    }
    attributes = dict(attribute_pairs)
    binary = _conversion(attributes)
    if not respect_attributes:
        attributes = {}
    if attributes.get("binary") == "set":
        binary = binary or "binary in .gitattributes"
    role = None
    if attributes.get("linguist-generated") in ("set", "true"):
        role = Role(RoleKind.GENERATED, "linguist-generated in .gitattributes")
    off: dict[str, str] = {}
    for (key, value), rules in _OFF_BY_EDITORCONFIG.items():
        if editor.get(key) == value:
            off.update(dict.fromkeys(rules, f"{key} = {value} in .editorconfig"))
    widths = [editor.get("tab_width", ""), editor.get("indent_size", "")]
    _read_attributes(attributes, off, widths)
    ending = LINE_ENDINGS.get(attributes.get("eol", "")) or LINE_ENDINGS.get(editor.get("end_of_line", ""))
    git_converts = repository and attributes.get("eol") != "lf"
    style = Style(
        line_ending=ending,
        tab_width=next((int(width) for width in widths if width.isdecimal() and 0 < float(width) <= 16), 4),
        git_wrote_crlf=partial(checks_out_crlf, repository, "text" in attributes) if git_converts else None,
        indent_style=editor.get("indent_style"),
        indent_size=_number(editor.get("indent_size", "")),
        charset=editor.get("charset"),
        max_line_length=_number(editor.get("max_line_length", "")),
        whitespace_is_data=attributes.get("whitespace") == "unset" or role is not None,
    )
    return Policy(style, off, binary, role)


def _number(value: str) -> int | None:
    return int(value) if value.isascii() and value.isdecimal() and len(value) < 10 else None


def _conversion(attributes: Mapping[str, str]) -> str | None:
    """Why the working file is not what git stores."""
    if attributes.get("filter") == "lfs":
        return "filter=lfs in .gitattributes"
    encoding = attributes.get("working-tree-encoding", "unset")
    if encoding.lower() not in ("unset", "utf-8", "utf8"):
        return f"working-tree-encoding={encoding} in .gitattributes"
    return None


def _read_attributes(attributes: Mapping[str, str], off: dict[str, str], widths: list[str]) -> None:
    for option in attributes.get("whitespace", "").split(","):
        rules = _OFF_BY_WHITESPACE_ATTRIBUTE.get(option, ())
        off.update(dict.fromkeys(rules, f"whitespace={option} in .gitattributes"))
        if option == "unset":
            off.update(
                dict.fromkeys(WHITESPACE_RULES - {"invisible-character"}, "-whitespace in .gitattributes")
            )
        elif option.startswith("tabwidth="):
            widths.insert(0, option.removeprefix("tabwidth="))
    for name in ("text", "crlf"):
        if attributes.get(name) == "unset":
            off["line-ending"] = f"-{name} in .gitattributes"
