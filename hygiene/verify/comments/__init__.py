"""Edits to comments. One is harmless only if what goes and what comes both read as prose."""

import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from hygiene.core.lazy import lazy
from hygiene.verify.comments import prose
from hygiene.verify.tokens import Token, Version

_MARK = re.compile(r"<!--|/\*+[!<]?|//+[!<]?|#\[=*\[|#+(?:[:!'](?=\s))?|;+|!+")
_INNER_MARK = re.compile(r"\*+(?!/)|#(?=\s|$)")
_CLOSING_MARK = re.compile(r"(?:-->|\*/|#?\]=*\])$")
_BLOCK_MARKS = ("/*", "<!--", "#[")
# It names what ends there, and a formatter keeps it up to date.
_CLOSING_LABEL = re.compile(r"\s*(?:\};?|#\s*(?:endif|else))\s*(?://|/\*)[\w: !]*+(?:\*/)?\s*$")
_SHORTEST_WRAPPED = 20  # characters
_MOST_PAIRS = 1_000_000  # of lines, beyond which a comment is not aligned with its old self


class _Line(NamedTuple):
    text: str
    number: int
    is_directive: bool
    touches_mark: bool
    is_in_c: bool
    """Whether it has the marks of C."""
    setting: tuple[object, ...]
    """What a tool may heed besides the text: the mark, the column and the code nearby."""
    is_in_licence: bool = False


def first_doubtful_edit(old: Version, new: Version) -> tuple[int | None, int | None] | None:
    """Its line in each version that has one."""
    before, after = _Comments(old).by_place(), _Comments(new).by_place()
    may_wrap = b"RUN:" not in old.data  # there, any line can be a check of FileCheck's
    for place in sorted({*before, *after}):
        for gone, come in _edits(before[place], after[place]):
            if not _is_prose_edit(gone, come) and not (may_wrap and _is_wrapped(gone, come)):
                return _telling_line(gone), _telling_line(come)
    return None


def _edits(old: list[_Line], new: list[_Line]) -> Iterator[tuple[list[_Line], list[_Line]]]:
    before, after = ([(line.text, line.setting) for line in lines] for lines in (old, new))
    if before == after:
        return
    if len(old) * len(new) > _MOST_PAIRS:
        yield old, new
        return
    for action, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        if action != "equal":
            yield old[start:end], new[new_start:new_end]


def _is_prose(line: _Line) -> bool:
    return not line.is_directive and (
        prose.is_prose(line.text) or (line.is_in_licence and not prose.is_code(line.text))
    )


def _is_prose_edit(gone: list[_Line], come: list[_Line]) -> bool:
    before, after = (
        [each for line in lines for each in prose.markup_in(line.text)] for lines in (gone, come)
    )
    return before == after and all(map(_is_prose, gone + come))


def _is_wrapped(gone: list[_Line], come: list[_Line]) -> bool:
    """A part of a sentence, on a line of its own, need not read as prose."""
    before, after = (" ".join(line.text for line in lines).split() for lines in (gone, come))
    if not before or before != after or [line.text for line in gone] == [line.text for line in come]:
        return False
    if any(line.is_directive for line in gone[1:]) or any(prose.is_suppression(line.text) for line in come):
        return False
    text = " ".join(before)
    # clang-format wraps disused code too.
    is_disused_code = gone[0].is_in_c and not gone[0].is_directive and len(text) >= _SHORTEST_WRAPPED
    return (is_disused_code or prose.is_sentence(text)) and not any(line.touches_mark for line in come[1:])


def _telling_line(lines: list[_Line]) -> int | None:
    return next((line.number for line in lines if not _is_prose(line)), lines[0].number if lines else None)


def _in_context(block: list[_Line]) -> Iterator[_Line]:
    is_licence = any(prose.is_legal(line.text) for line in block)
    is_input = False
    for line in block:
        yield line._replace(is_directive=line.is_directive or is_input, is_in_licence=is_licence)
        is_input = is_input or (line.is_directive and prose.opens_a_block(line.text))


class _Comments:
    def __init__(self, version: Version) -> None:
        self._version = version

    def by_place(self) -> dict[int, list[_Line]]:
        """A place is the number of the program's tokens that come before."""
        places: dict[int, list[_Line]] = defaultdict(list)
        for comment in self._version.comments:
            for number, source in enumerate(comment.value.split("\n"), comment.line):
                places[comment.key].append(self._line(source.strip(), number, comment))
        for place, lines in places.items():
            # In a run of lines, the number less the index is constant.
            blocks = groupby(enumerate(lines), lambda entry: entry[1].number - entry[0])
            places[place] = [each for _, block in blocks for each in _in_context([line for _, line in block])]
        return places

    def _line(self, source: str, number: int, comment: Token) -> _Line:
        is_first = number == comment.line
        found = (_MARK if is_first else _INNER_MARK).match(source)
        mark = found[0] if found else ""
        spaced = _CLOSING_MARK.sub("", source[len(mark) :]).rstrip()
        text = spaced.lstrip()
        blanks = spaced.removesuffix(text) if is_first and not mark.startswith(_BLOCK_MARKS) else " "
        whole_line = self._version.line(number)
        stands_alone = whole_line.strip()[1:] == source[1:]  # fixed-form Fortran has several marks
        touches_mark = stands_alone and not blanks
        is_directive = prose.is_directive(text, touches_mark)
        if not is_directive and _CLOSING_LABEL.match(whole_line):
            text = ""
        setting: list[object] = [mark if is_first else ""]
        if prose.is_suppression(text):
            text, blanks = " ".join(text.replace("type:", "type: ").split()), " "
            setting.append("coding" in text and number <= 2)
        if is_directive and stands_alone and not blanks:
            setting += [number == 1, whole_line[:1].isspace()]
        else:
            setting.append(blanks or " ")  # a formatter puts a blank after the mark
        if is_directive:
            setting += [stands_alone, self._code_on.get(number)]
            if prose.is_about_the_next_line(text):
                setting.append(self._code_on.get(number + 1))
        if stands_alone and is_directive:
            setting.append(number < self._last_line and not self._version.line(number + 1).strip())
        return _Line(
            text, number, is_directive, is_directive and touches_mark, comment.value[0] == "/", tuple(setting)
        )

    @lazy
    def _last_line(self) -> int:
        return len(self._version.data.rstrip().splitlines())

    @lazy
    def _code_on(self) -> dict[int, int]:
        """For each line, a hash of which tokens start on it."""
        indexes = defaultdict(list)
        for index, token in enumerate(self._version.program):
            indexes[token.line].append(index)
        return {line: hash(tuple(on_it)) for line, on_it in indexes.items()}
