"""The patterns of `.gitattributes` and `.gitignore`, as git's wildmatch reads them."""

import re

from hygiene.files.globs.wildcards import (
    ANY_CHARACTER,
    ANY_FOLDERS,
    OneOf,
    Step,
    Wildcard,
    across_folders,
    within_name,
)

_CLASSES = {
    "alnum": ("09", "AZ", "az"),
    "alpha": ("AZ", "az"),
    "blank": ("  ", "\t\t"),
    "cntrl": ("\0\x1f", "\x7f\x7f"),
    "digit": ("09",),
    "graph": ("!~",),
    "lower": ("az",),
    "print": (" ~",),
    "punct": ("!/", ":@", "[`", "{~"),
    "space": ("  ", "\t\n", "\r\r"),
    "upper": ("AZ",),
    "xdigit": ("09", "AF", "af"),
}
_TOKEN = r"[^*?\[\\]+|\*+|\\?."
_MEMBER = r"""(?xs)
    \[: (?P<class> [^\]]* ) :\]
  | \\? (?P<low> . ) (?: - (?!\]) \\? (?P<high> . ) )?
"""


def git_wildcard(pattern: str) -> Wildcard | None:
    """None for a malformed pattern, which matches nothing."""
    by_base_name = "/" not in pattern
    pattern = pattern.removeprefix("/")
    token = re.compile(_TOKEN, re.DOTALL)
    parts: list[str | Step] = []
    end = 0
    while match := token.match(pattern, end):
        text, (start, end) = match[0], match.span()
        spans_folders = text.startswith("**") and not by_base_name and pattern[start - 1 : start] in ("", "/")
        if spans_folders and pattern.startswith("/", end):
            parts.append(ANY_FOLDERS)
            end += 1
        elif spans_folders and pattern[end : end + 2] in ("", "\\/"):
            parts.append(across_folders)
        elif text.startswith("*"):
            parts.append(within_name)
        elif text == "?":
            parts.append(ANY_CHARACTER)
        elif text == "[" and (found := _read_set(pattern, end)):
            members, end = found
            parts.append(members)
        elif text in ("[", "\\"):
            return None
        else:
            parts.append(text.removeprefix("\\"))
    return Wildcard(parts, by_base_name=by_base_name)


def _read_set(pattern: str, place: int) -> tuple[OneOf, int] | None:
    """The set whose `[` stands just before `place`, and its end."""
    negated = pattern.startswith(("!", "^"), place)
    if negated:
        place += 1
    ranges: list[tuple[str, str]] = []
    while member := re.compile(_MEMBER).match(pattern, place):
        if member["low"]:
            ranges.append((member["low"], max(member["low"], member["high"] or "")))
        elif member["class"] in _CLASSES:
            ranges += ((pair[0], pair[1]) for pair in _CLASSES[member["class"]])
        else:
            break
        place = member.end()
        if pattern.startswith("]", place):
            return OneOf(ranges, negated), place + 1
    return None
