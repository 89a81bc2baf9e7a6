"""Turns a hook's choice of files into one of our file lists."""

import os
import re
from collections.abc import Mapping, Sequence
from typing import Any

from hygiene.core.errors import HygieneError
from hygiene.settings.file_lists import parse_files
from hygiene.settings.table import Table
from hygiene.setup.carried import FileList
from hygiene.setup.toml_items import Comments

_GLOB_TOKEN = re.compile(r"(?<![^/])\*\*/|\*+|\[!?.[^\]]*\]|\\?.", re.DOTALL)
_GLOB_OPERATORS = {"**/": "(?:.*/)?", "?": ".", "{": "(?:", "}": ")"}
_LEADING_FLAGS = re.compile(r"\(\?([aimsx]+)\)")
_NO_LIMIT = {"files": "", "exclude": "^$"}
_OWN_KEYS = {"files": "include-regex", "exclude": "exclude-regex"}


def shared_files(config: Mapping[str, Any]) -> FileList:
    """The top-level `files` and `exclude`."""
    return _checked(_by_name(config, {}))


def hook_files(hook: Mapping[str, Any], inherited: FileList) -> FileList:
    files = _by_name(hook, inherited)
    for key in ("types", "types_or", "exclude_types"):
        types = strings(hook, key)
        if key == "types":
            types = [name for name in types if name not in ("file", "text")]  # as each rule does anyway
        if types:
            files[key.replace("_", "-")] = types
    return _checked(files)


def placed(comments: Mapping[str, Sequence[str]], files: FileList) -> Comments:
    """From the keys of a hook to ours. One that has no like there is about the whole rule."""
    by_place: dict[tuple[str, ...], list[str]] = {}
    for key, lines in comments.items():
        own = _OWN_KEYS.get(key, key.replace("_", "-"))
        by_place.setdefault((own,) if own in files else (), []).extend(lines)
    return by_place


def _checked(files: FileList) -> FileList:
    parse_files(Table(dict(files), ""), os.curdir)  # raises for a malformed regex or an unknown type
    return files


def strings(mapping: Mapping[str, Any], key: str) -> list[str]:
    values = mapping.get(key) or []
    if not isinstance(values, list):
        raise HygieneError(f"`{key}` must be a list")
    return [str(value) for value in values]


def _by_name(mapping: Mapping[str, Any], inherited: FileList) -> dict[str, list[str]]:
    include = [*inherited.get("include-regex", ()), *_regexes(mapping, "files")]
    exclude = [*inherited.get("exclude-regex", ()), *_regexes(mapping, "exclude")]
    files = {"include-regex": [_all_of(include)] if include[1:] else include, "exclude-regex": exclude}
    return {key: regexes for key, regexes in files.items() if regexes}


def _regexes(mapping: Mapping[str, Any], key: str) -> list[str]:
    value = mapping.get(key)
    if value in (None, _NO_LIMIT[key]):
        return []
    if isinstance(value, dict):  # prek's globs
        globs = [value["glob"]] if isinstance(value.get("glob"), str) else strings(value, "glob")
        return ["|".join(map(_glob_regex, globs))] if globs else []
    if not isinstance(value, str):
        raise HygieneError(f"`{key}` must be a string")
    return [value]


def _glob_regex(glob: str) -> str:
    """In prek's globs a `*` also passes a slash."""
    parts, depth = [], 0
    for token in _GLOB_TOKEN.findall(glob):
        depth += {"{": 1, "}": -1}.get(token, 0)
        if token in _GLOB_OPERATORS:
            parts.append(_GLOB_OPERATORS[token])
        elif token == "," and depth:
            parts.append("|")
        elif token.startswith("*"):
            parts.append(".*")
        elif token.startswith("[") and token.endswith("]"):
            parts.append(re.sub(r"^\[!", "[^", token.replace("\\", r"\\")))
        else:
            parts.append(re.escape(token[-1]))
    return f"^{''.join(parts)}$"


def _all_of(regexes: Sequence[str]) -> str:
    return "^" + "".join(f"(?=.*?{_grouped(regex)})" for regex in regexes)


def _grouped(regex: str) -> str:
    """Flags may only lead a whole regex, so they move into the group."""
    flags = _LEADING_FLAGS.match(regex)
    if not flags:
        return f"(?:{regex})"
    end_of_comment = "\n" if "x" in flags[1] else ""
    return f"(?{flags[1]}:{regex[flags.end() :]}{end_of_comment})"
