"""Which readers give evidence on which language."""

from collections.abc import Callable, Collection, Iterable
from functools import partial
from typing import NamedTuple

from hygiene.core.role import Role, RoleKind
from hygiene.verify.readers import (
    cmake,
    cpp,
    fortran_fixed,
    grammars,
    markdown,
    markup,
    python,
    rst,
    settings,
    shell,
    text,
    yaml,
)
from hygiene.verify.readers.cpp.macros import OtherFiles
from hygiene.verify.tokens import Token

Reader = Callable[[bytes], Iterable[Token]]


class Elsewhere(NamedTuple):
    """What the rest of the repository does with a file."""

    macros: OtherFiles = OtherFiles()
    docstrings: frozenset[str] = frozenset()
    """The names whose docstrings it reads."""


ALONE = Elsewhere()


def _read_newer_python(data: bytes, read_elsewhere: Collection[str]) -> Iterable[Token]:
    from hygiene.verify.readers.python import newer  # libcst is slow to import

    return newer.read(data, read_elsewhere)


_READERS: dict[str, tuple[Reader, ...]] = {
    "cmake": (cmake.read,),
    "shell": (shell.read,),
    "yaml": (yaml.read,),
    "toml": (settings.read_toml,),
    "json": (settings.read_json, settings.read_loose_json, settings.read_json_lines),
    "ini": (settings.read_ini, text.read_unknown),
    "requirements": (text.read_requirements,),
    "text": (text.read_unknown,),
    "rst": (rst.read,),
    "markdown": (markdown.read,),
    "xml": (markup.read_xml,),
    "html": (markup.read_html,),
    "fortran-fixed": (fortran_fixed.read,),
}
_WITH_A_GRAMMAR = ("javascript", "typescript", "go", "rust", "java", "ruby", "fortran")
_GRAMMAR_BY_EXTENSION = {"ts": "typescript", "mts": "typescript", "cts": "typescript", "tsx": "tsx"}


def readers_for(name: str, language: str, role: Role, elsewhere: Elsewhere) -> tuple[Reader, ...]:
    """The readers to try in turn. There may be none."""
    extension = name.lower().removesuffix(".in").rpartition(".")[2]
    if language == "cpp":
        return (partial(cpp.read, name=name, others=elsewhere.macros),)
    if language == "python":
        readers = (python.read, _read_newer_python)
        return tuple(partial(read, read_elsewhere=elsewhere.docstrings) for read in readers)
    if language == "json" and extension in ("jsonl", "ndjson"):
        return (settings.read_json_lines,)
    if language == "text" and role.kind is RoleKind.PROSE:
        return (text.read_prose,)
    if language in _WITH_A_GRAMMAR and extension != "proto":
        return (partial(grammars.read, _GRAMMAR_BY_EXTENSION.get(extension, language)),)
    return _READERS.get(language, ())
