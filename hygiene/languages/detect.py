"""Which language a file is in, by its name, its folder and its first bytes."""

import re

from hygiene.core.encoding import BOM, WIDE_BOMS
from hygiene.languages.language import Language
from hygiene.languages.table import LANGUAGES
from hygiene.languages.text_formats import verbatim


def _invert(table: dict[str, str]) -> dict[str, str]:
    return {word: key for key, words in table.items() for word in words.split()}


_BY_EXTENSION = _invert({name: language.extensions for name, language in LANGUAGES.items()})
_BY_NAME = _invert({name: language.file_names for name, language in LANGUAGES.items()})
_BY_INTERPRETER = _invert({name: language.interpreters for name, language in LANGUAGES.items()})
_BY_STEM = {"makefile": "make", "dockerfile": "dockerfile", "containerfile": "dockerfile"}
_PROSE_WORDS = frozenset(
    (
        *("readme", "license", "licence", "copying", "copyright", "notice", "authors", "contributors"),
        *("owners", "codeowners", "maintainers", "changelog", "changes", "news", "todo", "thanks", "notes"),
    )
)
_VERBATIM = _invert(
    {
        "patch": "patch diff rej mbox eml",
        "table": "csv tsv psv tab",
        "batch file": "bat cmd",
        "expected output": "expect expected exp golden gold snap snapshot ambr approved out output stdout "
        "stderr ref baseline",
    }
)
_EXPECTED_FOLDERS = frozenset(("expect", "expected", "golden", "goldens", "__snapshots__"))
_FIXTURE_FOLDERS = frozenset(("testdata", "test_data", "fixtures", "snapshots", "baselines"))
_EXPECTED_WORDS = frozenset(("expect", "expected", "golden", "approved", "snap", "snapshot"))
_PROGRAMS = frozenset(("python", "cpp", "cmake", "shell", "make"))
_TEMPLATE_SUFFIXES = (".in", ".cmakein")


def why_not_text(data: bytes) -> str | None:
    if data.startswith(WIDE_BOMS):
        return "UTF-16 or UTF-32"
    if data.startswith(b"%PDF-"):
        return "PDF"
    if data.startswith(b"version https://git-lfs.github.com/spec/"):
        return "LFS pointer"
    return "binary" if 0 in data else None


def detect(name: str, data: bytes) -> Language:
    """`name` is the path from the repository's root, with forward slashes."""
    *folders, base = name.lower().split("/")
    while base.endswith(_TEMPLATE_SUFFIXES) and base not in _BY_NAME:
        base = base.rpartition(".")[0]
    stem, dot, extension = base.rpartition(".")
    if not dot:
        stem, extension = base, ""
    if extension in _VERBATIM:
        return verbatim(_VERBATIM[extension])
    language = _language_name(base, stem, extension, data)
    if _is_expected_output(folders, stem, language):
        return verbatim("expected output")
    if language in ("text", "unknown") and _looks_like_patch(data):
        return verbatim("patch")
    return LANGUAGES[language]


def _language_name(base: str, stem: str, extension: str, data: bytes) -> str:
    named = _BY_NAME.get(base) or _BY_EXTENSION.get(extension)
    if data.startswith((b"#!", BOM + b"#!")):
        interpreter = _interpreter(data)
        # A `.sh` file that runs under another interpreter is in that one's language.
        if named in (None, "shell", "text") or extension == "inc":
            return _BY_INTERPRETER.get(interpreter, "shell" if "@" in interpreter and named else "unknown")
    if named == "cpp" and extension == "inc" and _is_foreign_include(data):
        return "unknown"
    if named == "cmake" and stem.endswith((".h", ".hpp")):
        return "cpp"
    if named == "javascript" and data.startswith(b"<?xml"):
        return "unknown"
    if not named and not extension and not _PROSE_WORDS.isdisjoint(re.split(r"[-_]", base)):
        return "text"
    return named or _BY_STEM.get(base.partition(".")[0], "unknown")


def _interpreter(data: bytes) -> str:
    words = data[:256].removeprefix(BOM)[2:].partition(b"\n")[0].decode("latin-1").split()
    for word in words:
        program = word.rpartition("/")[2]
        if program not in ("env", "busybox") and not word.startswith("-") and "=" not in word:
            return program.rstrip("0123456789.")
    return ""


def _is_foreign_include(data: bytes) -> bool:
    """Make, shell, BitBake and PHP use `.inc` too."""
    return bool(re.search(rb"(?m)^(?:<\?php|(?:export )?\w++[ \t]*+[:+?]?=[^;,\n]*+$)", data))


def _is_expected_output(folders: list[str], stem: str, language: str) -> bool:
    if not _EXPECTED_FOLDERS.isdisjoint(folders):
        return True
    if language in _PROGRAMS:
        return "." in stem and stem.rpartition(".")[2] in _EXPECTED_WORDS
    words = re.split(r"[-_.]", stem) if language in ("text", "unknown") else stem.split(".")[1:]
    return not (_FIXTURE_FOLDERS.isdisjoint(folders) and _EXPECTED_WORDS.isdisjoint(words))


def _looks_like_patch(data: bytes) -> bool:
    return b"\n@@ -" in data and bool(re.search(rb"(?m)^--- .*\n\+\+\+ .*\n@@ -\d", data))
