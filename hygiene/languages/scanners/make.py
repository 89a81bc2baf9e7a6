"""Make: recipes, variable values, `define` bodies and the arguments of functions."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from hygiene.languages.lines import ends_in_escape, lines
from hygiene.languages.patterns import verbose
from hygiene.languages.regions import Kind, Regions

_DEFINE = verbose(
    rb"[ ]*+ (?: (?&modifier) [ \t]++ )* define (?: [ \t]++ (?! (?&assignment) ) | $ )",
    modifier=rb"override | export | private",
    assignment=rb"[:+?!]* =",  # to a variable that is named `define`
)
_ENDEF = re.compile(rb" *+endef(?:[ \t#]|$)")
_CONDITIONAL = re.compile(rb"[ \t]*+(?:else[ \t]++)?ifn?eq\b")
_SYNTAX = re.compile(rb"\\[\\#]|\$[$#({]|[#=;(){}]")
_BACKSLASH_BLANK = re.compile(rb"\\([ \t]++)\Z")


class Part(Enum):
    STATEMENT = auto()
    DEFINE = auto()
    BODY = auto()  # of a `define`, with those that are nested in it
    ENDEF = auto()


def scan(text: bytes) -> Regions:
    if b".RECIPEPREFIX" in text:
        return Regions(len(text), Kind.UNKNOWN)
    regions = Regions(len(text))
    body_start = None
    for start, line, part in statements(text):
        if part is Part.DEFINE:
            body_start = start + len(line)
        elif part is Part.ENDEF and body_start is not None:
            regions.mark(body_start, start)
            body_start = None
        elif part is Part.STATEMENT:
            _mark_line(regions, start, line)
            blank = _BACKSLASH_BLANK.search(line)
            if blank and ends_in_escape(line[: blank.start(1)]):
                regions.mark(start + blank.start(1), start + len(line), Kind.FALSE_CONTINUATION)
    if body_start is not None:
        regions.mark_rest(body_start)
    return regions


def statements(text: bytes) -> Iterator[tuple[int, bytes, Part]]:
    """Each line's offset, and its text with the lines that continue it."""
    open_defines = 0
    for start, line in _logical_lines(text):
        part = Part.BODY if open_defines else Part.STATEMENT
        if _DEFINE.match(line):
            open_defines += 1
            part = Part.DEFINE if open_defines == 1 else part
        elif open_defines and _ENDEF.match(line):
            open_defines -= 1
            part = part if open_defines else Part.ENDEF
        yield start, line, part


def _logical_lines(text: bytes) -> Iterator[tuple[int, bytes]]:
    first = None
    for start, line in lines(text):
        first = start if first is None else first
        if not ends_in_escape(line):
            yield first, text[first : start + len(line)]
            first = None
    if first is not None:
        yield first, text[first:]


def _mark_line(regions: Regions, start: int, line: bytes) -> None:
    if line.startswith(b"\t"):
        regions.mark(start, start + len(line))
        return
    end, value, reference, depth = len(line), None, 0, 0
    for token in _SYNTAX.finditer(line):
        if token[0] in (b"$(", b"${") or (depth and token[0] in b"({"):
            reference = reference if depth else token.start()
            depth += 1
        elif depth:
            if token[0] in b")}":
                depth -= 1
            if not depth:
                regions.mark(start + reference, start + token.end())
        elif token[0] == b"#":
            end = token.start()
            regions.mark(start + end, start + len(line), Kind.COMMENT)
            break
        elif token[0] == b";" and value is None:
            regions.mark(start + token.start(), start + len(line))
            return
        elif token[0] == b"=" and value is None:
            value = token.end()
    if depth:
        regions.mark(start + reference, start + len(line))
    if value is not None:
        regions.mark(start + end - len(line[value:end].lstrip(b" \t")), start + end)
    elif conditional := _CONDITIONAL.match(line):
        regions.mark(start + conditional.end(), start + len(line[:end].rstrip(b" \t")))
