"""Turns pygrep hooks into grep rules."""

import re
from argparse import Namespace
from collections.abc import Mapping
from typing import Any

from hygiene.setup.carried import Carried, Stays
from hygiene.setup.known_hooks import SWITCH, Known

# A published hook's pattern is in its repository and not in the user's, so we have to know it.
# These are the patterns of pre-commit/pygrep-hooks (MIT licence), each with the release since which it holds.
_LATEST = 10
_LATEST_COMMIT = "3a6eb0fadf60b3cccfd80bad9dbb6fae7e47b316"
_MOCKS = ("AsyncMock", "MagicMock", "Mock", "NonCallableMagicMock", "NonCallableMock", "PropertyMock")
_NO_MOCK_CLASS = "".join(rf"(?<!\b{name})" for name in _MOCKS)
_ASSERTIONS = "any_call|called|called_once|called_once_with|called_with|has_calls|not_called"
_MOCK_MISTAKES = rf"assert.*\.(not_called|called_)|{_NO_MOCK_CLASS}\.assert_({_ASSERTIONS})($|[^(\w])"
_PUBLISHED = {
    "python-check-blanket-noqa": (7, "python", r"(?i)# noqa(?!: )", "Name the codes that this `noqa` is for"),
    "python-check-blanket-type-ignore": (
        9,
        "python",
        r"# type:? *ignore(?!\[|\w)",
        "Name the codes that this `type: ignore` is for",
    ),
    "python-check-mock-methods": (7, "python", _MOCK_MISTAKES, "This asserts nothing about the mock"),
    "python-no-eval": (7, "python", r"\beval\(", "Do not call `eval`"),
    "python-no-log-warn": (7, "python", r"(?<!warnings)\.warn\(", "Use a logger's `warning`, not `warn`"),
    "python-use-type-annotations": (
        7,
        "python",
        r"# type(?!: *ignore([^a-zA-Z0-9]|$))",
        "Use an annotation, not a type comment",
    ),
    "rst-backticks": (8, "rst", r"^(?!    ).*(^| )`[^`]+`([^_]|$)", "Inline code takes two backticks"),
    "rst-directive-colons": (10, "rst", r"^\s*\.\. [a-z]+(| | :):$", "A directive's name ends in `::`"),
    "rst-inline-touching-normal": (7, "rst", r"\w``\w", "Inline code must not touch the text beside it"),
    "text-unicode-replacement-char": (7, "text", r"\xef\xbf\xbd", "U+FFFD, left by a failed decoding"),
}


def _carry(arguments: Namespace, hook: Mapping[str, Any]) -> Carried:
    pattern = hook.get("entry")
    if not isinstance(pattern, str) or not pattern:
        raise Stays("it has no pattern")
    try:
        re.compile(pattern.encode())
    except (re.error, RecursionError, OverflowError) as error:
        raise Stays(f"its pattern is malformed: {error}") from None
    rule = {
        "pattern": pattern,
        "message": " ".join(str(hook.get("name") or "").split()),
        "syntax": "python",
        "ignore-case": arguments.ignore_case,
        "multiline": arguments.multiline,
        "negate": arguments.negate,
    }
    return Carried("", grep={key: value for key, value in rule.items() if value})


PYGREP = Known(_carry, dict.fromkeys(("-i --ignore-case", "--multiline", "--negate"), SWITCH))


def published_pygrep(name: str, revision: str) -> Known:
    if name not in _PUBLISHED:
        raise Stays("hygiene does not know its pattern")
    since, file_type, pattern, message = _PUBLISHED[name]
    tag = re.fullmatch(r"v1\.(\d+)\.\d+", revision)
    if revision != _LATEST_COMMIT and not (tag and since <= int(tag[1]) <= _LATEST):
        raise Stays(f"hygiene knows its pattern at v1.{_LATEST}.0, and not at {revision}")
    return PYGREP._replace(defaults={"entry": pattern, "types": [file_type], "name": message})
