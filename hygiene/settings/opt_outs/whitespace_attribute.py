"""git's `whitespace` attribute."""

import re
from typing import NamedTuple

from hygiene.rules.registry import WHITESPACE_RULES

AT_LINE_END = ("trailing-whitespace", "literal-trailing-whitespace", "space-after-backslash")

# In git's order, as a word stands for the first name that it begins.
_CHECKS_BY_NAME = {
    "trailing-space": ("blank-at-eol", "blank-at-eof"),
    "space-before-tab": ("space-before-tab",),
    "indent-with-non-tab": ("indent-with-non-tab",),
    "cr-at-eol": ("cr-at-eol",),
    "blank-at-eol": ("blank-at-eol",),
    "blank-at-eof": ("blank-at-eof",),
    "tab-in-indent": ("tab-in-indent",),
    "incomplete-line": ("incomplete-line",),
}
_RULES_OFF = {
    ("blank-at-eol", False): AT_LINE_END,
    ("blank-at-eof", False): ("extra-final-newlines",),
    ("incomplete-line", False): ("missing-final-newline",),
    ("space-before-tab", False): ("space-before-tab",),
    ("tab-in-indent", False): ("tab",),
    ("indent-with-non-tab", True): ("tab",),
}
_ALL_RULES = (WHITESPACE_RULES | {"space-before-tab", "mixed-line-ending", "indent-style"}) - {
    "invisible-character"
}
MAX_TAB_WIDTH = 63


class Whitespace(NamedTuple):
    off: dict[str, str]
    tab_width: int | None = None


def read_whitespace(value: str) -> Whitespace:
    if value == "unset":
        return Whitespace(dict.fromkeys(_ALL_RULES, "-whitespace in .gitattributes"))
    last_words: dict[str, str] = {}
    tab_width = None
    for word in filter(None, value.split(",")):
        start = word.removeprefix("-")
        if not start:
            break
        checks = next((each for name, each in _CHECKS_BY_NAME.items() if name.startswith(start)), ())
        last_words.update(dict.fromkeys(checks, word))
        if (width := re.match(r"tabwidth=\+?([0-9]+)", start)) and 0 < int(width[1]) <= MAX_TAB_WIDTH:
            tab_width = int(width[1])
    off = {
        rule: f"whitespace={word} in .gitattributes"
        for check, word in last_words.items()
        for rule in _RULES_OFF.get((check, not word.startswith("-")), ())
    }
    return Whitespace(off, tab_width)
