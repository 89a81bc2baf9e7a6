"""Which of grep, sed and awk a command runs, also when a variable names it."""

import re
from collections import defaultdict
from typing import NamedTuple

from hygiene.core.lazy import lazy
from hygiene.regex.hosts.shell.options import PROGRAMS

_RUNS_ANOTHER = (b"xargs", b"sudo", b"env", b"command", b"exec", b"time", b"nice", b"busybox", b"!")
# A variable such as `$SUDO`, or a helper such as `run_quietly`, if a program and its option follow.
_MAY_RUN_ANOTHER = re.compile(
    rb"""(?i)(?!.*(?:echo|print|log|msg|ssh|eval))(?:"?\$\{?\w+\}?"?|\w*_\w+|run|try)"""
)
_GIT_OPTIONS_WITH_VALUE = (b"-C", b"--git-dir", b"--work-tree")
_VARIABLE = re.compile(rb'"?(?:\$\$?[{(]?|@)(\w++)(?::?-\w++)?[})@]?"?')
_NAMED_AFTER_PROGRAM = re.compile(
    rb"(?i)(?:\w*_)?(e?grep|g?sed|[gmn]?awk)(?:_?(?:binary|bin|cmd|prog|path|exe))?"
)
_ASSIGNMENT = re.compile(rb"(?<![\w$-])(\w++)(?:[ \t]*+[:?+]?=|:[ \t])([^\n;]{0,200})")
_PROGRAM = re.compile(rb"""(?<![\w-])([ef]?grep|g?sed|[gmn]?awk)(?![\w.-])((?:[ \t]++-[\w=-]++)*+)""")
_ONLY_A_PROGRAM = re.compile(rb"""[ \t]*+["']?(?:[\w/]*/)?\w++(?:[ \t]++-[\w=-]++)*+["']?\s*+""")
_OPTION = re.compile(rb"""[\s"']-\w""")
_REDEFINED = re.compile(rb"(?m)^[ \t]*+(?:alias (\w++)=|(?:function )?(\w++) *+\(\))")


class Invocation(NamedTuple):
    program: str
    options: tuple[bytes, ...] = ()
    """Those that the variable holds."""
    first_argument: int = 1


class Programs:
    """Reads the whole file, since a Makefile or a workflow sets variables outside its shell scripts."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._variables: dict[bytes, Invocation | None] = {}

    def invocation(self, words: list[bytes]) -> Invocation | None:
        is_passed_on = len(words) > 3 and words[2].startswith(b"-") and _MAY_RUN_ANOTHER.fullmatch(words[0])
        reach = len(words) if words[0] in _RUNS_ANOTHER else 2 if is_passed_on else 1
        for index, word in enumerate(words[:reach]):
            name = word.rpartition(b"/")[2].removeprefix(b"\\")
            if name == b"git":
                return _git_grep(words, index + 1)
            if name.decode("latin-1") in PROGRAMS:
                return None if name in self._redefined else Invocation(name.decode(), (), index + 1)
            if (variable := _VARIABLE.fullmatch(word)) and (found := self._variable(variable[1])):
                return found._replace(first_argument=index + 1)
        return None

    def _variable(self, name: bytes) -> Invocation | None:
        if name not in self._variables:
            named = _NAMED_AFTER_PROGRAM.fullmatch(name)
            guess = Invocation(named[1].lower().decode()) if named else None
            found = {_held_by(value, guess) for value in self._values[name]} or {guess}
            self._variables[name] = found.pop() if len(found) == 1 else None
        return self._variables[name]

    @lazy
    def _values(self) -> defaultdict[bytes, list[bytes]]:
        values = defaultdict(list)
        for name, value in _ASSIGNMENT.findall(self._data):
            values[name].append(value)
        return values

    @lazy
    def _redefined(self) -> set[bytes]:
        return {alias or function for alias, function in _REDEFINED.findall(self._data)}


def _held_by(value: bytes, guess: Invocation | None) -> Invocation | None:
    """`guess` is what the variable's name suggests, for a value such as `$(which grep)` or `$1`."""
    program = _PROGRAM.search(value)
    if not program:
        return None if _OPTION.search(value) else guess
    if program[1].decode() in PROGRAMS and (guess or _ONLY_A_PROGRAM.fullmatch(value)):
        return Invocation(program[1].decode(), tuple(program[2].split()))
    return None


def _git_grep(words: list[bytes], index: int) -> Invocation | None:
    """With `-c`, the configuration may choose the dialect."""
    while index < len(words) and words[index].startswith(b"-") and words[index] != b"-c":
        index += 2 if words[index] in _GIT_OPTIONS_WITH_VALUE else 1
    return Invocation("git grep", (), index + 1) if words[index : index + 1] == [b"grep"] else None
