"""FileCheck reads patterns from the comments of any language. `--strict-whitespace` compares blanks."""

import re

from hygiene.languages.regions import Kind, Regions

# Any word can be made the prefix, so this takes more than `CHECK:` and `CHECK-NEXT{LITERAL}:`.
_PATTERN = re.compile(rb"(?<= [\w}] ) (?<! RUN ) : (?P<pattern> [^\r\n]*+ )", re.VERBOSE)


def mark(text: bytes, regions: Regions) -> None:
    for check in _PATTERN.finditer(text):
        start, end = check.span("pattern")
        if regions.at(end - 1) in (Kind.COMMENT, Kind.DOCUMENTATION):
            regions.raise_to(Kind.DATA, start, end)
