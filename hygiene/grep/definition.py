"""Where a settings file defines a grep rule. The rule's pattern nearly always matches there."""

import re

from hygiene.languages.regions import Kind
from hygiene.languages.source import Source

_SETTINGS_FILES = ("hygiene.toml", "pyproject.toml")
_BOUNDARY = re.compile(rb"(?m)[{}]|^(?:\xef\xbb\xbf)?[ \t]*+\[[^\n#]*+")
_GREP_HEADER = re.compile(rb"""\[\[(?:.*\.)?[ \t"']*+grep[ \t"']*+\]\]""")
_PATTERN_KEY = re.compile(rb"""\bpattern["']?[ \t]*+=""")


def definition_of(name: str, source: Source) -> range:
    """The offsets of the rule's table, under a header or inline, up to its last value."""
    if source.name.rpartition("/")[2] not in _SETTINGS_FILES:
        return range(0)
    text, regions = source.data, source.regions
    naming = re.compile(rb"""\bname["']?[ \t]*+=[ \t]*+["']++%b["']""" % re.escape(name.encode()))
    boundaries = [each for each in _BOUNDARY.finditer(text) if regions.at(each.start()) is Kind.CODE]
    ends = [each.start() for each in boundaries[1:]] + [len(text)]
    for opener, end in zip(boundaries, ends, strict=False):
        start = opener.start()
        is_rule = opener[0] == b"{" or _GREP_HEADER.search(opener[0])
        if is_rule and naming.search(text, start, end) and _PATTERN_KEY.search(text, start, end):
            while regions.at(end - 1) is Kind.COMMENT or text[end - 1 : end].isspace():
                end -= 1
            return range(start, end)
    return range(0)
