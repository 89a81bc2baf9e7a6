"""The macros of a repository's headers that make a string of an argument."""

import re
from contextlib import suppress
from functools import lru_cache

from hygiene.core.encoding import decode
from hygiene.core.errors import Rejected
from hygiene.verify.readers.cpp.lexer import Piece, pieces
from hygiene.verify.readers.cpp.macros import Arguments, Macros
from hygiene.verify.repository import Repository

_HEADERS = (".h", ".hh", ".hpp", ".hxx", ".h++", ".cuh", ".inc", ".inl", ".ipp", ".def", ".h.in")
# These quote the source in the message of a failure, as a traceback does. Nearly every file calls one.
_CHECK = re.compile(r"(?:^|_)(?:D?CHECK|ASSERT|EXPECT|REQUIRE|ENFORCE|VERIFY)(?:_|$)")
_WITH_PARAMETERS = re.compile(rb"#[ \t]*+define[ \t]++\w++\((?:\\\r?\n|[^\n])*+")


@lru_cache(1)
def stringified_arguments(repository: Repository) -> frozenset[Arguments]:
    """Which file includes which header is not worked out."""
    definitions: set[bytes] = set()
    for _, data in repository.files_with("#[ \t]*define", lambda name: name.lower().endswith(_HEADERS)):
        definitions.update(_WITH_PARAMETERS.findall(data))
    code: list[Piece] = []
    for definition in sorted(definitions):
        with suppress(Rejected):  # it may be an example in a comment
            code += [
                piece for piece in pieces(decode(definition).replace("\r", "")) if piece.kind != "comment"
            ]
    return frozenset(each for each in Macros(code).stringified_arguments() if not _CHECK.search(each.macro))
