"""The globs that head the sections of an `.editorconfig`."""

import re
from typing import NamedTuple

from hygiene.core.errors import MAX_NESTING
from hygiene.files.globs.wildcards import (
    ANY_CHARACTER,
    ANY_FOLDERS,
    Either,
    OneOf,
    Step,
    Wildcard,
    across_folders,
    within_name,
)

_MAX_LENGTH = 4096
_TOKEN = r"""(?xs)
    [\w.-]+
  | (?<![^/]) \*\*/
  | \*+
  | \[ [!^]?+ (?: \\. | [^\]\\/] )++ \]      # a set; brackets around a slash are plain text
  | \{ [+-]?[0-9]{1,20} \.\. [+-]?[0-9]{1,20} \}
  | \\?.
"""
_MEMBER = r"(?s)\\?(.)(?:-\\?(.))?"


class _Number(NamedTuple):
    low: int
    high: int

    def __call__(self, path: str, starts: set[int]) -> set[int]:
        number = re.compile(r"[+-]?(?:0|[1-9][0-9]{0,19})")
        matches = filter(None, (number.match(path, start) for start in starts))
        spans = ((match.start(), end + 1) for match in matches for end in range(*match.span()))
        return {
            end
            for start, end in spans
            if path[end - 1].isdigit() and self.low <= int(path[start:end]) <= self.high
        }


def editorconfig_wildcard(glob: str) -> Wildcard | None:
    """None for a glob beyond the limits of length and nesting."""
    if len(glob) > _MAX_LENGTH:
        return None
    tokens = re.findall(_TOKEN, glob.removeprefix("/"))
    has_lists = tokens.count("{") == tokens.count("}")
    # For each brace that is open, its choices so far. The first entry is the glob itself.
    lists: list[list[list[str | Step]]] = [[[]]]
    for token in tokens:
        if token == "{" and has_lists:
            lists.append([[]])
        elif token == "," and len(lists) > 1:
            lists[-1].append([])
        elif token == "}" and len(lists) > 1:
            choices = lists.pop()
            lists[-1][-1] += [Either(choices)] if len(choices) > 1 else ["{", *choices[0], "}"]
        else:
            lists[-1][-1].append(_part(token))
        if len(lists) > MAX_NESTING:
            return None
    if len(lists) > 1:  # as in `}{`
        lists = [[list(map(_part, tokens))]]
    parts = lists[0][0]
    if "/" not in glob and "**" in glob:
        return Wildcard([ANY_FOLDERS, *parts], by_base_name=False)
    return Wildcard(parts, by_base_name="/" not in glob)


def _part(token: str) -> str | Step:
    if token == "**/":
        return ANY_FOLDERS
    if token.startswith("*"):
        return within_name if token == "*" else across_folders
    if token == "?":
        return ANY_CHARACTER
    if len(token) == 1:
        return token
    if token.startswith("["):
        negated = token[1] in "!^"
        members = re.findall(_MEMBER, token[2:-1] if negated else token[1:-1])
        return OneOf([(low, high or low) for low, high in members], negated)
    if token.startswith("{"):
        return _Number(*map(int, token[1:-1].split("..")))
    return token.removeprefix("\\")
