"""INI files, read so as to suit configparser, PHP, git and systemd alike."""

import re

from hygiene.languages.lines import text_start
from hygiene.languages.regions import Kind, Regions

# PHP's and ConfigObj's strings span lines. One that is never closed runs to the end.
_OPENING_STRING = rb"""'{3} (?s:.*?) (?:'{3}|\Z) | "{3} (?s:.*?) (?:"{3}|\Z) | '[^']*+'?"""
_VALUE_PART = rb"""
      " (?: [^"\\]++ | \\(?s:.) )*+ "?
    | \\ (?: \r?\n | [ \t]++ )                    # a continuation, or the blanks that stop one
    | [ \t]++ [;\#] (?: [ \t]*+ [^\s\\] )*+       # to some a comment, whose quotes open nothing
    | [ \t]++ (?= \S )
    | [^\s"\\]++ | \\"?
"""
_LINE = re.compile(
    rb"""
    (?P<indentation> [ \t]*+ )
    (?: (?P<comment> [\#;] [^\r\n]*+ )
      | (?: (?P<key> [^=:"\n]*+ ) [=:] [ \t]*+ )?+ (?P<value> (?:%b)?+ (?:%b)*+ )
    ) .*+ \n?
    """
    % (_OPENING_STRING, _VALUE_PART),
    re.VERBOSE,
)


def scan(text: bytes) -> Regions:
    regions = Regions(len(text))
    # configparser counts a tab as one column when it looks for the lines that continue a value.
    mixes_indentation = b"\n " in text and b"\n\t" in text
    for line in _LINE.finditer(text, text_start(text)):
        if line["comment"]:
            regions.mark(*line.span("comment"), Kind.COMMENT)
            continue
        if line["key"]:
            regions.mark(line.start("key"), line.start("key") + len(line["key"].rstrip()))
        regions.mark(*line.span("value"))
        if mixes_indentation and line[0].strip():
            regions.mark(*line.span("indentation"), Kind.UNKNOWN)
    return regions
