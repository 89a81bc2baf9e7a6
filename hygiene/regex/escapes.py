"""What follows a backslash in a pattern."""

import re
import unicodedata

from hygiene.regex.dialects import ERROR, LITERAL, SHORTHANDS, WORKS, Dialect
from hygiene.regex.tree import HOLE, Node, Problem, Type

CONTROLS = {"a": "\a", "b": "\b", "e": "\x1b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}
CMAKE_CONTROLS = {letter: CONTROLS[letter] for letter in "tnr"}

_SED_CODE = re.compile(r"x([0-9A-Fa-f]{1,2})|o([0-7]{1,3})|d([0-9]{1,3})|c([^\\])")
_HEX_CODE = re.compile(r"x([0-9A-Fa-f]{2})|u([0-9A-Fa-f]{4})|U([0-9A-Fa-f]{8})")
_BRACED_OPERAND = re.compile(r"[xNpPgko]\{[^{}]*\}|[gkL]<[^<>]*>|[pPc][^{]|C|Q(?s:.*?)(?:\\E|\Z)")
_OCTAL = re.compile(r"0[0-7]{0,2}|[1-7][0-7]{2}")
_SHORT_OCTAL = re.compile(r"[0-7]{1,3}")
_NUMBER = re.compile(r"[0-9]{1,2}")


def sed_code(text: str, position: int) -> tuple[str, int] | None:
    """The character that sed reads for `xHH`, `oNNN`, `dNNN` or `cX`, and where that ends."""
    code = _SED_CODE.match(text, position)
    if not code:
        return None
    hexadecimal, octal, decimal, control = code.groups()
    if control:
        return chr(ord(control.upper()[0]) ^ 0x40), code.end()
    byte = int(hexadecimal, 16) if hexadecimal else int(octal, 8) if octal else int(decimal)
    return bytes([byte & 0xFF]).decode("utf-8", "surrogateescape"), code.end()


def read_escape(text: str, start: int, dialect: Dialect, problems: list[Problem], in_set: bool) -> Node:
    end = start + 2
    letter = text[start + 1 : end]
    if not letter:
        problems.append(Problem(start, start + 1, "it ends in a backslash"))
        return Node(Type.CHARACTER, start, start + 1, "\\")
    if letter == HOLE:
        return Node(Type.OPAQUE, start, end)
    if letter in dialect.shorthands and (dialect.shorthands_in_sets or not in_set):
        return Node(Type.CLASS, start, end, letter)
    if letter in dialect.assertions and not in_set:
        return Node(Type.ASSERTION, start, end, letter)
    if letter in dialect.controls or (in_set and letter == "b" and dialect.back_references is WORKS):
        return Node(Type.CHARACTER, start, end, CONTROLS[letter])
    if letter in "0123456789":
        return _digits(text, start, dialect, problems, in_set)
    if letter in dialect.coded and (node := _coded(text, start, dialect)):
        return node
    if letter.isascii() and letter.isalpha():
        if dialect.other_letters is WORKS:
            return Node(Type.OPAQUE, start, end)
        if dialect.other_letters is ERROR:
            incomplete = letter in dialect.coded
            cause = "is incomplete" if incomplete else f"is no escape in {dialect.name}"
            foreign = not incomplete and letter in SHORTHANDS + "pPZh"
            problems.append(Problem(start, end, f"`\\{letter}` {cause}", foreign, local=not incomplete))
    return Node(Type.CHARACTER, start, end, letter)


def _coded(text: str, start: int, dialect: Dialect) -> Node | None:
    if dialect.sed_codes:
        code = sed_code(text, start + 1)
        return Node(Type.CHARACTER, start, code[1], code[0]) if code else None
    if (hexadecimal := _HEX_CODE.match(text, start + 1)) and (
        value := int(hexadecimal[0][1:], 16)
    ) < 0x110000:
        return Node(Type.CHARACTER, start, hexadecimal.end(), chr(value))
    operand = _BRACED_OPERAND.match(text, start + 1)
    if not operand or (operand[0].startswith("x") and "p" not in dialect.coded):  # `\x{...}` comes with `\p`
        return None
    try:
        return Node(
            Type.CHARACTER, start, operand.end(), unicodedata.lookup(operand[0].removeprefix("N{")[:-1])[0]
        )
    except (KeyError, UnicodeError):  # a property, or a name from a newer Unicode
        return Node(Type.OPAQUE, start, operand.end())


def _digits(text: str, start: int, dialect: Dialect, problems: list[Problem], in_set: bool) -> Node:
    digit = text[start + 1]
    may_refer = dialect.back_references is WORKS and not in_set
    octal = (_OCTAL if may_refer else _SHORT_OCTAL).match(text, start + 1) if dialect.octal else None
    if dialect.back_references is ERROR and digit != "0" and (not octal or len(octal[0]) == 1):
        problems.append(Problem(start, start + 2, f"{dialect.name} has no back-references", foreign=True))
    elif octal:
        return Node(Type.CHARACTER, start, octal.end(), chr(int(octal[0], 8)))
    elif digit == "0" and dialect.empty_sets:
        return Node(Type.CHARACTER, start, start + 2, "\0")
    if digit == "0" or in_set or dialect.back_references is LITERAL:
        return Node(Type.CHARACTER, start, start + 2, digit)
    number = _NUMBER.match(text, start + 1) if dialect.extensions else None
    digits = number[0] if number else digit
    return Node(Type.REFERENCE, start, start + 1 + len(digits), digits)
