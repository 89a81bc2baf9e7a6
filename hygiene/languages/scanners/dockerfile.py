"""Dockerfile: heredocs, and the arguments of instructions."""

import re
from collections import deque

from hygiene.languages.lines import lines
from hygiene.languages.patterns import verbose
from hygiene.languages.regions import Kind, Regions

_BACKTICK_ESCAPE = re.compile(rb"(?im)^(?:\xef\xbb\xbf)?#[ \t]*escape[ \t]*=[ \t]*`")
_INSTRUCTION = re.compile(rb"(?i)[ \t]*+(?:onbuild[ \t]++)?(\w*+)[ \t]*+")
_WORD = verbose(
    rb"(?&heredoc) | \\. | (?&quoted)",
    heredoc=rb"(?<![^\s\d]) << (?P<dash> -? ) [ \t]*+ (?P<name> [^\s<]++ )",
    quoted=rb""" " (?: [^"\\] | \\. )* "? | ' [^']*+ '? """,
)


def scan(text: bytes) -> Regions:
    regions = Regions(len(text))
    escape = b"`" if _BACKTICK_ESCAPE.search(text) else b"\\"
    heredocs: deque[tuple[bytes, bool]] = deque()
    pieces: list[bytes] = []
    body_start = 0
    for start, line in lines(text):
        content = line.rstrip(b" \t")
        if heredocs:
            terminator, strips_tabs = heredocs[0]
            if (line.lstrip(b"\t") if strips_tabs else line) == terminator:
                heredocs.popleft()
                if not heredocs:
                    regions.mark(body_start, start + len(line))
        elif content.lstrip(b" \t").startswith(b"#"):
            regions.mark(start, start + len(line), Kind.COMMENT)
        elif content:
            instruction = None if pieces else _INSTRUCTION.match(content)
            regions.mark(start + (instruction.end() if instruction else 0), start + len(content))
            pieces.append(content.removesuffix(escape))
            if not content.endswith(escape):
                heredocs.extend(_heredocs(b"".join(pieces)))
                pieces.clear()
                body_start = start + len(line)
    if heredocs:
        regions.mark_rest(body_start)
    return regions


def _heredocs(command: bytes) -> list[tuple[bytes, bool]]:
    instruction = _INSTRUCTION.match(command)
    if not instruction or instruction[1].upper() not in (b"RUN", b"COPY", b"ADD"):
        return []
    words = _WORD.finditer(command)
    return [(word["name"].translate(None, b"\"'\\"), bool(word["dash"])) for word in words if word["name"]]
