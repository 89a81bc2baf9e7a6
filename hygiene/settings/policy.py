"""What applies to one file: our settings first, then `.gitattributes`, then `.editorconfig`."""

from collections.abc import Mapping
from functools import cache, partial
from typing import NamedTuple

from hygiene.files.editorconfig import Properties, editorconfig_for
from hygiene.files.git import checks_out_crlf
from hygiene.files.paths import relative_name
from hygiene.files.target import Target
from hygiene.languages import LANGUAGES
from hygiene.languages.detect import detect
from hygiene.languages.language import Language
from hygiene.rules import WHITESPACE_RULES
from hygiene.settings import LINE_ENDINGS, Settings
from hygiene.source import Style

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
    policy = _shared_policy(
        editorconfig_for(target.location, target.repository) if settings.respect_editorconfig else (),
        tuple(target.attributes.items()) if settings.respect_gitattributes else (),
        target.repository,
        (settings.line_ending, settings.tab_width, settings.keep_docstrings),
    )
    if settings.per_file_ignores or settings.rule_files:
        return Policy(policy.style, {**policy.off, **_off_by_settings(target, settings)})
    return policy


@cache
def _shared_policy(
    properties: Properties,
    attribute_pairs: Properties,
    repository: str,
    own: tuple[bytes | None, int | None, bool],
) -> Policy:
    """Thousands of files have only a few of these between them."""
    editor, attributes = dict(properties), dict(attribute_pairs)
    line_ending, tab_width, keep_docstrings = own
    off: dict[str, str] = {}
    for (key, value), rules in _OFF_BY_EDITORCONFIG.items():
        if editor.get(key) == value:
            off.update(dict.fromkeys(rules, f"{key} = {value} in .editorconfig"))
    widths = [editor.get("tab_width", ""), editor.get("indent_size", "")]
    _read_attributes(attributes, off, widths)
    ending = LINE_ENDINGS.get(attributes.get("eol", "")) or LINE_ENDINGS.get(editor.get("end_of_line", ""))
    git_converts = repository and attributes.get("eol") != "lf"
    style = Style(
        line_ending or ending,
        tab_width
        or next((int(width) for width in widths if width.isdecimal() and 0 < float(width) <= 16), 4),
        keep_docstrings,
        partial(checks_out_crlf, repository, "text" in attributes) if git_converts else None,
    )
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


def _off_by_settings(target: Target, settings: Settings) -> dict[str, str]:
    off: dict[str, str] = {}
    name = relative_name(target.location, settings.folder)
    for patterns, rules in settings.per_file_ignores:
        if patterns.matches(name):
            off.update(dict.fromkeys(rules, "per-file-ignores in the settings"))
    for rule, files in settings.rule_files:
        if not files.holds(name):
            off[rule] = "its include and exclude lists in the settings"
    return off
