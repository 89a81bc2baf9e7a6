"""Scripts that open a file as text, or read its docstrings. To them its layout and its comments are data."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from hygiene.core.encoding import decode
from hygiene.core.lazy import lazy
from hygiene.verify.readers.python.docstrings import MODULE
from hygiene.verify.repository import Repository

_SCRIPT = re.compile(
    r"""
      \.(?: py | cmake | (?:ba|z)?sh | mk | mak | am | ac | m4 | [cm]?[jt]s | rb | gemspec | rake | pl | rs
          | go | gradle | kts | bzl | bazel | build | gni? | toml | ya?ml | ps1 ) (?:\.in)? $
    | (?:^|/) (?: CMakeLists\.txt | package\.json | (?:Docker|Make)file[^/]* | [^./]+ ) $
    """,
    re.VERBOSE,
)
_NO_SCRIPT = re.compile(r"(?:^|/)(?!BUILD|WORKSPACE)[A-Z_-]+$")  # README, NEWS
_TEXT_TOOLS = "grep|egrep|fgrep|sed|awk|gawk|head|tail|cat|cut|tac|wc|dd|perl"
_CHECKSUM_TOOLS = "md5sum|sha[0-9]*sum|cksum|xxd"
_OPENERS = "open|read_text|read_bytes|readFile|readFileSync|ReadFile|read_to_string|read|readlines"
_EVERY_BYTE = f"{_CHECKSUM_TOOLS}|MD5|md5|SHA[1-5]|sha[1-5]|createHash|include_str|include_bytes|go:embed"
# For git, which picks the files that are worth a look.
_MAY_READ = (
    f"({_TEXT_TOOLS})[ \t\"']|open|[Rr]ead|^path *=|^version_?file|READ|STRINGS|done *<|\\$\\(<|{_EVERY_BYTE}"
)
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
      (?: {_TEXT_TOOLS} | {_CHECKSUM_TOOLS} ) (?: ["'], | \s ) (?! \s* (?:[-+:]?= | -[a-z]*i\b) )
      (?P<operands> (?: '[^']*+' | "[^"]*+" | [^|&;>] )*+ )
    | (?: \b(?:done|read\b[^<;]*|mapfile\b[^<;]*) | \$\( ) \s* <(?![<(]) \s* (?P<input>\S+)
    """,
    re.VERBOSE,
)
_TAKES_EVERY_BYTE = re.compile(rf"\b(?:{_EVERY_BYTE})")
_PARSES = re.compile(r"(?i)json|ya?ml|toml|configparser|etree|xml")
_RUNS = re.compile(r"\b(?:exec|eval|compile|parse|literal_eval)\((?!\s*r?[\"'])")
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
_PATH = re.compile(r"(?<![\w./+-])[\w./+-]*(?:\w\.[A-Za-z]\w*+|/[\w+-]++)(?![\w/(.])")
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
_IMPORT = re.compile(r"(?m)^[ \t]*(?:import|from) [^(\n]*(?:\([^)]*)?")
_DOCSTRING_SET = re.compile(r"(?m)^[ \t]*[\w.]*__doc__ \+?= .*")
_DOCSTRING_READ = re.compile(r"\b(\w++)\.__doc__|\bgetdoc\((?:\w+\.)*(\w+)\)")
_MOST_LINES = 12  # of a statement, lest a stray bracket join the rest of the file
_LONGEST = 2000  # characters of a statement
_MOST_STEPS = 4  # from variable to variable
_MOST_USES = 5000  # in one step
_PARSED_FORMATS = ("json", "yaml", "toml", "ini", "xml")


class _Use(NamedTuple):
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
    return any(_OWN_PATH.search(use.text) for use in _uses(text, ignored=_NOT_THE_OWN_PATH))


