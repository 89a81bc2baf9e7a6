"""What `.gitattributes` and `.editorconfig` ask of one file."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from hygiene.core.role import Role, RoleKind
from hygiene.files.editorconfig import Property, editorconfig_for, has_sections
from hygiene.files.git.attributes import attributes_for
from hygiene.files.target import Target
from hygiene.languages.source import Style
from hygiene.settings.model import LINE_ENDINGS, Settings
from hygiene.settings.opt_outs.editor_properties import read_properties
from hygiene.settings.opt_outs.whitespace_attribute import MAX_TAB_WIDTH, read_whitespace

_DEFAULT_TAB_WIDTH = 4
_DECLARED_ROLES = {"linguist-generated": RoleKind.GENERATED, "linguist-vendored": RoleKind.OTHER_PROJECT}


class Policy(NamedTuple):
    style: Style
    off: dict[str, str]
    """The rules that do not apply, each with the setting that says so."""
    binary: str | None = None
    """The attribute that makes the file no text."""
    role: Role | None = None
    warnings: tuple[str, ...] = ()


def repository_policy(target: Target, settings: Settings) -> Policy:
    may_apply = settings.respect_editorconfig and has_sections(target.folder.config_folder, target.root)
    properties = editorconfig_for(target.location, target.root) if may_apply else ()
    attributes = attributes_for(target.location, target.root)
    return _shared_policy(properties, tuple(attributes.items()), settings.respect_gitattributes)


@cache
def _shared_policy(
    properties: tuple[Property, ...], attribute_pairs: tuple[tuple[str, str], ...], respect_attributes: bool
) -> Policy:
    """Thousands of files have only a few of these between them."""
    editor = read_properties(properties)
    attributes = dict(attribute_pairs) if respect_attributes else {}
    whitespace = read_whitespace(attributes.get("whitespace", ""))
    off = {**editor.off, **whitespace.off}
    for name in ("text", "crlf"):
        if attributes.get(name) == "unset":
            off.update(dict.fromkeys(("line-ending", "mixed-line-ending"), f"-{name} in .gitattributes"))
    if "tab" in whitespace.off and editor.values.get("indent_style") == "space":
        off["indent-style"] = whitespace.off["tab"]
    endings = (attributes.get("eol"), editor.values.get("end_of_line"))
    widths = (whitespace.tab_width, editor.number("tab_width"))
    role = _declared_role(attributes)
    style = Style(
        line_ending=next((LINE_ENDINGS[each] for each in endings if each in LINE_ENDINGS), None),
        tab_width=next((each for each in widths if each and each <= MAX_TAB_WIDTH), _DEFAULT_TAB_WIDTH),
        indent_style=editor.values.get("indent_style"),
        indent_size=editor.number("indent_size"),
        charset=editor.values.get("charset"),
        max_line_length=editor.number("max_line_length"),
        whitespace_is_data=attributes.get("whitespace") == "unset" or role is not None,
    )
    if size := re.match(r"[1-9][0-9]{0,3}", attributes.get("conflict-marker-size", "")):
        style = style._replace(conflict_marker_size=int(size[0]))
    binary = _conversion(dict(attribute_pairs)) or _declared_binary(attributes)
    if binary:
        off["charset"] = binary
    if ("filter", "lfs") in attribute_pairs:
        off["large-file"] = "filter=lfs in .gitattributes"
    return Policy(style, off, binary, role, editor.warnings)


def _declared_role(attributes: Mapping[str, str]) -> Role | None:
    for name, kind in _DECLARED_ROLES.items():
        if attributes.get(name, "unset") not in ("unset", "false"):
            return Role(kind, f"{name} in .gitattributes")
    return None


def _declared_binary(attributes: Mapping[str, str]) -> str | None:
    """`binary` is a macro, and what counts is its `-diff`, which a later line can take back."""
    if attributes.get("diff") != "unset":
        return None
    return "binary in .gitattributes" if attributes.get("binary") == "set" else "-diff in .gitattributes"


def _conversion(attributes: Mapping[str, str]) -> str | None:
    """Why the working file is not what git stores."""
    if attributes.get("filter") == "lfs":
        return "filter=lfs in .gitattributes"
    encoding = attributes.get("working-tree-encoding", "unset")
    if encoding.lower() not in ("unset", "utf-8", "utf8"):
        return f"working-tree-encoding={encoding} in .gitattributes"
    return None
