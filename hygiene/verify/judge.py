"""The verdict on two versions of one file."""

import re
from collections.abc import Callable
from functools import partial

from hygiene.core.encoding import BOM, decode, other_readings
from hygiene.core.errors import Rejected
from hygiene.core.role import SOURCE, Role, RoleKind
from hygiene.languages.detect import why_not_text
from hygiene.languages.language import Language
from hygiene.verify.compare import SAME, Outcome, compare
from hygiene.verify.embedded import with_embedded
from hygiene.verify.readers.table import ALONE, Elsewhere, Reader, readers_for
from hygiene.verify.readers.text import as_text
from hygiene.verify.repository.scripts import reads_itself
from hygiene.verify.tokens import Misread, Token, Version

_SCRIPTS = ("python", "ruby", "javascript", "typescript", "cmake")
_SHEBANG_WITH_CR = re.compile(rb"#!.*\r\n")


def judge(
    name: str,
    language: Language,
    old: bytes,
    new: bytes,
    role: Role = SOURCE,
    elsewhere: Elsewhere = ALONE,
) -> Outcome:
    if old == new:
        return SAME
    if kind := why_not_text(old) or why_not_text(new):
        return Outcome("changed", f"the bytes differ ({kind})")
    if language.verbatim:
        return _first_other_line(old, new, f"every byte is data ({language.verbatim})")
    if role.kind is RoleKind.TEST_INPUT or role.may_be_data:
        return _first_other_line(old, new, f"the bytes differ, and it is {role.kind.value} ({role.sign})")
    readers = readers_for(name, language.name, role, elsewhere)
    if not readers:
        return Outcome("unproven", f"no parser for {_format_of(name, language)}")
    start = old.replace(b"\r\n", b"\n", 1) if _mends_shebang(old, new) else old
    outcome = _by_first_that_reads(readers, partial(_version, name, language.name), start, new)
    doubt = _doubt(language, old, new, role) if outcome.passes else None
    return Outcome("unproven", doubt) if doubt else outcome


def _mends_shebang(old: bytes, new: bytes) -> bool:
    """A CR that joins a `#!` line breaks the script, but one that leaves it only lets the script start."""
    return bool(_SHEBANG_WITH_CR.match(old) and not _SHEBANG_WITH_CR.match(new))


def _format_of(name: str, language: Language) -> str:
    _, dot, extension = name.rpartition("/")[2].rpartition(".")
    if language.name not in ("unknown", "java"):  # `.proto` is scanned as Java
        return language.name
    return f".{extension} files" if dot else "this format"


def _doubt(language: Language, old: bytes, new: bytes, role: Role) -> str | None:
    """What a reader's word does not cover."""
    if role.kind is RoleKind.GENERATED or role.is_under_checksum:
        return f"the file is {role.kind.value}, so a tool may check its bytes: {role.sign}"
    if old.startswith(BOM) != new.startswith(BOM) and not _ignores_a_bom(language, new):
        return "a byte-order mark came or went, and a reader may reject one or tell the encoding by it"
    may_mind = language.name == "shell" or (
        language.name in _SCRIPTS and not differs_only_at_line_ends(old, new)
    )
    if may_mind and reads_itself(decode(new), language.name == "shell"):
        return "the script reads its own text"
    if _mends_shebang(old, new):
        return "the `#!` line lost a CR, which the kernel took for part of the command"
    if language.name != "python" and (other_readings(old) or other_readings(new)):
        return "its encoding is unknown, and matters"
    return None


def _ignores_a_bom(language: Language, data: bytes) -> bool:
    """Without one, MSVC reads the local code page."""
    return language.name in ("python", "cmake") or (
        language.name == "cpp" and data.removeprefix(BOM).isascii()
    )


def _by_first_that_reads(
    readers: tuple[Reader, ...], version: Callable[[Reader, bytes], Version], old: bytes, new: bytes
) -> Outcome:
    """Each later reader takes more: a newer syntax, or a looser one."""
    read, *others = readers
    try:
        before = version(read, old)
    except Rejected as reason:
        if others:
            return _by_first_that_reads(tuple(others), version, old, new)
        is_ours = isinstance(reason, Misread)
        return Outcome("unproven", str(reason) if is_ours else f"the old version does not parse: {reason}")
    try:
        return compare(before, version(read, new))
    except Misread as reason:
        return Outcome("unproven", str(reason))
    except Rejected as reason:
        if not others:
            return _first_other_line(old, new, f"it no longer parses: {reason}")
        outcome = _by_first_that_reads(tuple(others), version, old, new)
        if outcome.passes:
            return Outcome("unproven", f"the new version needs a newer or looser parser: {reason}")
        return outcome


def _version(name: str, language: str, read: Reader, data: bytes) -> Version:
    return Version(data, with_embedded(name, language, as_text(data), list(read(data))))


def differs_only_at_line_ends(old: bytes, new: bytes) -> bool:
    before, after = ([line.rstrip() for line in data.rstrip().split(b"\n")] for data in (old, new))
    return before == after


def _first_other_line(old: bytes, new: bytes, reason: str) -> Outcome:
    def by_line(data: bytes) -> Version:
        return Version(
            data, (Token(decode(line), number) for number, line in enumerate(data.splitlines(True), 1))
        )

    return compare(by_line(old), by_line(new))._replace(reason=reason)
