"""Finds the text of each entry in a `.lintrunner.toml`, and what each comment in it is about."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import tomlkit

from hygiene.setup.toml_items import Comments

_TOKEN = re.compile(
    r"""(?P<comment> \#[^\r\n]* )
      | (?P<key> [\w-]+ ) (?= [ \t]*= )
      | (?P<string> "{3} (?: \\. | [^\\] )*? "{3,5} | '{3} .*? '{3,5} | " (?: \\. | [^"\\] )* " | '[^']*' )
      | \S
    """,
    re.VERBOSE | re.DOTALL,
)
_COMMENTED_OUT = re.compile(r"(?m)^[#\s]*(?:\[\[linter\]\]|\w+ *= *['\"\[]|\]\s*$)")


class EntryText(NamedTuple):
    start: int
    end: int
    comments: Comments
    """By the entry's own keys and strings."""


def entry_texts(text: str, tables: Sequence[Any]) -> Iterator[EntryText | None]:
    """None for a table whose lines do not stand together."""
    position = 0
    for table in tables:
        # tomlkit gives a table's text without its header, and with all comments up to the next one.
        body = table.as_string()
        at = text.find(body, position)
        if at < 0:
            yield None
            continue
        position = at + len(body)
        header = text.rfind("\n", 0, at - 1) + 1
        start = _start_of_comments_above(text, header)
        last = [token for token in _TOKEN.finditer(text, header, position) if not token["comment"]][-1]
        end = text.find("\n", last.end()) + 1 or len(text)
        yield EntryText(start, end, _comments(text[start:end]))


def without(text: str, entry: EntryText) -> str:
    head, tail = text[: entry.start], text[entry.end :]
    return head + (tail.lstrip("\n") if not head or head.endswith("\n\n") else tail)


def _start_of_comments_above(text: str, header: int) -> int:
    """Those that open the file, or hold an entry that is switched off, are not this entry's."""
    start = header
    while start and text[(line := text.rfind("\n", 0, start - 1) + 1) : start].lstrip().startswith("#"):
        start = line
    return start if start and not _COMMENTED_OUT.search(text[start:header]) else header


def _comments(text: str) -> Comments:
    comments: dict[tuple[str, ...], list[str]] = defaultdict(list)
    place: tuple[str, ...] = ()
    waiting: list[str] = []
    for token in _TOKEN.finditer(text):
        if token["comment"] and text[text.rfind("\n", 0, token.start()) + 1 : token.start()].strip():
            comments[place].append(f" {token[0].rstrip()}")
        elif token["comment"]:
            waiting.append(token[0].rstrip())
        else:
            if token["key"]:
                place = (token[0],)
            elif token["string"]:
                place = (*place[:1], str(tomlkit.value(token[0])))
            elif token[0] == "]":
                place = place[:1]
            if waiting:
                comments[place] += waiting
                waiting = []
    return comments
