"""What one statement of a script may read. One loose reading serves every language.

A file that is handed to an unknown function or command may be read, so the lists that matter are of
those that leave its text alone.
"""

import re
from collections.abc import Iterator

TEXT_TOOLS = "grep|egrep|fgrep|sed|awk|gawk|head|tail|cat|cut|tac|wc|dd|perl"
CHECKSUM_TOOLS = "md5sum|sha[0-9]*sum|cksum|xxd"
STRING = re.compile(r""""[^"\n]*+"|'[^'\n]*+'""")

_OPENER = re.compile(
    r"""\b(?: f?open | Open | [rR]ead(?:_\w+|[A-Z]\w*|lines?)? | getlines? | file_get_contents | embedFile
        | ifstream(?:\s+\w+)? ) \s*\(""",
    re.VERBOSE,
)
_FOR_WRITING = re.compile(r""",\s*(?:mode\s*=\s*)?["'](?:[wax][bt+]*|>+)["']""")
_DECLARED_READING = re.compile(
    r"""
      \b(?i:file) \s*\(\s* (?: STRINGS | READ | MD5 | SHA\w+ )\b
    | ^(?: path | filename | version_(?:files?|variables?) | versionfile_source )
      \s*=\s* \[?\s*["']?[\w/.-]+\.py\b
    | ^[0-9a-f]{32,128}\ [ *] | ^\[bumpversion:file | \bfile\([^()]*\)\.text\b
    | \binclude_(?:str|bytes)! | ^//go:embed\b | ^\#\s*embed\b | \.incbin\b | \breadFile\s | \?raw["']
    """,
    re.VERBOSE,
)
_COMMAND_THAT_READS = re.compile(
    rf"""
      (?: ^ | [|&;(`{{!@'":\[] | != | \b(?:if|then|do|else|while|shell|COMMAND|RUN)\s | \s(?=grep|sed|awk) )
      \s* (?:[A-Z_]+=\w*\s)? (?:/\w+)*/?
      (?: (?: {TEXT_TOOLS} | {CHECKSUM_TOOLS} ) (?: ["'], | \s ) | (?: {TEXT_TOOLS.upper()} )[)}}]?\s )
      (?! \s* [-+:?]?= )
      (?P<operands> (?: '[^']*+' | "[^"]*+" | [^|&;>] )*+ )
    """,
    re.VERBOSE,
)
_REDIRECTED = re.compile(r"""(?:^|[\s\d(])<(?![<(&=])\s*+(\$<|[^\s<>;|]++(?!>))""")
_CALL = re.compile(r"(\w++)[ ]?\(")
_COMMAND = re.compile(
    r"""
      (?: ^(?:-\s+)?(?:run:\s|RUN\s)? | [|&;`{] | \$\( | \s!?=\s ) \s*+ [@!]?
      (?: (?:if|elif|then|do|else|while|until|shell|sudo|!)\s++ )*+
      (?P<name> [a-z][\w-]*+ | [A-Z][a-z]++-[A-Z]\w*+ ) \s++ (?![-+:?!]?=|:)
      (?= (?P<operands> [^|&;>`]*+ ) )
    """,
    re.VERBOSE,
)
# The words by which a function or a command builds, runs, moves or names a file.
_LEAVES_THE_TEXT_ALONE = re.compile(
    r"""
      add | lib | librar\w+ | executable | binary | module | extension | target | sources? | srcs? | has | ac
    | compile | build | link | includes? | import | require | depend\w* | setup | project | propert\w+
    | g?cc | clang | nvcc | c?make | (?:ba|da|z)?sh | python | pip | node | ruby | javac? | go | rustc
    | run | exec | execute | call | spawn | system | popen | shell | cmd | xargs | timeout | main | \w*tests?
    | shellcheck | flake | pylint | mypy | ruff
    | cp | mv | ln | rm | copy\w* | move | rename | remove | unlink | install | chmod | chown | touch
    | git | tar | wget | curl | mkdir | cd | pushd | ls | stat | write | configure
    | \w*path | join | \w*dir | dirname | basename | readlink | resolve | filename | exists | isfile
    | find | which | type | command | glob | wildcard | (?:starts|ends)with
    | export | local | declare | readonly | unset | trap | str | string | format | replace | (?:pat)?subst
    | set | list | append | extend | insert | tuple | dict | sort | sorted | filter | any | all
    | echo | printf? | message | log | info | debug | warn\w* | error | die | usage | assert | dnl
    | if | ifn?eq | elseif | elif | while | for | case | in | and | or | not | return
    """,
    re.VERBOSE,
)
_LOOKS_INSIDE = {"read", "parse", "scan", "extract", "grep", "regex", "select", "version", "content", "text"}
_WORD_OF_A_NAME = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_PARENTHESIS = re.compile(r"[()]")


def runs_a_text_tool(statement: str) -> bool:
    return bool(_COMMAND_THAT_READS.search(statement))


def surely_read(statement: str, has_commands: bool) -> Iterator[str]:
    """The parts of the statement that give a path to something that is known to read it."""
    if _DECLARED_READING.search(statement):
        yield statement
    for call in _OPENER.finditer(statement):
        arguments = _arguments(statement, call.end())
        if not _FOR_WRITING.search(arguments):
            is_method = statement.endswith(".", 0, call.start())
            yield _receiver(statement, call.start()) + " " + arguments if is_method else arguments
    yield from (command["operands"] for command in _COMMAND_THAT_READS.finditer(statement))
    if has_commands:
        yield from _REDIRECTED.findall(_without_sentences(statement))


def maybe_read(statement: str, has_commands: bool) -> Iterator[str]:
    """What it hands to functions and commands that are not known to leave a file's text alone."""
    statement = _without_sentences(statement)
    for call in _CALL.finditer(statement):
        is_cmakes = not call.start() and call[1].lower() in ("file", "foreach")
        if not is_cmakes and not _OPENER.match(call[0]) and not _is_harmless(call[1]):
            yield _arguments(statement, call.end())
    for command in _COMMAND.finditer(statement) if has_commands else ():
        if command["name"] != "foreach" and not _is_harmless(command["name"]):
            yield command["operands"]


def _is_harmless(name: str) -> bool:
    words = [word.lower() for word in _WORD_OF_A_NAME.findall(name)]
    return _LOOKS_INSIDE.isdisjoint(words) and any(map(_LEAVES_THE_TEXT_ALONE.fullmatch, words))


def _without_sentences(statement: str) -> str:
    """A message may name a file."""
    return STRING.sub(lambda text: '""' if " " in text[0] and "$(" not in text[0] else text[0], statement)


def _arguments(statement: str, start: int) -> str:
    depth = 1
    for each in _PARENTHESIS.finditer(statement, start):
        depth += 1 if each[0] == "(" else -1
        if not depth:
            return statement[start : each.start()]
    return statement[start:]


def _receiver(statement: str, end: int) -> str:
    """The `Path(a, b).` of `f(c, Path(a, b).read_text())`."""
    depth = 0
    for index in reversed(range(end)):
        depth += (statement[index] in ")]") - (statement[index] in "([")
        if depth < 0 or (not depth and statement[index] in ",= "):
            return statement[index + 1 : end]
    return statement[:end]
