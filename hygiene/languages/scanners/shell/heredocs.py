"""Where a here-document ends."""

import re
from typing import NamedTuple

from hygiene.languages.lines import ends_in_escape, line_end
from hygiene.languages.scanners.shell.words import Unreadable

_QUOTING = re.compile(
    rb"""
    \\ \n
    | \\ (?P<escaped> . )
    | \$? ' (?P<single> [^']* ) '
    | \$? " (?P<double> (?: [^"\\] | \\. )* ) "
    """,
    re.VERBOSE | re.DOTALL,
)


def _unquote(match: re.Match[bytes]) -> bytes:
    if match[0].startswith(b"$'") and b"\\" in match[0]:
        raise Unreadable
    return match["escaped"] or match["single"] or re.sub(rb'\\([\\"$`])', rb"\1", match["double"] or b"")


class Heredoc(NamedTuple):
    word: bytes
    strips_tabs: bool

    def end(self, text: bytes, position: int, in_substitution: bool) -> int:
        """The end of the terminator, for a body that starts at `position`."""
        delimiter = _QUOTING.sub(_unquote, self.word)
        joins_lines = delimiter == self.word.replace(b"\\\n", b"")
        while position < len(text):
            start, pieces = position, []
            while True:
                end = line_end(text, position)
                piece, position = text[position:end], end + 1
                if not (joins_lines and ends_in_escape(piece) and position < len(text)):
                    break
                pieces.append(piece[:-1])
            whole = b"".join((*pieces, piece))
            line = whole.lstrip(b"\t") if self.strips_tabs else whole
            if line == delimiter:
                if pieces:
                    raise Unreadable  # a terminator for bash, and text for dash
                return end
            closes = line.startswith(delimiter) and line[len(delimiter) :].lstrip(b" \t").startswith(b")")
            if in_substitution and closes and not pieces:
                return start + len(whole) - len(line) + len(delimiter)
        raise Unreadable
