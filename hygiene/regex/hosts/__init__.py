"""Where each kind of file keeps its patterns. A host is imported when a file holds one of its hints."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import stringzilla

from hygiene.core.lazy import load
from hygiene.languages.lines import line_end, line_start
from hygiene.languages.source import Screen, Source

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


def _python_screen(source: Source) -> bool:
    if any(map(source.holds, (b"egex", b"EGEX", b"pytest", b"pygments", b"pexpect", *REGEX_MARKS))):
        return True
    imports = source.data[: stringzilla.rfind(source.data, b"import") + _LONGEST_IMPORT]
    return any(re.search(hint, imports) for hint in _IMPORTS_RE)


def _cmake_screen(source: Source) -> bool:
    if not any(map(source.holds, CMAKE_KEYWORDS)):
        return False
    return next(load("hygiene.regex.hosts.cmake.hints:suspects")(source), None) is not None


def _shell_screen(source: Source) -> bool:
    return may_run_a_pattern(source.data)


def _workflow_screen(source: Source) -> bool:
    folder, _, base = source.name.rpartition("/")
    is_workflow = folder.endswith(".github/workflows") or base in ("action.yml", "action.yaml")
    return is_workflow and may_run_a_pattern(source.data)


def _settings_screen(source: Source) -> bool:
    return source.name.endswith(_SETTINGS_FILES)


def _uses_a_cpp_library(source: Source) -> bool:
    if source.holds(b"RE2") and re.search(rb"RE2\b", source.data):
        return True
    if source.holds(b"QReg") and re.search(_BUILDS_QT_REGEX, source.data):
        return True
    return source.holds(b"regex") and any(map(source.holds, _CPP_USES))


def _quotes_a_mark(source: Source) -> bool:
    """On a line with a quote. In C, most of them stand in comments."""
    data = source.data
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


class Host(NamedTuple):
    screen: Screen
    """Every file of the language is asked, so most must be turned away by a few searches for bytes."""
    reader: str
    """A function below this package that takes the source and yields its sites."""
    takes_judge: bool = False
    """It also takes `is_faulty`, and asks its parser only about the sites that are."""


_SETTINGS = Host(_settings_screen, "settings:sites")
# By language. The first host whose screen passes reads the file.
_HOSTS = {
    "python": [Host(_python_screen, "python:sites", takes_judge=True)],
    "cpp": [Host(_uses_a_cpp_library, "cpp:sites"), Host(_quotes_a_mark, "cpp.evident:evident_sites")],
    "cmake": [Host(_cmake_screen, "cmake:sites")],
    "shell": [Host(_shell_screen, "shell:sites")],
    "make": [Host(_shell_screen, "shell.embedded:make_sites")],
    "dockerfile": [Host(_shell_screen, "shell.embedded:dockerfile_sites")],
    "yaml": [Host(_workflow_screen, "settings.workflows:sites"), _SETTINGS],
}


def _hosts(source: Source) -> Sequence[Host]:
    return _HOSTS.get(source.language.name, (_SETTINGS,))


def may_hold_patterns(source: Source) -> bool:
    return any(host.screen(source) for host in _hosts(source))


def sites(source: Source, is_faulty: IsFaulty) -> Iterator["Site"]:
    """The sites that are faulty."""
    *others, last = _hosts(source)
    host = next((each for each in others if each.screen(source)), last)
    read = load(f"{__name__}.{host.reader}")
    for site in filter(is_faulty, read(source, is_faulty) if host.takes_judge else read(source)):
        is_meant = load(f"{__name__}.intent:is_broken_on_purpose")(source, site)
        yield site._replace(expects_error=True) if is_meant else site
