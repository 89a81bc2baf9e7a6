"""The right-hand side of sed's `s` command."""

from hygiene.core.encoding import decode, encode
from hygiene.core.errors import HygieneError
from hygiene.grep.matcher import Spans
from hygiene.regex.escapes import CONTROLS, sed_code


class Replacement:
    def __init__(self, text: str, delimiter: str) -> None:
        self._parts: list[bytes | int | str] = []
        """Text, the number of a group, or the letter of a case conversion."""
        position = 0
        while position < len(text):
            character, escaped = text[position], text[position + 1 : position + 2]
            position += 1 + (character == "\\")
            if character != "\\":
                self._parts.append(0 if character == "&" else encode(character))
            elif escaped == delimiter:
                self._parts.append(encode(escaped))
            elif escaped in "0123456789":
                self._parts.append(int(escaped))
            elif escaped in "ULEul":
                self._parts.append(escaped)
            elif code := sed_code(text, position - 1):
                self._parts.append(encode(code[0]))
                position = code[1]
            else:
                self._parts.append(encode(CONTROLS[escaped] if escaped in "afnrtv" else escaped))

    def check_groups(self, groups: int) -> None:
        for part in self._parts:
            if isinstance(part, int) and part > groups:
                raise HygieneError(f"`\\{part}` refers to a group that the pattern does not have")

    def expand(self, line: bytes, spans: Spans) -> bytes:
        pieces = []
        lasting, once, is_carried = "E", "", False
        for part in self._parts:
            if isinstance(part, str):
                lasting, once = (lasting, part.upper()) if part.islower() else (part, "")
                is_carried = False
                continue
            piece = line[slice(*spans[part])] if isinstance(part, int) else part
            if piece and (lasting != "E" or once):
                text = decode(piece)
                piece, once = encode(_convert(text[0], once or lasting) + _convert(text[1:], lasting)), ""
            # `\u` passes over one empty group, and no more.
            once, is_carried = "" if is_carried else once, True
            pieces.append(piece)
        return b"".join(pieces)


def _convert(text: str, case: str) -> str:
    """One character for one, as the C library does it: no `SS` for a sharp s."""
    converted = map(str.upper if case == "U" else str.lower if case == "L" else str, text)
    return "".join(new if len(new) == 1 else old for old, new in zip(text, converted, strict=True))
