"""Whether a file is a test, and whether it breaks a pattern on purpose."""

import re

from hygiene.languages.source import Source
from hygiene.regex.site import Site

_TEST_WORD = re.compile(
    r"""(?: (?<![A-Za-z]) (?i: (?:unit|self|auto|conf|doc|py|[cg])? tests? (?:suites?|cases?)? | specs? )
      | Tests?  # in camel case
    ) (?![a-z])""",
    re.VERBOSE,
)
_FILE_NAME = re.compile(
    r"(?i)(?:bad|invalid|wrong|broken|malformed|bogus)[-_]?(?:reg(?:ex|ular)|pattern|re\b)"
)
_COMMENT = re.compile(
    rb"""(?:\#|//).*?\b
    (?:(?:bad|invalid|illegal|broken|malformed)[ ](?:\w++[ ])?(?:regex|regular[ ]expression|pattern)
      |on[ ]purpose|intentional|deliberate
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_TEST_COMMENT = re.compile(
    rb"(?i)(?:#|//)[ \t]*+(?:(?:should|must|expected[ ]to)[ ])?(?:fail|error|throw)s?\b"
)
_REACH = 300


def is_test(name: str) -> bool:
    """By a word in its path, so `latest.py` is none."""
    return bool(_TEST_WORD.search(name))


def is_broken_on_purpose(source: Source, site: Site) -> bool:
    """The file's name says so, or a comment on the pattern's line or on the one before."""
    if not site.pattern.characters or not is_test(source.name):
        return False
    offset = site.pattern.characters[0].start
    above = source.text[max(offset - _REACH, 0) : offset].split(b"\n")[-2:]
    lines = b"\n".join(above) + source.text[offset : offset + _REACH].partition(b"\n")[0]
    name = source.name.rpartition("/")[2]
    return bool(_FILE_NAME.search(name) or _COMMENT.search(lines) or _TEST_COMMENT.search(lines))
