"""What a file's name alone says about its language."""

import os
import re

from hygiene.languages.table import LANGUAGES

DOCUMENT_WORDS = frozenset(
    (
        *("readme", "license", "licence", "copying", "copyright", "notice", "authors", "contributors"),
        *("owners", "codeowners", "maintainers", "changelog", "changes", "news", "todo", "thanks", "notes"),
    )
)
OPEN_EXTENSIONS = ("conf", "cfg", "inc")
"""Many syntaxes go by these."""


def _invert(table: dict[str, str]) -> dict[str, str]:
    return {word: key for key, words in table.items() for word in words.split()}


BY_INTERPRETER = _invert({name: language.interpreters for name, language in LANGUAGES.items()})
_BY_EXTENSION = _invert({name: language.extensions for name, language in LANGUAGES.items()})
_BY_NAME = {
    **_invert({name: language.file_names for name, language in LANGUAGES.items()}),
    **dict.fromkeys(("lit.cfg", "lit.local.cfg", "lit.site.cfg"), "python"),
}
_BY_STEM = {"makefile": "make", "dockerfile": "dockerfile", "containerfile": "dockerfile"}
EXPECTED_OUTPUT = "expected output"
VERBATIM = _invert(
    {
        "patch": "patch diff rej mbox eml",
        "table": "csv tsv psv tab",
        "batch file": "bat cmd",
        "binary": "pb onnx pickle npy bin",
        EXPECTED_OUTPUT: "expect expected exp golden gold snap snapshot ambr approved out output stdout "
        "stderr ref baseline",
    }
)
"""By extension, why every byte of a file is data."""
_TEMPLATE_SUFFIXES = (".in", ".cmakein")
# Code is given `.txt` so that a browser shows it. Most other extensions could as well name a tongue.
_BEFORE_TXT = {".py": "python", ".sh": "shell", ".cmake": "cmake", ".mk": "make"}

SETTLED = {
    f".{extension}": LANGUAGES[language]
    for extension, language in _BY_EXTENSION.items()
    if language not in ("shell", "text", "rst") and extension not in (*OPEN_EXTENSIONS, "ts")
}
"""In a name with one dot, the suffixes after which neither the stem nor the content has a say."""


def read_name(base: str) -> tuple[str | None, str]:
    """The language that a base name in lower case gives, and its extension unless the name settles more."""
    if base.endswith((".txt", ".in")) and _names_requirements(base):
        return "requirements", ""
    while base.endswith(_TEMPLATE_SUFFIXES) and base not in _BY_NAME:
        base = base.rpartition(".")[0]
    if base in _BY_NAME:
        return _BY_NAME[base], ""
    stem, dot, extension = base.rpartition(".")
    if not dot:
        return (None if DOCUMENT_WORDS.isdisjoint(re.split(r"[-_]", base)) else "text"), ""
    language = _BY_EXTENSION.get(extension)
    if language == "cmake" and stem.endswith((".h", ".hpp")):
        return "cpp", ""
    if extension == "txt" and (inner := _BY_STEM.get(stem) or _BEFORE_TXT.get(os.path.splitext(stem)[1])):
        return inner, ""
    return language or _BY_STEM.get(base.partition(".")[0]), extension


def _names_requirements(base: str) -> bool:
    if "requirements" not in base and "constraints" not in base:
        return False
    return bool(re.search(r"(?:^|[-_.])requirements|^constraints(?:[-_.]|$)", base))
