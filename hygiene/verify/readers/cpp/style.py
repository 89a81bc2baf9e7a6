"""What clang-format rewrites besides blanks: the order of includes and `using` declarations, and `> >`."""

from collections.abc import Iterator

from hygiene.verify.readers.cpp.lexer import Piece
from hygiene.verify.readers.cpp.macros import directives
from hygiene.verify.tokens import Token, unsure

_COMPARISONS = ("&&", "||", "?", "==", "!=", "<=", ">=", "<<", "|", "^")
_AFTER_A_TYPE = (">", ">>", ",", ")", "::", ";", "{", "&&", "...", "=")
_ENDS_A_TRAIT = (">", ">>", "value")


def sort_includes(code: list[Piece]) -> list[Token]:
    """Returns their order as it was, since a header may depend on those before it."""
    includes = [
        range(span.start, span.stop + 1)
        for span in directives(code)
        if len(span) == 3 and code[span[2]].kind == "header"
    ]
    headers = [code[span[2]] for span in includes]
    for run in _runs(includes):
        _sort(code, run)
    return [unsure(header.text, header.line, "the includes are in another order") for header in headers]


def sort_using_declarations(code: list[Piece]) -> None:
    """Their order cannot matter unless one of them starts with a name that another brings in."""
    for run in _runs(list(_using_declarations(code))):
        if not {code[span[1]].text for span in run} & {code[span[-2]].text for span in run}:
            _sort(code, run)


def _using_declarations(code: list[Piece]) -> Iterator[range]:
    """Those of the form `using a::b;` that follow a whole statement or directive."""
    for start, piece in enumerate(code):
        if piece.text == "using" and (
            code[start - 1].text in (";", "{", "}", ":") or code[start - 1].kind == "end" or not start
        ):
            end = start + 1
            while end + 1 < len(code) and code[end].kind == "word" and code[end + 1].text == "::":
                end += 2
            if start + 1 < end < len(code) - 1 and code[end + 1].text == ";":
                yield range(start, end + 2)


def _runs(spans: list[range]) -> list[list[range]]:
    runs: list[list[range]] = []
    for span in spans:
        if not runs or runs[-1][-1].stop != span.start:
            runs.append([])
        runs[-1].append(span)
    return runs


def _sort(code: list[Piece], run: list[range]) -> None:
    entries = sorted(
        (code[span.start : span.stop] for span in run), key=lambda entry: [each.text for each in entry]
    )
    code[run[0].start : run[-1].stop] = [piece for entry in entries for piece in entry]


def template_closers(code: list[Piece]) -> dict[int, bool]:
    """The position of each `>` and `>>` that can end templates, and whether it surely does."""
    closers = {}
    # For each open bracket, its open `<`, and whether each is surely a template's.
    levels: list[list[bool]] = [[]]
    for index, piece in enumerate(code):
        if piece.kind != "punctuation":
            continue
        text, angles = piece.text, levels[-1]
        previous, following = code[index - 1], code[min(index + 1, len(code) - 1)]
        if text in ("(", "[", "{"):
            levels.append([])
        elif text in (")", "]", "}") and len(levels) > 1:
            levels.pop()
        elif text == ";":
            angles.clear()
        elif text == "<" and previous.kind == "word":
            angles.append(True)
        elif text in _COMPARISONS and angles:
            if previous.text not in _ENDS_A_TRAIT and following.text not in _AFTER_A_TYPE:
                angles[-1] = False
        elif text in (">", ">>") and len(angles) >= len(text) and following.kind != "number":
            is_sure = all(angles[-len(text) :]) or following.text in _AFTER_A_TYPE
            closers[index] = is_sure or text == ">"
            del angles[-len(text) :]
    return closers
