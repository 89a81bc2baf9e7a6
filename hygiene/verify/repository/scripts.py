"""Which parts of a script name a file that it reads, by way of its variables and functions."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from hygiene.verify.repository.readings import STRING, maybe_read, runs_a_text_tool, surely_read

_ASSIGNED = re.compile(
    r"""
      (?: ^ | [;&{]\s* ) (?: (?:export|local|readonly|declare|const|let|var|val|def|my)\s+ (?:-\w+\s+)? )?
          \$?(?:self\.)? (\w++(?:,\s*\w++)*+) \s* (?::\s*[\w.\[\]]+\s*)? [:?+]?=(?!=)
    | ^for\s+ \(?(?:const\s+|let\s+)? (\w+) \s+(?:in|of)\b
    | ^(?i: set | foreach | find_file | get_filename_component ) \s*\(\s* (\w+)
    | ^(?i: list ) \s*\(\s* APPEND \s+ (\w+)
    """,
    re.VERBOSE,
)
_DEFAULT = re.compile(r"(\w++)(?::\s*\w+)?\s*=([^=]*)")  # of a parameter
_RULE = re.compile(r"""[^:='"]++:(?!=)(.*)""")
_PREREQUISITE = re.compile(r"\$[<^]|\$\((?:SRCS|location)")
_FUNCTION = re.compile(r"(?:def|function|fn|func)\s+(\w+)|(?i:function|macro)\s*\(\s*(\w+)|(\w+)\s*\(\)\s*\{")
# Of the parts of a path, which ends at an extension, or before a mode.
_JOIN = re.compile(r"""(\w\.[A-Za-z]\w*+["'])|["']\s*[,/]\s*["'](?![rbt+]{1,3}["'])""")
_NAME = re.compile(r"[A-Za-z_]\w*")
_OWN_PATH = re.compile(
    r"""
      (?<!\\) \$(?: 0\b | \{0\} | \{?BASH_SOURCE\b (?!(?:\[0\])?[%\#/]) )
    | \b(?: __file__ | __FILE__ | __filename | CMAKE_CURRENT_LIST_FILE )\b
    | \bsys\.argv\[0\] | \bprocess\.argv\[1\] | \bimport\.meta\.(?:url|filename)
    """,
    re.VERBOSE,
)
_OWN_BASE_NAME = r"""(?:(?:\$\(|`)basename (?:-- )?"?\$\{?(?:0|BASH_SOURCE)[^)`]*[)`]|\$\{0##\*/\})"""
_SOURCE_SHOWN = re.compile(r"\bgetsource(?:lines)?\((?:\w+\.)*(\w+)[)\[]|\b(\w++)\.toString\(\)")
_NOT_THE_OWN_PATH = re.compile(
    r"""
      (?: dirname | basename | split | splitext )\b [^)`]*
    | \b__file__ [\s)]* (?:\.\w+\(\)\s*)* \.(?: parent | with_ | name | stem | replace )
    | '[^']*\$0[^']*'                                       # awk's
    | ["'],\s* (?: import\.meta\.url | __FILE__ )                # the base of another path
    | \.__file__                                            # another module's
    """,
    re.VERBOSE,
)
_VARIABLE = re.compile(r"\$[{(]?(\w+)")
_COMMENT = re.compile(r"\s*(?:#(?!\s*embed [\"<])|// )")
_LAST_COMMENT = re.compile(r"""\s#\s[^"'#]*+$""")
_MOST_LINES = 12  # of a statement, lest a stray bracket join the rest of the file
_LONGEST = 2000  # characters of a statement
_MOST_STEPS = 4  # from variable to variable
_MOST_USES = 5000  # in one step


class Use(NamedTuple):
    """A part of a script whose value reaches a place that reads a file."""

    text: str
    reading: str
    """The statement that does the reading."""
    function: str
    is_sure: bool
    """If not, the place is a function or a command that we do not know."""


class _Statement(NamedTuple):
    text: str
    function: str
    """The header of the one that holds it."""


def reads_itself(text: str, is_shell: bool) -> bool:
    shown = {one or other for one, other in _SOURCE_SHOWN.findall(text)}
    if any(name == "modules" or re.search(rf"\b(?:def|class|function) {name}\b", text) for name in shown):
        return True
    if not _OWN_PATH.search(text):
        return False
    # Other languages hand their path to loggers and test runners, and find their neighbours by it.
    uses = uses_in(_with_paths_rejoined(text) if is_shell else text, is_shell, _NOT_THE_OWN_PATH)
    reads = (use for use in uses if use.is_sure or (is_shell and "(" not in use.reading))  # no call of awk's
    return any(_OWN_PATH.search(use.text) for use in reads)


def _with_paths_rejoined(script: str) -> str:
    """A folder and then the script's base name may be its path again."""
    variables = re.findall(rf'(\w++)="?{_OWN_BASE_NAME}', script)
    names = "|".join([_OWN_BASE_NAME, *(rf"\${{?{name}\b}}?" for name in variables)])
    return re.sub(rf'(?<=[\w)}}"`])/"?(?:{names})(?=["\s])', " $0", script)


def uses_in(script: str, has_commands: bool, ignored: re.Pattern[str] | None = None) -> Iterator[Use]:
    """From each place that reads, back through the variables and functions that give it a path."""
    statements = list(_statements(script))
    pending = list(_readings(statements, has_commands))
    # A function that reads may get the path from its callers.
    for header, reading in {
        use.function: use.reading for use in pending if use.function and use.is_sure
    }.items():
        call = re.compile(rf"\b{_function_name(header)}\b(.*)")
        for each in statements:
            if each.text != header and (arguments := call.search(each.text)):
                pending.append(Use(arguments[1], reading, each.function, True))
    assigned = _assignments(statements)
    seen: set[Use] = set()
    for _ in range(_MOST_STEPS):
        found = {use._replace(text=ignored.sub("", use.text)) if ignored else use for use in pending} - seen
        seen |= found
        for use in found:
            is_command = runs_a_text_tool(use.reading)  # its strings are words, not parts of a path
            yield use if is_command else use._replace(text=_JOIN.sub(lambda end: end[1] or "/", use.text))
        surest_first = sorted(found, key=lambda use: (not use.is_sure, use))
        pending = list(
            islice((each for use in surest_first for each in _values_in(use, assigned)), _MOST_USES)
        )


def _assignments(statements: list[_Statement]) -> dict[str, dict[str, list[str]]]:
    """The values of each variable, by function. What a function returns is a value of its name."""
    assigned: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for text, function in statements:
        for target in _ASSIGNED.finditer(text):
            for name in _NAME.findall(target[target.lastindex or 0]):
                assigned[name][function].append(text[target.end() :])
        if text == function:
            for name, default in _DEFAULT.findall(text):
                assigned[name][function].append(default)
        elif function and text.startswith("return "):
            assigned[_function_name(function)][function].append(text)
    return assigned


def _readings(statements: list[_Statement], has_commands: bool) -> Iterator[Use]:
    prerequisites = ""
    for index, (text, function) in enumerate(statements):
        # The lines after `with open(...)` say what is done with the text.
        nearby = statements[index : index + (3 if text.startswith("with ") else 1)]
        for operands in surely_read(text, has_commands):
            if _PREREQUISITE.search(operands):  # Make's, or Bazel's in the same statement
                operands = prerequisites if has_commands else text
            yield Use(operands, " ".join(each.text for each in nearby), function, True)
        if rule := _RULE.match(text):
            prerequisites = rule[1]
        if text != function:
            yield from (Use(operands, text, function, False) for operands in maybe_read(text, has_commands))


def _values_in(use: Use, assigned: dict[str, dict[str, list[str]]]) -> Iterator[Use]:
    """What its variables were set to: in its own function, or else anywhere."""
    words = {*_VARIABLE.findall(use.text), *_NAME.findall(STRING.sub("", use.text))}
    for variable in words & assigned.keys():
        by_function = assigned[variable]
        is_local = use.function in by_function or variable in _NAME.findall(use.function)
        for function, values in by_function.items():
            if function == use.function or not is_local:
                yield from (use._replace(text=value, function=function) for value in values)


def _function_name(statement: str) -> str:
    defined = _FUNCTION.match(statement)
    return defined[defined.lastindex or 0] if defined else ""


def _statements(script: str) -> Iterator[_Statement]:
    functions = [(-1, "")]  # those that are open, each with its indentation
    for source in _joined_lines(script):
        text = source.lstrip()
        indentation = len(source) - len(text)
        while indentation <= functions[-1][0] and text != "{":
            functions.pop()
        if _function_name(text):
            functions.append((indentation, text))
        yield _Statement(text, functions[-1][1])


def _joined_lines(script: str) -> Iterator[str]:
    lines: list[str] = []
    depth = 0
    for line in script.split("\n"):
        line = _LAST_COMMENT.sub("", line[:_LONGEST]).rstrip()
        if not line or _COMMENT.match(line):
            continue
        lines.append((line.lstrip() if lines else line).removesuffix("\\"))
        code = STRING.sub("", line)
        depth += code.count("(") + code.count("[") - code.count(")") - code.count("]")
        if (depth <= 0 and not line.endswith("\\")) or len(lines) == _MOST_LINES:
            yield " ".join(lines)[:_LONGEST]
            lines, depth = [], 0
    yield " ".join(lines)[:_LONGEST]
