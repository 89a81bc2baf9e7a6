"""Which language a file is in, by its name and, where that leaves it open, by its first bytes."""

import re

from hygiene.core.encoding import BOM, WIDE_BOMS, is_utf8
from hygiene.languages.language import Language
from hygiene.languages.names import BY_INTERPRETER, OPEN_EXTENSIONS, SETTLED, VERBATIM, read_name
from hygiene.languages.sniffing import language_of_mode_line, sniff
from hygiene.languages.table import LANGUAGES
from hygiene.languages.table.text_formats import verbatim

_HEAD_SIZE = 512
# All but the control characters that text has no use for.
_TEXT_BYTES = b"\t\n\v\f\r\x1b" + bytes(range(0x20, 0x7F)) + bytes(range(0x80, 0x100))
_PATCH_STARTS = (b"--- ", b"*** ", b"diff ", b"Index: ", b"From ", b"commit ")
_HUNK = rb"\n(?: ?@@ -[\d,]+ \+[\d,]+ @@|\*\*\* [\d,]+ \*{4})"  # unified, or with copied context
_QUOTED_PATCH = rb"(?m)^--- .*\n\+\+\+ .*\n@@ -\d"
_XML_STARTS = (b"<?xml", b"<!DOCTYPE", b"<TS>", b"<TS ")


def why_not_text(data: bytes) -> str | None:
    if data.startswith(WIDE_BOMS):
        return "UTF-16 or UTF-32"
    if data.startswith(b"%PDF-"):
        return "PDF"
    if data.startswith(b"version https://git-lfs.github.com/spec/"):
        return "LFS pointer"
    return "binary" if 0 in data or _is_binary_without_nul(data) else None


def _is_binary_without_nul(data: bytes) -> bool:
    """Source may hold a few control characters in its strings, but it does not open with one."""
    head = data[:_HEAD_SIZE]
    controls = len(head.translate(None, _TEXT_BYTES))
    if controls < 2:
        return False
    return 4 * controls > len(head) or bool(head[:4].translate(None, _TEXT_BYTES)) or not is_utf8(data)


def detect(name: str, data: bytes) -> Language:
    """`name` is the path from the repository's root, with forward slashes."""
    language = SETTLED.get(name[name.find(".", name.rfind("/") + 1) :]) or _examine(name, data)
    return verbatim("patch") if _is_patch(name, data, language.name) else language


def _is_patch(name: str, data: bytes, language: str) -> bool:
    # The BSDs name a patch after the file that it changes, as in `patch-src_main.c`.
    if (data.startswith(_PATCH_STARTS) or "patch-" in name or "patches/" in name) and re.search(_HUNK, data):
        return True
    may_quote_one = language in ("text", "rst", "unknown") and b"\n@@ -" in data
    return may_quote_one and bool(re.search(_QUOTED_PATCH, data))


def _examine(name: str, data: bytes) -> Language:
    folder, _, base = name.lower().rpartition("/")
    named, extension = read_name(base)
    if extension in VERBATIM:
        return verbatim(VERBATIM[extension])
    if extension == "txt" and folder.rpartition("/")[2] == "requirements":
        named, extension = "requirements", ""
    return LANGUAGES[_language_name(named, extension, data)]


def _language_name(named: str | None, extension: str, data: bytes) -> str:
    is_open = extension == "txt" or extension in OPEN_EXTENSIONS
    # A `.sh` file that runs under another interpreter is in that one's language.
    if (is_open or named in (None, "shell", "text")) and data.startswith((b"#!", BOM + b"#!")):
        interpreter = _interpreter(data)
        return BY_INTERPRETER.get(interpreter, "shell" if "@" in interpreter and named else "unknown")
    if is_open and named != "make":
        return sniff(extension, data)
    if extension == "ts" and data[:_HEAD_SIZE].removeprefix(BOM).lstrip().startswith(_XML_STARTS):
        return "xml"  # Qt's translations
    if not named and not extension:
        return language_of_mode_line(data)
    return named or "unknown"


def _interpreter(data: bytes) -> str:
    words = data[:256].removeprefix(BOM)[2:].partition(b"\n")[0].decode("latin-1").split()
    for word in words:
        program = word.rpartition("/")[2]
        if program not in ("env", "busybox") and not word.startswith("-") and "=" not in word:
            return program.rstrip("0123456789.")
    return ""
