"""Reads one file of git attributes.

Git compares bytes, so in the patterns here, and in the names that they meet, a character stands for one byte.
"""

import os
import re
from typing import NamedTuple

from hygiene.files import git
from hygiene.files.globs.git import git_wildcard
from hygiene.files.globs.wildcards import Wildcard
from hygiene.files.repository import common_folder, ignores_case
from hygiene.files.tree import DISK, judged

FILE_NAME = ".gitattributes"
_MAX_LINE_LENGTH = 2047
_QUOTED = r'"((?:[^"\\]|\\[abfnrtv\\"]|\\[0-3][0-7][0-7])*+)"'
_NAME = r"(?a)[\w.][\w.-]*"

States = tuple[tuple[str, str | bool | None], ...]
"""`a` is True, `-a` is False, and `!a` is None."""


class AttributeFile(NamedTuple):
    lines: list[tuple[Wildcard, States]]
    macros: dict[str, States]


def comparable(text: str, root: str) -> str:
    raw = os.fsencode(text)
    return (raw.lower() if ignores_case(root) else raw).decode("latin-1")


def read_in_folder(folder: str, root: str) -> AttributeFile:
    path = os.path.join(folder, FILE_NAME)
    if judged().has(path) and not judged().is_link(path):
        return _parse(judged().lines(folder, FILE_NAME), root)
    return AttributeFile([], {})


def read_info(root: str) -> AttributeFile:
    common = common_folder(root)
    return _parse(DISK.lines(os.path.join(common, "info"), "attributes") if common else [], root)


def _parse(lines: list[str], root: str) -> AttributeFile:
    parsed = AttributeFile([], {})
    for line in lines:
        pattern, words = _split(line) if len(line) <= _MAX_LINE_LENGTH else ("", [])
        states = tuple(map(_state, words))
        if not pattern or pattern.startswith("!") or not all(re.fullmatch(_NAME, name) for name, _ in states):
            continue
        if pattern.startswith("[attr]") and pattern != "[attr]":
            parsed.macros[pattern.removeprefix("[attr]")] = states
        elif wildcard := git_wildcard(comparable(pattern, root)):
            parsed.lines.append((wildcard, states))
    return parsed


def _split(line: str) -> tuple[str, list[str]]:
    line = line.lstrip(" \t\r")
    if line.startswith('"') and (quoted := re.match(_QUOTED, line)):
        return git.unescape(os.fsencode(quoted[1])), _words(line[quoted.end() :])
    if not line or line.startswith("#"):
        return "", []
    pattern, *words = _words(line)
    return pattern, words


def _words(text: str) -> list[str]:
    return [word for word in text.replace("\t", " ").replace("\r", " ").split(" ") if word]


def _state(word: str) -> tuple[str, str | bool | None]:
    name, equals, value = word.partition("=")
    if name.startswith("-"):
        return name[1:], False
    if name.startswith("!"):
        return name[1:], None
    return name, value if equals else True
