"""Where a script stops being shell: an installer carries its archive after its last command."""

import re
from bisect import bisect_right

from hygiene.languages.patterns import verbose

PAYLOAD_MARKER = re.compile(rb"__[A-Z_]+__:?\r?")
_EXEC_PROGRAM = verbose(rb"[ \t]++ (?! (?&descriptor) [<>] ) [^\s;&|\#]", descriptor=rb"\d*+ | \{ \w++ \}")

_OWN_NAME = rb"\$ \{? (?: 0 | BASH_SOURCE (?: \[0\] )? ) \}?"
_OWN_NAME_KEPT = rb"""
    \b (?P<variable> \w++ ) = "? (?: (?: \$\( | ` ) (?: readlink | realpath ) [ a-z-]*+ "? )? (?&own_name)
    (?! [%\#] )
"""
_READS_ITSELF = rb"""
    (?: < | \b (?&reader) (?: [ \t]++ (?&word) ){0,20}? [ \t] )
    [ \t]*+ (?: if= )? "? (?&own_name) (?! [\w/%\#] )
    (?! [^\n]{0,200} \^ [ ]? \# )  # not to show its opening comment
"""
_PARTS = {
    "reader": rb"tail | sed | [gmn]?awk | dd | cat | grep | tar | unzip | base64 | perl | ruby | python\d?",
    "word": rb"""
        (?! ["']? (?: /? \^ [ ]? \# | \d++ , \d++ p ) )  # not to show its opening comment
        (?: [^\s"'|;&$`] | "[^"\n]{0,200}+" | '[^'\n]{0,200}+' | `[^`\n]{0,200}+`
          | \$ \( [^\n)]{0,200}+ \)++ | \$ (?! \( ) ){1,200}+
    """,
}


def leaves_script(command: bytes, text: bytes, arguments: int) -> bool:
    name = command.translate(None, b"'\"\r")
    return name == b"exit" or (name == b"exec" and bool(_EXEC_PROGRAM.match(text, arguments)))


def possible_payload(text: bytes, lines_after_exits: list[int]) -> int | None:
    """In a script that reads its own file, an `exit` under a condition may be the last command too."""
    if not lines_after_exits or not any(name in text for name in (b"$0", b"${0", b"BASH_SOURCE")):
        return None
    variables = verbose(_OWN_NAME_KEPT, own_name=_OWN_NAME).findall(text)
    names = b"|".join([_OWN_NAME, *(rb"\$ \{? %b \}?" % variable for variable in sorted(set(variables)))])
    reading = verbose(_READS_ITSELF, own_name=names, **_PARTS).search(text)
    if not reading:
        return None
    first = bisect_right(lines_after_exits, reading.start())
    return lines_after_exits[first] if first < len(lines_after_exits) else None
