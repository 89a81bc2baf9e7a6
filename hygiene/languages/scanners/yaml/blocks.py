"""Where a YAML block scalar ends, in a template such as Helm's too."""

import re

from hygiene.languages.lines import line_end
from hygiene.languages.patterns import verbose

DOCUMENT_MARKER = re.compile(rb"(?:---|\.\.\.)(?!\S)")
# It is gone before YAML is read, so its column says nothing. One that is never closed takes the rest.
TEMPLATE_TAG = verbose(
    rb"""
    \{\{ .*? (?: \}\} | \Z )
    | \{% .*? (?: %\} | \Z )
    | \{\# .*? (?: \#\} | \Z )
    | <% .*? (?: %> | \Z )
    | % [ ]*+ (?: if | elif | else | for | end[a-z]*+ ) \b  # Mako
    """,
    re.DOTALL,
)


def block_scalar_ends(text: bytes, start: int, header: bytes, parent: int) -> tuple[int, int]:
    """Where the value ends and the next line starts. The header's line ends at `start`."""
    stated = header.translate(None, b"|>+-")
    indent = max(parent, 0) + int(stated[:1]) if stated else None
    content_end = start
    position = start + 1
    while position < len(text) and not DOCUMENT_MARKER.match(text, position):
        end = line_end(text, position)
        line = text[position:end].removesuffix(b"\r")
        spaces = len(line) - len(line.lstrip(b" "))
        if spaces < len(line) and (indent is None or spaces < indent):
            tag = TEMPLATE_TAG.match(text, position + spaces)
            if tag and (spaces > parent or not text.startswith(b":", tag.end())):
                indent = parent + 1 if indent is None else indent
                content_end = end = line_end(text, tag.end())
            elif indent is None and spaces > parent:
                indent = spaces
            else:
                break
        if b"+" in header or (line and (indent is None or len(line) > indent)):
            content_end = end
        position = end + 1
    # The last line break is part of the value, unless the header says `-`.
    return content_end if b"-" in header else content_end + 1, position
