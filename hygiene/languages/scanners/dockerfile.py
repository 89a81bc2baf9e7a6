"""Dockerfile: heredocs, and the arguments of instructions."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hygiene.languages.lines import lines
from hygiene.languages.patterns import verbose
from hygiene.languages.regions import Kind, Regions

_BACKTICK_ESCAPE = re.compile(rb"(?im)^(?:\xef\xbb\xbf)?#[ \t]*escape[ \t]*=[ \t]*`")
_INSTRUCTION = re.compile(rb"(?i)[ \t]*+(?:onbuild[ \t]++)?(\w*+)[ \t]*+")
_WORD = verbose(
    rb"(?&heredoc) | \\. | (?&quoted)",
    heredoc=rb"(?<![^\s\d]) << (?P<dash> -? ) [ \t]*+ (?P<name> [^\s<]++ )",
    quoted=rb""" " (?: [^"\\] | \\. )* "? | ' [^']*+ '? """,
)


Span = tuple[int, int]


class Instruction(NamedTuple):
    name: bytes
    """In capitals."""
    lines: list[Span]
    """Its arguments, without the comments and empty lines among them."""
    heredocs: Span | None
    """Their bodies and terminators. One that is never closed ends past the text."""

    @property
    def end(self) -> int:
        return (self.heredocs or self.lines[-1])[1]


def scan(text: bytes) -> Regions:
    regions = Regions(len(text))
    for start, line in lines(text):
        if _is_comment(line):
            regions.mark(start, start + len(line), Kind.COMMENT)
    for instruction in instructions(text):
        for span in (*instruction.lines, instruction.heredocs or (0, 0)):
            regions.mark(*span)
    return regions


def escape_of(text: bytes) -> bytes:
    return b"`" if _BACKTICK_ESCAPE.search(text) else b"\\"


def instructions(text: bytes) -> Iterator[Instruction]:
    escape, remaining = escape_of(text), lines(text)
    name = b""
    spans: list[Span] = []
    pieces: list[bytes] = []
    for start, line in remaining:
        content = line.rstrip(b" \t")
        if not content or _is_comment(content):
            continue
        if head := (None if spans else _INSTRUCTION.match(content)):
            name = head[1].upper()
        spans.append((start + (head.end() if head else 0), start + len(content)))
        pieces.append(content.removesuffix(escape))
        if not content.endswith(escape):
            heredocs = _heredocs(b"".join(pieces))
            bodies = (start + len(line), _end_of(heredocs, remaining) or len(text) + 1) if heredocs else None
            yield Instruction(name, spans, bodies)
            spans, pieces = [], []
    if spans:
        yield Instruction(name, spans, None)


def _is_comment(line: bytes) -> bool:
    return line.lstrip(b" \t").startswith(b"#")


def _end_of(heredocs: list[tuple[bytes, bool]], remaining: Iterator[tuple[int, bytes]]) -> int | None:
    end = None
    for terminator, strips_tabs in heredocs:
        for start, line in remaining:
            if (line.lstrip(b"\t") if strips_tabs else line) == terminator:
                end = start + len(line)
                break
        else:
            return None
    return end


def _heredocs(command: bytes) -> list[tuple[bytes, bool]]:
    instruction = _INSTRUCTION.match(command)
    if not instruction or instruction[1].upper() not in (b"RUN", b"COPY", b"ADD"):
        return []
    words = _WORD.finditer(command)
    return [(word["name"].translate(None, b"\"'\\"), bool(word["dash"])) for word in words if word["name"]]
