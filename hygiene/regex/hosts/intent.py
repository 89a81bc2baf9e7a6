"""Whether a test breaks a pattern on purpose, as its file's name or a comment shows."""

import re

from hygiene.languages.source import Source

_IN_TESTS = re.compile(r"(?i)(?:^|[/_.-])(?:tests?|specs?)(?:[/_.-]|$)|Tests?\b")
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
    return bool(_IN_TESTS.search(name))


def is_broken_on_purpose(source: Source, offset: int) -> bool:
    """The comment is on the pattern's line, or on the one before."""
    if not is_test(source.name):
        return False
    above = source.text[max(offset - _REACH, 0) : offset].split(b"\n")[-2:]
    lines = b"\n".join(above) + source.text[offset : offset + _REACH].partition(b"\n")[0]
    name = source.name.rpartition("/")[2]
    return bool(_FILE_NAME.search(name) or _COMMENT.search(lines) or _TEST_COMMENT.search(lines))
