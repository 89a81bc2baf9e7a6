"""Where each kind of file keeps its patterns. A host is imported when a file holds one of its hints."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

import stringzilla

from hygiene.languages.lines import line_end, line_start
from hygiene.languages.source import Source

if TYPE_CHECKING:
    from hygiene.regex.site import Site

IsFaulty = Callable[["Site"], bool]

REGEX_MARKS = (
    *(b"(?:", b"(?P<", b"(.*", b"(.+", b".*?", b".+?", b"([^", b"0-9]+", b"0-9_]+"),
    *(b"0-9]{", b"[a-zA-Z", b"[A-Za-z"),
    *(rb"\d+", rb"\d{", rb"\w+", rb"\s*", rb"\s+", rb"\S+", rb"\s]"),
)
"""Syntax that hardly any other text has."""
CMAKE_KEYWORDS = (b"REGEX", b"MATCHES", b"REGULAR_EXPRESSION")

_CPP_HINTS = (b"setPattern(", *REGEX_MARKS)
# Each starts with plain text, which `re` finds quickly, and is compiled on first need.
_SHELL_HINTS = (rb"grep", rb"sed(?<![a-z]sed)", rb"gsed", rb"awk", rb"=~")
_IMPORTS_RE = (
    rb"import(?:[ \t\f,.]++|\\\r?\n|\w++){0,999}?(?<![\w.])re(?:gex)?\b",
    rb"from[\s\\]++re(?:gex)?\b",
)
_LONGEST_IMPORT = 1000
_CPP_USES = (b"std::regex", b"std::wregex", b"std::basic_regex", b"boost::regex", b"using namespace std;")
_BUILDS_QT_REGEX = rb'QReg(?:Exp|ularExpression)\b[ \w]*+[({]\s*+[\w(]*+"'
_SETTINGS_FILES = (
    *(".clang-tidy", ".clang-format", "_clang-format", ".coveragerc", "setup.cfg", "tox.ini", "mypy.ini"),
    *(".pre-commit-config.yaml", ".pre-commit-config.yml", ".pre-commit-hooks.yaml", "pytest.ini"),
    *("pytest.toml", "pyproject.toml", ".lintrunner.toml", ".lintrunner.private.toml", "hygiene.toml"),
)


def may_hold_patterns(source: Source) -> bool:
    """Every file is asked, so most must be turned away by a few searches for bytes."""
    match source.language.name:
        case "python":
            if any(map(source.holds, (b"egex", b"EGEX", b"pytest", b"pygments", b"pexpect", *REGEX_MARKS))):
                return True
            imports = source.data[: stringzilla.rfind(source.data, b"import") + _LONGEST_IMPORT]
            return any(re.search(hint, imports) for hint in _IMPORTS_RE)
        case "cpp":
            return _uses_a_cpp_library(source) or _quotes_a_mark(source.data)
        case "cmake" if any(map(source.holds, CMAKE_KEYWORDS)):
            from hygiene.regex.hosts.cmake.hints import suspects

            return next(suspects(source), None) is not None
        case "shell" | "make" | "dockerfile":
            return may_run_a_pattern(source.data)
        case "yaml" if _is_workflow(source.name):
            return may_run_a_pattern(source.data)
    return source.name.endswith(_SETTINGS_FILES)


def _uses_a_cpp_library(source: Source) -> bool:
    if source.holds(b"RE2") and re.search(rb"RE2\b", source.data):
        return True
    if source.holds(b"QReg") and re.search(_BUILDS_QT_REGEX, source.data):
        return True
    return source.holds(b"regex") and any(map(source.holds, _CPP_USES))


def _quotes_a_mark(data: bytes) -> bool:
    """On a line with a quote. In C, most of them stand in comments."""
    for mark in _CPP_HINTS:
        at = 0
        while (at := stringzilla.find(data, mark, at)) >= 0:
            start, at = line_start(data, at), line_end(data, at)
            if data.find(b'"', start, at) >= 0:
                return True
    return False


def may_run_a_pattern(script: bytes) -> bool:
    lowered = script.lower()  # `$GREP` counts too
    return any(re.search(hint, lowered) for hint in _SHELL_HINTS)


def sites(source: Source, is_faulty: IsFaulty) -> Iterator["Site"]:
    """The sites that are faulty. A host only confirms those, as that can take a parser's time."""
    for site in _read(source, is_faulty):
        if is_faulty(site):
            from hygiene.regex.hosts.intent import is_broken_on_purpose

            written = site.pattern.characters[:1]
            is_meant = written and is_broken_on_purpose(source, written[0].start)
            yield site._replace(expects_error=True) if is_meant else site


def _read(source: Source, is_faulty: IsFaulty) -> Iterable["Site"]:
    match source.language.name:
        case "python":
            from hygiene.regex.hosts import python

            return python.sites(source, is_faulty)
        case "cpp" if _uses_a_cpp_library(source):
            from hygiene.regex.hosts.cpp import sites as read
        case "cpp":
            from hygiene.regex.hosts.cpp.evident import evident_sites

            return evident_sites(source)
        case "cmake":
            from hygiene.regex.hosts.cmake import sites as read
        case "shell":
            from hygiene.regex.hosts.shell import sites as read
        case "make":
            from hygiene.regex.hosts.shell.embedded import make_sites as read
        case "dockerfile":
            from hygiene.regex.hosts.shell.embedded import dockerfile_sites as read
        case "yaml" if _is_workflow(source.name):
            from hygiene.regex.hosts.settings.workflows import sites as read
        case _:
            from hygiene.regex.hosts.settings import sites as read
    return read(source)


def _is_workflow(name: str) -> bool:
    folder, _, base = name.rpartition("/")
    return folder.endswith(".github/workflows") or base in ("action.yml", "action.yaml")
