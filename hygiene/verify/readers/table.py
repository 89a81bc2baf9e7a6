"""Which readers give evidence on which language."""

from collections.abc import Callable, Collection, Iterable
from functools import partial

from hygiene.core.role import Role, RoleKind
from hygiene.verify.readers import (
    cmake,
    cpp,
    fortran_fixed,
    grammars,
    html,
    markdown,
    python,
    rst,
    settings,
    shell,
    text,
    xml,
    yaml,
)
from hygiene.verify.readers.cpp.macros import Arguments
from hygiene.verify.tokens import Token

Reader = Callable[[bytes], Iterable[Token]]


def _read_newer_python(data: bytes) -> Iterable[Token]:
    from hygiene.verify.readers.python import newer as python_newer  # libcst is slow to import

    return python_newer.read(data)


_READERS: dict[str, tuple[Reader, ...]] = {
    "python": (python.read, _read_newer_python),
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
    "xml": (xml.read,),
    "html": (html.read,),
    "fortran-fixed": (fortran_fixed.read,),
}
_WITH_A_GRAMMAR = ("javascript", "typescript", "go", "rust", "java", "ruby", "fortran")
_GRAMMAR_BY_EXTENSION = {"ts": "typescript", "mts": "typescript", "cts": "typescript", "tsx": "tsx"}


def readers_for(
    name: str, language: str, role: Role, in_headers: Collection[Arguments]
) -> tuple[Reader, ...]:
    """The readers to try in turn. There may be none."""
    extension = name.lower().removesuffix(".in").rpartition(".")[2]
    if language == "cpp":
        return (partial(cpp.read, in_headers=in_headers),)
    if language == "json" and extension in ("jsonl", "ndjson"):
        return (settings.read_json_lines,)
    if language == "text" and role.kind is RoleKind.PROSE:
        return (text.read_prose,)
    if language in _WITH_A_GRAMMAR and extension != "proto":
        return (partial(grammars.read, _GRAMMAR_BY_EXTENSION.get(extension, language)),)
    return _READERS.get(language, ())
