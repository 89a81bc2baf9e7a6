"""Where each kind of file keeps its patterns. A host is imported when a file holds one of its hints."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

import stringzilla

from hygiene.core.lazy import load
from hygiene.languages.source import Screen, Source

if TYPE_CHECKING:
    from hygiene.regex.site import Site

IsFaulty = Callable[["Site"], bool]

CMAKE_KEYWORDS = (b"REGEX", b"MATCHES", b"REGULAR_EXPRESSION")

# Syntax that hardly any other text has, by a part that rules several out in one search.
_REGEX_MARKS = {
    b"\\": (rb"\d+", rb"\d{", rb"\w+", rb"\s*", rb"\s+", rb"\S+", rb"\s]", rb"[\w"),
    b"0-9": (b"0-9]+", b"0-9_]+", b"0-9]{"),
    b"A-Z": (b"[a-zA-Z", b"[A-Za-z"),
    b"(?": (b"(?:", b"(?P<"),
    b".*": (b"(.*", b".*?"),
    b".+": (b"(.+", b".+?"),
    b"([^": (b"([^",),
}
# The patterns here are compiled on first need. Each starts with plain text, which `re` finds quickly.
_GETS_A_STRING = rb"""[pP]?["']?[ \t]*+[:=][ \t]*+[rbuR]{0,2}["'](?![\w/.-]*+\*(?:\.\w|["'])|\*)"""
# By a word that the file must hold. "pattern" is no such name, as it is as often a glob's or a template's.
_TAKES_A_REGEX = {
    **{name: name + _GETS_A_STRING for name in (b"egex", b"EGEX", b"egEx")},
    b"pexpect": rb"""\.expect\([rbu]{0,2}["']""",
    b"QReg": rb'setPattern\([\w( ]*+"',
}
_SHELL_HINTS = (rb"grep", rb"sed(?<![a-z]sed)", rb"gsed", rb"awk", rb"=~")
_IMPORTS_RE = rb"import(?:[ \t\f,.]++|\\\r?\n|\w++){0,999}?(?<![\w.])re(?:gex)?\b(?P<alias>[\s\\]++as\b)?"
_IMPORTS_FROM_RE = rb"from[\s\\]++re(?:gex)?\b"
_CALLS_RE = rb"re(?:gex)?\.(?:compile|search|match|fullmatch|find|sub|split)"
_LONGEST_IMPORT = 1000
_CPP_USES = (b"std::regex", b"std::wregex", b"std::basic_regex", b"boost::regex", b"using namespace std;")
_BUILDS_QT_REGEX = rb'QReg(?:Exp|ularExpression)\b[ \w]*+[({]\s*+[\w(]*+"'
_SETTINGS_FILES = (
    *(".clang-tidy", ".clang-format", "_clang-format", ".coveragerc", "setup.cfg", "tox.ini", "mypy.ini"),
    *(".pre-commit-config.yaml", ".pre-commit-config.yml", ".pre-commit-hooks.yaml", "pytest.ini"),
    *("pytest.toml", "pyproject.toml", ".lintrunner.toml", ".lintrunner.private.toml", "hygiene.toml"),
)


def regex_marks(data: bytes) -> Iterator[int]:
    """Their offsets, in no order."""
    for part, marks in _REGEX_MARKS.items():
        for mark in marks if stringzilla.contains(data, part) else ():
            at = -1
            while (at := stringzilla.find(data, mark, at + 1)) >= 0:
                yield at


def given_as_regex(data: bytes) -> Iterator[int]:
    """The quotes that open a string which a name or a method shows to be a regex."""
    for word, lead in _TAKES_A_REGEX.items():
        if stringzilla.contains(data, word):
            yield from (each.end() - 1 for each in re.finditer(lead, data))


def _python_screen(source: Source) -> bool:
    data = source.data
    if next(chain(regex_marks(data), given_as_regex(data)), None) is not None:
        return True
    if source.holds(b"Regex") and source.holds(b"assert"):
        return True
    if source.holds(b"pytest") and re.search(rb"match[ \t]*+=", data):
        return True
    if source.holds(b"pygments") and source.holds(b"Lexer)"):
        return True
    imports = data[: stringzilla.rfind(data, b"import") + _LONGEST_IMPORT]
    if re.search(_IMPORTS_FROM_RE, imports):
        return True
    aliases = re.findall(_IMPORTS_RE, imports)
    return bool(aliases) and (any(aliases) or bool(re.search(_CALLS_RE, data)))


def _cpp_screen(source: Source) -> bool:
    if uses_a_cpp_library(source) or uses_googletest_patterns(source) or source.holds(b"setPattern("):
        return True
    # In C, most marks stand in comments.
    data = source.data
    return any(b'"' in data[max(at - 200, 0) : at].rpartition(b"\n")[2] for at in regex_marks(data))


def uses_a_cpp_library(source: Source) -> bool:
    if source.holds(b"RE2") and re.search(rb"RE2\b", source.data):
        return True
    if source.holds(b"QReg") and re.search(_BUILDS_QT_REGEX, source.data):
        return True
    return source.holds(b"regex") and any(map(source.holds, _CPP_USES))


def uses_googletest_patterns(source: Source) -> bool:
    return source.holds(b"_DEATH") or source.holds(b"T_EXIT(") or source.holds(b"sRegex(")


def _cmake_screen(source: Source) -> bool:
    if not any(map(source.holds, CMAKE_KEYWORDS)):
        return False
    return next(load("hygiene.regex.hosts.cmake:suspects")(source), None) is not None


def _shell_screen(source: Source) -> bool:
    return may_run_a_pattern(source.data)


def _workflow_screen(source: Source) -> bool:
    folder, _, base = source.name.rpartition("/")
    is_workflow = folder.endswith(".github/workflows") or base in ("action.yml", "action.yaml")
    return is_workflow and may_run_a_pattern(source.data)


def _settings_screen(source: Source) -> bool:
    return source.name.endswith(_SETTINGS_FILES)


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
_AUTOCONF = Host(_shell_screen, "autoconf:sites")
_AUTOCONF_FILES = (".ac", ".m4", "configure.in")
# By language. The first host whose screen passes reads the file.
_HOSTS = {
    "python": [Host(_python_screen, "python:sites", takes_judge=True)],
    "cpp": [Host(_cpp_screen, "cpp:sites")],
    "cmake": [Host(_cmake_screen, "cmake.reader:sites")],
    "shell": [Host(_shell_screen, "shell:sites")],
    "make": [Host(_shell_screen, "make:sites")],
    "dockerfile": [Host(_shell_screen, "dockerfile:sites")],
    "yaml": [Host(_workflow_screen, "settings.workflows:sites"), _SETTINGS],
}


def _hosts(source: Source) -> Sequence[Host]:
    if source.name.endswith(_AUTOCONF_FILES):
        return (_AUTOCONF,)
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
