"""Scripts that open a file as text, or read its docstrings. To them its layout and its comments are data."""

import posixpath
import re
from collections import defaultdict

from hygiene.core.encoding import decode
from hygiene.core.lazy import lazy
from hygiene.verify.readers.python.docstrings import MODULE
from hygiene.verify.repository import Repository
from hygiene.verify.repository.scripts import CHECKSUM_TOOLS, TEXT_TOOLS, Use, uses_in

_SCRIPT = re.compile(
    r"""
      \.(?: py | cmake | (?:ba|z)?sh | mk | mak | am | ac | m4 | [cm]?[jt]s | rb | gemspec | rake | pl | rs
          | go | gradle | kts | bzl | bazel | build | gni? | toml | ya?ml | ps1 ) (?:\.in)? $
    | (?:^|/) (?: CMakeLists\.txt | package\.json | (?:Docker|Make)file[^/]* | [^./]+ ) $
    """,
    re.VERBOSE,
)
_NO_SCRIPT = re.compile(r"(?:^|/)(?!BUILD|WORKSPACE)[A-Z_-]+$")  # README, NEWS
_EVERY_BYTE = f"{CHECKSUM_TOOLS}|MD5|md5|SHA[1-5]|sha[1-5]|createHash|include_str|include_bytes|go:embed"
# For git, which picks the files that are worth a look.
_MAY_READ = (
    f"({TEXT_TOOLS})[ \t\"']|open|[Rr]ead|^path *=|^version_?file|READ|STRINGS|done *<|\\$\\(<|{_EVERY_BYTE}"
)
_TAKES_EVERY_BYTE = re.compile(rf"\b(?:{_EVERY_BYTE})")
_PARSES = re.compile(r"(?i)json|ya?ml|toml|configparser|etree|xml")
_RUNS = re.compile(r"(?<![\w.])(?:exec|eval|compile|ast\.parse)\(")
_PATH = re.compile(r"(?<![\w./+-])[\w./+-]*(?:\w\.[A-Za-z]\w*+|/[\w+-]++)(?![\w/(.])")
_NAME = re.compile(r"\w+")
_IMPORT = re.compile(r"(?m)^[ \t]*(?:import|from) [^(\n]*(?:\([^)]*)?")
_DOCSTRING_SET = re.compile(r"(?m)^[ \t]*[\w.]*__doc__ \+?= .*")
_DOCSTRING_READ = re.compile(r"\b(\w++)\.__doc__|\bgetdoc\((?:\w+\.)*(\w+)\)")
_PARSED_FORMATS = ("json", "yaml", "toml", "ini", "xml")


class TextReaders:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._uses: dict[str, list[Use]] = {}
        self._searches: dict[str, dict[str, list[tuple[str, str]]]] = {}

    def reader_of(self, name: str, language: str, only_line_ends: bool) -> str | None:
        """A pattern seldom minds the blanks at the end of a line, but a checksum does."""
        pattern = _EVERY_BYTE if only_line_ends else _MAY_READ
        if pattern not in self._searches:
            self._searches[pattern] = self._search(pattern)
        for script, text in self._searches[pattern].get(posixpath.basename(name), ()):
            if text not in self._uses:
                self._uses[text] = list(uses_in(text))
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


def _minds(use: Use, script: str, language: str, only_line_ends: bool) -> bool:
    if _TAKES_EVERY_BYTE.search(use.reading):
        return True
    if only_line_ends or (language == "python" and _RUNS.search(use.reading)):
        return False
    is_parsed = language in _PARSED_FORMATS and _PARSES.search(_PATH.sub("", script))
    return not is_parsed or bool(re.search(r"\b(?:e?grep|sed|awk|STRINGS|re\.\w+)\b", use.reading))
