"""Where a script stops being shell: an installer carries its archive after its last command."""

import re
from bisect import bisect_right
from functools import cache

from hygiene.languages.patterns import verbose

PAYLOAD_MARKER = re.compile(rb"__[A-Z_]+__:?\r?")
_EXEC_PROGRAM = verbose(rb"[ \t]++ (?! (?&descriptor) [<>] ) [^\s;&|\#]", descriptor=rb"\d*+ | \{ \w++ \}")
# A whole value: no folder in a longer path, and nothing is cut from it.
_VARIABLE = verbose(rb"""\$ \{?+ (?P<name> \w++ ) (?: \[0\] )?+ \}?+ (?! "?/ | [%\#] )""")
_OWN_NAMES = (b"0", b"BASH_SOURCE")
_LOOK_AROUND = 300


@cache
def _use() -> re.Pattern[bytes]:
    """Of the text that leads up to a variable."""
    return verbose(
        rb"""
        (?: \b (?P<copy> \w++ ) = "? (?&resolver)?
          | < [ \t]*+
          | \b (?&reader) (?: [ \t]++ (?&word) )* [ \t]++ (?: if= )?
        ) "? \Z
        """,
        resolver=rb"(?: \$\( | ` ) (?: readlink | realpath ) [ a-z-]*+",
        reader=rb"tail | sed | [gmn]?awk | dd | cat | grep | tar | unzip | base64 | perl | ruby | python\d?",
        word=rb"""(?: [^\s"'|;&$`] | "[^"]*+" | '[^']*+' | `[^`]*+` | \$\( [^)]*+ \)++ | \$(?!\() )+""",
    )


def leaves_script(command: bytes, text: bytes, arguments: int) -> bool:
    name = command.translate(None, b"'\"\r")
    return name == b"exit" or (name == b"exec" and bool(_EXEC_PROGRAM.match(text, arguments)))


def possible_payload(text: bytes, lines_after_exits: list[int]) -> int | None:
    """In a script that reads its own file, an `exit` under a condition may be the last command too."""
    if not lines_after_exits or (reading := _first_reading(text)) is None:
        return None
    first = bisect_right(lines_after_exits, reading)
    return lines_after_exits[first] if first < len(lines_after_exits) else None


def _first_reading(text: bytes) -> int | None:
    if not any(name in text for name in (b"$0", b"${0", b"BASH_SOURCE")):
        return None
    own_names = set(_OWN_NAMES)
    for variable in _VARIABLE.finditer(text):
        if variable["name"] not in own_names:
            continue
        before = text[max(variable.start() - _LOOK_AROUND, 0) : variable.start()].rpartition(b"\n")[2]
        after = text[variable.end() : variable.end() + _LOOK_AROUND].partition(b"\n")[0]
        use = _use().search(before)
        if use and use["copy"]:
            own_names.add(use["copy"])
        elif use and not _shows_usage(use[0] + after):
            return variable.start()
    return None


def _shows_usage(command: bytes) -> bool:
    """Whether it picks comments, or a range of lines, as scripts do to print their own help."""
    return bool(re.search(rb"\^[ ]?\# | \d,\d++p", command, re.VERBOSE))
