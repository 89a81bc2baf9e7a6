"""Tells the `>>` that ends two templates, which may be written `> >`, from a shift."""

from hygiene.verify.readers.cpp.lexer import Piece

_COMPARISONS = ("&&", "||", "?", "==", "!=", "<=", ">=", "<<", "|", "^")
_AFTER_A_TYPE = (">", ">>", ",", ")", "::", ";", "{", "&&", "...", "=")
_ENDS_A_TRAIT = (">", ">>", "value")


def template_closers(code: list[Piece]) -> dict[int, bool]:
    """The position of each `>` and `>>` that can end templates, and whether it surely does."""
    closers = {}
    levels: list[list[bool]] = [
        []
    ]  # for each open bracket, its open `<`, and whether each is surely a template's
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
