"""Plain text. No parser says which of its blanks are layout, so only prose may lose some."""

import re
from collections.abc import Iterator

from hygiene.core.encoding import BOM, decode
from hygiene.verify.readers.doctests import examples
from hygiene.verify.tokens import Token, comment, documentation, numbered_lines, unsure

_LAID_OUT = re.compile(r"^ |\t|   ")
_SIGNATURE = re.compile(r"(?m)^-- $")
_REQUIREMENT_COMMENT = re.compile(r"(?<!\S)#.*")


def as_text(data: bytes) -> str:
    return decode(data.removeprefix(BOM)).replace("\r\n", "\n").replace("\r", "\n")


def read_prose(data: bytes) -> Iterator[Token]:
    text = as_text(data)
    for number, line in numbered_lines(text):
        yield documentation(line, number)
        if _LAID_OUT.search(line):
            yield unsure(line, number, "text differs that is indented or in columns, and may be code or data")
    yield from (unsure(mark, 1, "the blank of a signature line differs") for mark in _SIGNATURE.findall(text))
    yield from examples(text, 1)


def read_unknown(data: bytes) -> Iterator[Token]:
    text = decode(data.removeprefix(BOM))
    for number, line in enumerate(text.split("\n"), 1):
        yield from (Token(word, number) for word in line.split())
    yield unsure(text, 1, "only whitespace differs, and no parser says that it is layout")


def read_requirements(data: bytes) -> Iterator[Token]:
    """As pip documents its files: lines are joined, then comments and outer blanks go."""
    joined: list[str] = []
    for number, line in enumerate([*as_text(data).split("\n"), ""], 1):
        is_comment = line.lstrip().startswith("#")
        if line.endswith("\\") and not is_comment:
            joined.append(line.strip("\\"))
            continue
        whole = "".join([*joined, f" {line}" if is_comment else line])
        if requirement := _REQUIREMENT_COMMENT.sub("", whole).strip():
            yield Token(requirement, number - len(joined))
        yield from (comment(text, number) for text in _REQUIREMENT_COMMENT.findall(whole))
        joined = []
