"""What applies to one file: our settings first, then `.gitattributes`, then `.editorconfig`."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from hygiene.files.editorconfig import editorconfig_for
from hygiene.files.git import checks_out_crlf
from hygiene.files.paths import relative_name
from hygiene.files.target import Target
from hygiene.languages import LANGUAGES
from hygiene.languages.detect import detect
from hygiene.languages.language import Language
from hygiene.rules import WHITESPACE_RULES
from hygiene.settings import Settings
from hygiene.source import Style

_ENDINGS = {"lf": b"\n", "crlf": b"\r\n"}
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


def skip_reason(attributes: Mapping[str, str], settings: Settings) -> str | None:
    """Why `.gitattributes` rules the whole file out."""
    if not attributes:
        return None
    if attributes.get("filter") == "lfs":
        return "filter=lfs in .gitattributes"
    encoding = attributes.get("working-tree-encoding", "unset")
    if encoding.lower() not in ("unset", "utf-8", "utf8"):
        return f"working-tree-encoding={encoding} in .gitattributes"
    for name in ("binary", "linguist-generated") if settings.respect_gitattributes else ():
        if attributes.get(name) in ("set", "true"):
            return f"{name} in .gitattributes"
    return None


def policy_for(target: Target, settings: Settings) -> Policy:
    attributes = target.attributes if settings.respect_gitattributes else {}
    editor = editorconfig_for(target.location, target.repository) if settings.respect_editorconfig else {}
    off: dict[str, str] = {}
    for (key, value), rules in _OFF_BY_EDITORCONFIG.items():
        if editor.get(key) == value:
            off.update(dict.fromkeys(rules, f"{key} = {value} in .editorconfig"))
    widths = [editor.get("tab_width", ""), editor.get("indent_size", "")]
    if attributes:
        _read_attributes(attributes, off, widths)
    ending = _ENDINGS.get(attributes.get("eol", "")) or _ENDINGS.get(editor.get("end_of_line", ""))
    git_converts = target.repository and "eol" not in target.attributes
    style = Style(
        settings.line_ending or ending,
        settings.tab_width or next((int(w) for w in widths if w.isdecimal() and 0 < float(w) <= 16), 4),
        settings.keep_docstrings,
        partial(checks_out_crlf, target.repository, "text" in target.attributes) if git_converts else None,
    )
    if settings.per_file_ignores or settings.rule_files:
        _read_settings(target, settings, off)
    return Policy(style, off)


def language_of(location: str, name: str, data: bytes, settings: Settings) -> Language:
    for patterns, language in reversed(settings.languages):
        if patterns.matches(relative_name(location, settings.folder)):
            return LANGUAGES[language]
    return detect(name, data)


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


def _read_settings(target: Target, settings: Settings, off: dict[str, str]) -> None:
    name = relative_name(target.location, settings.folder)
    for patterns, rules in settings.per_file_ignores:
        if patterns.matches(name):
            off.update(dict.fromkeys(rules, "per-file-ignores in the settings"))
    for rule, files in settings.rule_files:
        if not files.holds(name):
            off[rule] = "its include and exclude lists in the settings"
