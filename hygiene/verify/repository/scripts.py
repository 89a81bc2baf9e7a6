"""Which parts of a script name a file that it reads. One loose reading serves every language."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

TEXT_TOOLS = "grep|egrep|fgrep|sed|awk|gawk|head|tail|cat|cut|tac|wc|dd|perl"
CHECKSUM_TOOLS = "md5sum|sha[0-9]*sum|cksum|xxd"
_OPENERS = "open|read_text|read_bytes|readFile|readFileSync|ReadFile|read_to_string|read|readlines"
_CALL_THAT_READS = re.compile(
    rf"""
      \b(?:{_OPENERS}) \s*\( (?! .* ,\s* (?:mode\s*=\s*)? ["'][wax][bt+]*["'] )
    | \b(?i:file) \s*\(\s* (?: STRINGS | READ | MD5 | SHA\w+ )\b
    | ^(?: path | version_files? | versionfile_source ) \s*=\s* \[?["'][\w/.-]+\.py\b   # a build backend's
    | \binclude_(?:str|bytes)! | ^//go:embed\b
    """,
    re.VERBOSE,
)
_COMMAND_THAT_READS = re.compile(
    rf"""
      (?: ^ | [|&;(`{{!@'":\[] | \b(?:if|then|do|else|while|shell|COMMAND|RUN)\s ) \s* (?:/\w+)*/?
      (?: {TEXT_TOOLS} | {CHECKSUM_TOOLS} ) (?: ["'], | \s ) (?! \s* (?:[-+:]?= | -[a-z]*i\b) )
      (?P<operands> (?: '[^']*+' | "[^"]*+" | [^|&;>] )*+ )
    | (?: \b(?:done|read\b[^<;]*|mapfile\b[^<;]*) | \$\( ) \s* <(?![<(]) \s* (?P<input>\S+)
    """,
    re.VERBOSE,
)
_ASSIGNED = re.compile(
    r"""
      (?: (?:export|local|readonly|declare|const|let|var|my)\s+ (?:-\w+\s+)? )? \$?(?:self\.)? (\w+) \s*
          (?::\s*[\w.\[\]]+\s*)? [:?+]?=(?!=)
    | for\s+ \(?(?:const\s+|let\s+)? (\w+) \s+(?:in|of)\b
    | (?i: set | foreach | find_file | get_filename_component ) \s*\(\s* (\w+)
    | (?i: list ) \s*\(\s* APPEND \s+ (\w+)
    """,
    re.VERBOSE,
)
_FUNCTION = re.compile(r"(?:def|function|fn|func)\s+(\w+)|(?i:function|macro)\s*\(\s*(\w+)|(\w+)\s*\(\)\s*\{")
_STRING = re.compile(r""""[^"\n]*+"|'[^'\n]*+'""")
_JOIN = re.compile(r"""["']\s*[,/]\s*["']""")  # of the parts of a path
_NAME = re.compile(r"[A-Za-z_]\w*")
_OWN_PATH = re.compile(r"(?<!\\)\$(?:0\b|\{0\}|\{?BASH_SOURCE\b(?!(?:\[0\])?[%#/]))|\b__file(?:__|name)\b")
_NOT_THE_OWN_PATH = re.compile(
    r"""
      (?: dirname | basename | split | splitext )\b [^)`]*
    | \b__file__ \)* (?:\.\w+\(\))* \.(?: parent | with_ | name | stem | replace )
    | '[^']*\$0[^']*'                                       # awk's
    | \.__file__                                            # another module's
    """,
    re.VERBOSE,
)
_VARIABLE = re.compile(r"\$[{(]?(\w+)")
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


class _Statement(NamedTuple):
    text: str
    function: str
    """The header of the one that holds it."""


def reads_itself(text: str) -> bool:
    if not _OWN_PATH.search(text):
        return False
    return any(_OWN_PATH.search(use.text) for use in uses_in(text, ignored=_NOT_THE_OWN_PATH))


def uses_in(script: str, ignored: re.Pattern[str] | None = None) -> Iterator[Use]:
    """From each place that reads, back through the variables and functions that give it a path."""
    statements = list(_statements(script))
    pending = list(_readings(statements))
    # A function that reads may get the path from its callers.
    for header, reading in {use.function: use.reading for use in pending if use.function}.items():
        call = re.compile(rf"\b{_function_name(header)}\b(.*)")
        for each in statements:
            if each.text != header and (arguments := call.search(each.text)):
                pending.append(Use(arguments[1], reading, each.function))
    assigned: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for each in statements:
        if target := _ASSIGNED.match(each.text):
            assigned[target[target.lastindex or 0]][each.function].append(each.text[target.end() :])
    seen: set[Use] = set()
    for _ in range(_MOST_STEPS):
        found = {use._replace(text=ignored.sub("", use.text)) if ignored else use for use in pending} - seen
        seen |= found
        for use in found:
            is_command = _COMMAND_THAT_READS.search(use.reading)  # its strings are words, not parts of a path
            yield use if is_command else use._replace(text=_JOIN.sub("/", use.text))
        pending = [each for use in found for each in _values_in(use, assigned)][:_MOST_USES]


def _readings(statements: list[_Statement]) -> Iterator[Use]:
    for index, (text, function) in enumerate(statements):
        # The lines after `with open(...)` say what is done with the text.
        nearby = statements[index : index + (3 if text.startswith("with ") else 1)]
        for operands in _operands(text):
            yield Use(operands, " ".join(each.text for each in nearby), function)


def _values_in(use: Use, assigned: dict[str, dict[str, list[str]]]) -> Iterator[Use]:
    """What its variables were set to: in its own function, or else anywhere."""
    words = {*_VARIABLE.findall(use.text), *_NAME.findall(_STRING.sub("", use.text))}
    for variable in words & assigned.keys():
        by_function = assigned[variable]
        is_local = use.function in by_function or variable in _NAME.findall(use.function)
        for function, values in by_function.items():
            if function == use.function or not is_local:
                yield from (Use(value, use.reading, function) for value in values)


def _function_name(statement: str) -> str:
    defined = _FUNCTION.match(statement)
    return defined[defined.lastindex or 0] if defined else ""


def _operands(statement: str) -> Iterator[str]:
    if _CALL_THAT_READS.search(statement):
        target = _ASSIGNED.match(statement)
        yield statement[target.end() :] if target else statement
    for command in _COMMAND_THAT_READS.finditer(statement):
        yield command["operands"] or command["input"] or ""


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
        line = line[:_LONGEST].rstrip()
        if not line or line.lstrip().startswith(("#", "// ")):
            continue
        lines.append((line.lstrip() if lines else line).removesuffix("\\"))
        code = _STRING.sub("", line)
        depth += code.count("(") + code.count("[") - code.count(")") - code.count("]")
        if (depth <= 0 and not line.endswith("\\")) or len(lines) == _MOST_LINES:
            yield " ".join(lines)[:_LONGEST]
            lines, depth = [], 0
    yield " ".join(lines)[:_LONGEST]
