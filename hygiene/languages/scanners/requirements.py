"""pip's requirements files. A backslash continues a line, unless a blank follows it."""

import re

from hygiene.languages.lines import lines
from hygiene.languages.regions import Kind, Regions

_COMMENT = re.compile(rb"(?<!\S)#")
_QUOTED = re.compile(rb""""[^"]*+"|'[^']*+'""")


def scan(text: bytes) -> Regions:
    regions = Regions(len(text))
    for start, line in lines(text):
        content = line.rstrip(b" \t")
        comment = _COMMENT.search(line)
        for quoted in _QUOTED.finditer(line):
            regions.mark(start + quoted.start(), start + quoted.end())
        if comment:
            regions.mark(start + comment.start(), start + len(line), Kind.COMMENT)
        # pip joins lines before it drops comments, so only a line that is all comment cannot continue.
        can_continue = content.endswith(b"\\") and not content.lstrip().startswith(b"#")
        if can_continue:
            regions.mark(start + len(content) - 1, start + len(content), Kind.CODE)
            regions.mark(start + len(content), start + len(line), Kind.FALSE_CONTINUATION)
    return regions
