"""What the code around a Python call does with its result, and with its errors."""

import re

from hygiene.regex.hosts.python.outline import Outline

_RAISES = re.compile(rb"(?i)(?:raises|warns)\w*+\(")
_WITH = re.compile(rb"[ \t]*+(?:async[ \t]++)?with\b(?s:.{0,500}?)(?:\)|\bas[ \t]++\w++)[ \t]*+:")
_TRY = re.compile(rb"[ \t]*+try[ \t]*+:")
_HANDLER = re.compile(rb"\n[ \t]*+except\b([^:]{0,200})")
_REGEX_ERROR = re.compile(rb"(?:error|PatternError)\b")
_TESTS_TRUTH = re.compile(
    rb"""(?:\b(?:if|elif|while|assert|not)[ \t(]++
          |\b(?:if|elif|while|assert)\b[^=\n]*?\b(?:and|or)[ \t(]++
          |\b(?:bool|any|all|assertTrue|assertFalse|assertIsNone|assertIsNotNone)\(
         )\Z""",
    re.VERBOSE,
)
_TAKES_APART = re.compile(rb"\)*+\s*+[.\[]|[ \t]*+[=!]=|[ \t]++or[ \t]++[\[(]")


def only_asks_whether(text: bytes, start: int, end: int) -> bool:
    """Of the call that stands here: whether its result is only tested for truth."""
    return bool(_TESTS_TRUTH.search(text, max(start - 120, 0), start)) and not _TAKES_APART.match(text, end)


def expects_error(text: bytes, outline: Outline, offset: int) -> bool:
    """Under `assertRaises` or its kin, or where `re.error` is caught."""
    function = outline.around(offset)
    for line in outline.enclosing_lines(offset):
        if function and line <= function.start:
            break
        header = _WITH.match(text, line, offset)
        if header and _RAISES.search(header[0]):
            return True
        callback = text.rfind(b"lambda", line, offset)
        if callback >= 0 and _RAISES.search(text[line:callback].partition(b"\n")[0]):
            return True
        if _TRY.match(text, line) and _catches_regex_error(text, outline, line):
            return True
    return False


def _catches_regex_error(text: bytes, outline: Outline, line: int) -> bool:
    while handler := _HANDLER.match(text, outline.end(line)):
        if _REGEX_ERROR.search(handler[1]):
            return True
        line = handler.start(1)
    return False
