"""Scripts that open a file as text, or read its docstrings. To them its layout and its comments are data."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator

from hygiene.core.encoding import decode
from hygiene.core.lazy import lazy
from hygiene.verify.readers.python.docstrings import MODULE, SUBCLASSES
from hygiene.verify.repository import Repository
from hygiene.verify.repository.readings import CHECKSUM_TOOLS
from hygiene.verify.repository.scripts import Use, uses_in

PROSE = "prose"
_WITH_COMMANDS = re.compile(
    r"""
      \.(?: (?:ba|z|k)?sh | mk | mak | am | ac | m4 | ya?ml | ps1 | bat | cmd | pl | tcl | spec | ini )
      (?:\.in)? $
    | (?:^|/) (?: (?:Docker|Make)file[^/]* | (?![A-Z_-]+$)[^./]+ ) $             # but not README or NEWS
    """,
    re.VERBOSE,
)
_WITH_CALLS = re.compile(
    r"""
      \.(?: py | cmake | [cm]?[jt]s | rb | gemspec | podspec | rake | lua | gradle | groovy | kts | bzl
          | bazel | build | gni? | nix | toml | cfg ) (?:\.in)? $
    | (?:^|/) (?: CMakeLists\.txt | package\.json | BUILD | WORKSPACE | build\.rs ) $
    """,
    re.VERBOSE,
)
# In these, only what is known to read a file counts.
_PROGRAM = re.compile(
    r"""
      \.(?: c | cc | cpp | cxx | h | hpp | [sS] | rs | go | java | kt | scala | cs | swift | zig | dart
          | php | R | jl | exs? | \w+proj | props | targets ) $
    | (?i: sums? (?:\.txt)? | \.md5 | \.sha\d* ) $
    """,
    re.VERBOSE,
)
# For git too, which picks the files that are worth a look.
_EVERY_BYTE = (
    f"{CHECKSUM_TOOLS}|MD5|md5|SHA[1-5]|sha[1-5]|createHash|^[0-9a-f]{{32,128}} [ *]"
    "|include_str|include_bytes|go:embed|# *embed|incbin|embedFile"
)
_OPENS = re.compile(rf"(?m)fopen|Open\(|ifstream|[Rr]ead(_|File|All|Lines|String)|file_get_|{_EVERY_BYTE}")
_TAKES_EVERY_BYTE = re.compile(rf"(?<!\w)(?:{_EVERY_BYTE})")
_PARSES = re.compile(r"(?i)json|ya?ml|toml|configparser|etree|xml")
_RUNS = re.compile(r"(?<![\w.])(?:exec|eval|compile|ast\.parse)\(")
_PATH = re.compile(r"(?<![\w./+-])[\w./+-]*(?:\w\.[A-Za-z]\w*+|/[\w+-]++)(?![\w/(.])")
_WINDOWS_SEPARATOR = re.compile(r"\\(?<=[\w%)}]\\)\\?(?=\w[\w\\-]{0,200}\.\w)")
_LIST = re.compile(r"""(?<![\w\])])[\[{]\s*["']""")
_FILE = re.compile(r"""\w\.(?:[ch](?:c|pp|xx)?|cu|py|sh|[jt]s)(?![\w.(])""")
_NAME = re.compile(r"\w+")
_IMPORT = re.compile(r"(?m)^[ \t]*(?:import|from) [^(\n]*(?:\([^)]*)?")
_DOCSTRING_SET = re.compile(r"(?m)^[ \t]*[\w.]*__doc__ \+?= .*")
_DOCSTRING_READ = re.compile(r"\b(\w++)\)?\.__doc__|\bgetdoc\((?:\w+\.)*(\w+)\)")
_ALIAS = re.compile(r"(\w+) as (\w+)")
_ANY_INSTANCE = {"self", "cls", "__class__"}
_SEARCHES = re.compile(r"\b(?:e?grep|sed|awk|cut|head|tail|STRINGS|re\.\w+)\b")
_PARSED_FORMATS = ("json", "yaml", "toml", "ini", "xml")


class TextReaders:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._uses: dict[str, list[Use]] = {}
        self._searches: dict[bool, dict[str, list[tuple[str, str]]]] = {}

    def reader_of(self, name: str, language: str, only_line_ends: bool) -> str | None:
        """A pattern seldom minds the blanks at the end of a line, but a checksum does."""
        if only_line_ends not in self._searches:
            self._searches[only_line_ends] = self._search(only_line_ends)
        for script, text in self._searches[only_line_ends].get(posixpath.basename(name), ()):
            if text not in self._uses:
                self._uses[text] = list(_uses_by(script, text))
            for use in self._uses[text]:
                if self._names(use, name, script, text) and _minds(use, text, language, only_line_ends):
                    return script
        return None

    def _names(self, use: Use, name: str, script: str, whole_script: str) -> bool:
        """Whether a path in it may lead to the file. A variable in it may stand for any folder."""
        (folder, base), text = posixpath.split(name), use.text
        for path in _paths_in(text) if base in text else ():
            if "/" in path and re.search(rf"[$%]{re.escape(path)}", text):
                path = path.partition("/")[2]  # $ROOT/a.h
            path = posixpath.normpath(path).rpartition("../")[2].lstrip("/")
            if path == base and "." not in base and not use.is_sure:  # as likely a folder
                continue
            if path == base and self._repository.base_names[base] > 1:
                mention = rf"""["'/\s]{re.escape(posixpath.basename(folder))}["'/\s)]"""
                if folder in ("", posixpath.dirname(script)) or (
                    use.is_sure and re.search(mention, whole_script)
                ):
                    return True
            elif f"/{name}".endswith(f"/{path}") or (folder and "." in base and path.endswith(f"/{name}")):
                return True
        return False

    def docstrings_read(self, name: str, text: str) -> frozenset[str]:
        """The names in this module whose docstrings other modules read."""
        module, imported = _module_of(name), set(_NAME.findall(_imports_of(text)))
        found: set[str] = set()
        for script, words, owners in self._docstring_readers:
            if script != name and module in words:
                found.update(MODULE if owner in (module, "__doc__") else owner for owner in owners)
            if owners & _ANY_INSTANCE and _module_of(script) in imported:
                found.add(SUBCLASSES)
        return frozenset(found)

    @lazy
    def _docstring_readers(self) -> list[tuple[str, set[str], set[str]]]:
        """Each with the words of its imports, and the names whose docstrings it reads."""
        readers = []
        for script, data in self._repository.files_with("__doc__|getdoc", lambda name: name.endswith(".py")):
            text = _DOCSTRING_SET.sub("", decode(data))
            imports = _imports_of(text)
            words = set(_NAME.findall(imports))
            owners = {one or other for one, other in _DOCSTRING_READ.findall(text)} | words & {"__doc__"}
            owners |= {original for original, alias in _ALIAS.findall(imports) if alias in owners}
            readers.append((script, words, owners))
        return readers

    def _search(self, only_line_ends: bool) -> dict[str, list[tuple[str, str]]]:
        """The files that may read another, by each file name in them."""
        pattern = self._repository.changed_names or (_EVERY_BYTE if only_line_ends else ".")
        scripts = defaultdict(list)
        for script, data in self._repository.files_with(pattern, _may_read):
            text = decode(data)
            if not _is_script(script) and not _OPENS.search(text):
                continue
            for base in {posixpath.basename(path) for path in _paths_in(text)}:
                scripts[base].append((script, text))
        return scripts


def _is_script(name: str) -> bool:
    return bool(_WITH_CALLS.search(name) or _WITH_COMMANDS.search(name))


def _may_read(name: str) -> bool:
    return _is_script(name) or bool(_PROGRAM.search(name))


def _paths_in(text: str) -> list[str]:
    return _PATH.findall(_WINDOWS_SEPARATOR.sub("/", text))


def _uses_by(script: str, text: str) -> Iterator[Use]:
    """An unknown function that takes a list of files is taken to build them."""
    has_no_suffix = "." not in posixpath.basename(script) and "file" not in script
    is_script = _is_script(script) and (text.startswith("#!") or not has_no_suffix)
    for use in uses_in(text, bool(_WITH_COMMANDS.search(script))):
        if use.is_sure or (is_script and not _LIST.search(use.text) and len(_FILE.findall(use.text)) < 2):
            yield use


def _module_of(name: str) -> str:
    return posixpath.splitext(name)[0].removesuffix("/__init__").rpartition("/")[2]


def _imports_of(text: str) -> str:
    return " ".join(_IMPORT.findall(text))


def _minds(use: Use, script: str, language: str, only_line_ends: bool) -> bool:
    if _TAKES_EVERY_BYTE.search(use.reading):
        return True
    if only_line_ends or (language == "python" and _RUNS.search(use.reading)):
        return False
    if language == PROSE:  # it is there to be copied and shown
        return use.is_sure and bool(_SEARCHES.search(use.reading))
    is_parsed = language in _PARSED_FORMATS and _PARSES.search(_PATH.sub("", script))
    if language in _PARSED_FORMATS and not use.is_sure:  # settings are there to be handed to a parser
        return False
    return not is_parsed or bool(_SEARCHES.search(use.reading))
