"""Whether one mention of a Python name binds it, and how."""

import re
from enum import Enum, auto
from typing import NamedTuple

from hygiene.core.encoding import BOM
from hygiene.regex.hosts.python.outline import Block, Outline
from hygiene.regex.hosts.python.tokens import Tokenizer

# Each pair is what stands before the name on its line, and what follows it.
_STATEMENT_START = re.compile(rb"(?:\A|[;:])[ \t]*+(?:[\w.]++[ \t]*+=[ \t]*+)*+\Z")
_EQUALS = re.compile(rb"[ \t]*+(?::[^=\n]{1,80})?=(?!=)")
_FOR = re.compile(rb"\bfor\b(?:(?!\bin\b)[\w \t,()*])*+\Z")
_IN = re.compile(rb"[\w\s,()*]{0,200}?\bin\b")
_EARLIER_TARGETS = re.compile(rb"[ \t(]*+(?:[\w.*]++,[ \t]*+)*+")
_LATER_TARGETS = re.compile(rb"(?:,[ \t]*+[\w.*]*+)*+\)?[ \t]*+=(?!=)")
_BINDING_KEYWORD = re.compile(rb"(?:\b(?:as|def|class)[ \t]++|\b(?:del|import|lambda)\b[\w \t,*]*+)\Z")
_BINDING_OPERATOR = re.compile(rb"[ \t]*+[-+*%|:]=")


class How(Enum):
    ASSIGNED = auto()
    LOOP = auto()
    COMPREHENSION = auto()
    PARAMETER = auto()
    OTHER = auto()


class Binding(NamedTuple):
    offset: int
    how: How
    start: int = 0
    """Of the value after `=`, or of the `for`."""


def binding_at(
    start: int, end: int, scope: Block | None, tokenizer: Tokenizer, outline: Outline
) -> Binding | None:
    text = tokenizer.text
    if text.endswith(b".", 0, start) or text.startswith(b".", end):
        return None
    if scope and not scope.is_class and start < tokenizer.call_end(scope.opener):
        return Binding(start, How.PARAMETER) if outline.code_before(start) in b"(,*" else None
    before = text[max(start - 200, 0) : start].rpartition(b"\n")[2].removeprefix(BOM)
    equals = _EQUALS.match(text, end)
    is_assigned = equals and _STATEMENT_START.search(before)
    if is_assigned or (_LATER_TARGETS.match(text, end) and _EARLIER_TARGETS.fullmatch(before)):
        if outline.code_before(start - len(before)) in (b"(", b","):
            return None  # a keyword argument on a line of its own
        return (
            Binding(start, How.ASSIGNED, equals.end())
            if equals and is_assigned
            else Binding(start, How.OTHER)
        )
    if (loop := _FOR.search(before)) and _IN.match(text, end):
        keyword = start - len(loop[0])
        starts_line = before[: loop.start()].strip() in (b"", b"async")
        is_statement = starts_line and any(token.text == b":" for token in tokenizer.expression(keyword))
        return Binding(start, How.LOOP if is_statement else How.COMPREHENSION, keyword)
    if _BINDING_KEYWORD.search(before) or _BINDING_OPERATOR.match(text, end):
        return Binding(start, How.OTHER)
    return None