class TextReaders:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._uses: dict[str, list[_Use]] = {}
        self._searches: dict[str, dict[str, list[tuple[str, str]]]] = {}

    def reader_of(self, name: str, language: str, only_line_ends: bool) -> str | None:
        """A pattern seldom minds the blanks at the end of a line, but a checksum does."""
        pattern = _EVERY_BYTE if only_line_ends else _MAY_READ
        if pattern not in self._searches:
            self._searches[pattern] = self._search(pattern)
        for script, text in self._searches[pattern].get(posixpath.basename(name), ()):
            if script == name:
                continue
            if text not in self._uses:
                self._uses[text] = list(_uses(text))
            for use in self._uses[text]:
                if self._names(use.text, name, script, text) and _minds(use, text, language, only_line_ends):
                    return script
        return None

    def _names(self, text: str, name: str, script: str, whole_script: str) -> bool:
        """Whether a path in `text` may lead to the file. A variable in it may stand for any folder."""
        folder, base = posixpath.split(name)
        for path in _PATH.findall(text) if base in text else ():
            if "/" in path and re.search(rf"[$%]{re.escape(path)}", text):
                path = path.partition("/")[2]  # $ROOT/a.h
            path = posixpath.normpath(path).rpartition("../")[2].lstrip("/")
            if path == base and self._repository.base_names[base] > 1:
                mention = rf"""["'/\s]{re.escape(posixpath.basename(folder))}["'/\s)]"""
                if folder in ("", posixpath.dirname(script)) or re.search(mention, whole_script):
                    return True
            elif f"/{name}".endswith(f"/{path}") or (folder and path.endswith(f"/{name}")):
                return True
        return False

    def docstrings_read(self, name: str) -> frozenset[str]:
        """The names in this module whose docstrings other modules read."""
        module = posixpath.splitext(name)[0].removesuffix("/__init__").rpartition("/")[2]
        found = {
            MODULE if owner == module else owner
            for script, words, owners in self._docstring_readers
            if script != name and module in words
            for owner in owners
        }
        return frozenset(found)

    @lazy
    def _docstring_readers(self) -> list[tuple[str, set[str], set[str]]]:
        """Each with the words of its imports, and the names whose docstrings it reads."""
        readers = []
        for script, data in self._repository.files_with("__doc__|getdoc", lambda name: name.endswith(".py")):
            text = _DOCSTRING_SET.sub("", decode(data))
            owners = {one or other for one, other in _DOCSTRING_READ.findall(text)}
            readers.append((script, set(_NAME.findall(" ".join(_IMPORT.findall(text)))), owners))
        return readers

    def _search(self, pattern: str) -> dict[str, list[tuple[str, str]]]:
        """The scripts with a match, by each file name in them."""
        scripts = defaultdict(list)
        for script, data in self._repository.files_with(pattern, _is_script):
            text = decode(data)
            for base in {posixpath.basename(path) for path in _PATH.findall(text)}:
                scripts[base].append((script, text))
        return scripts


def _is_script(name: str) -> bool:
    return bool(_SCRIPT.search(name)) and not _NO_SCRIPT.search(name)


def _minds(use: _Use, script: str, language: str, only_line_ends: bool) -> bool:
    if _TAKES_EVERY_BYTE.search(use.reading):
        return True
    if only_line_ends or (language == "python" and _RUNS.search(use.reading)):
        return False
    is_parsed = language in _PARSED_FORMATS and _PARSES.search(_PATH.sub("", script))
    return not is_parsed or bool(re.search(r"\b(?:e?grep|sed|awk|STRINGS|re\.\w+)\b", use.reading))


def _uses(script: str, ignored: re.Pattern[str] | None = None) -> Iterator[_Use]:
    """From each place that reads, back through the variables and functions that give it a path."""
    statements = list(_statements(script))
    pending = list(_readings(statements))
    # A function that reads may get the path from its callers.
    for header, reading in {use.function: use.reading for use in pending if use.function}.items():
        call = re.compile(rf"\b{_function_name(header)}\b(.*)")
        for each in statements:
            if each.text != header and (arguments := call.search(each.text)):
                pending.append(_Use(arguments[1], reading, each.function))
    assigned: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for each in statements:
        if target := _ASSIGNED.match(each.text):
            assigned[target[target.lastindex or 0]][each.function].append(each.text[target.end() :])
    seen: set[_Use] = set()
    for _ in range(_MOST_STEPS):
        found = {use._replace(text=ignored.sub("", use.text)) if ignored else use for use in pending} - seen
        seen |= found
        for use in found:
            is_command = _COMMAND_THAT_READS.search(use.reading)  # its strings are words, not parts of a path
            yield use if is_command else use._replace(text=_JOIN.sub("/", use.text))
        pending = [each for use in found for each in _values_in(use, assigned)][:_MOST_USES]


def _readings(statements: list[_Statement]) -> Iterator[_Use]:
    for index, (text, function) in enumerate(statements):
        # The lines after `with open(...)` say what is done with the text.
        nearby = statements[index : index + (3 if text.startswith("with ") else 1)]
        for operands in _operands(text):
            yield _Use(operands, " ".join(each.text for each in nearby), function)


def _values_in(use: _Use, assigned: dict[str, dict[str, list[str]]]) -> Iterator[_Use]:
    """What its variables were set to: in its own function, or else anywhere."""
    words = {*_VARIABLE.findall(use.text), *_NAME.findall(_STRING.sub("", use.text))}
    for variable in words & assigned.keys():
        by_function = assigned[variable]
        is_local = use.function in by_function or variable in _NAME.findall(use.function)
        for function, values in by_function.items():
            if function == use.function or not is_local:
                yield from (_Use(value, use.reading, function) for value in values)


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
