"""The macros of a repository's headers that make a string of an argument."""

import re
from contextlib import suppress
from functools import cache

from hygiene.core.encoding import decode
from hygiene.core.errors import HygieneError, Rejected
from hygiene.files.git.index import Index
from hygiene.files.paths import folder_of, is_behind_link, locate
from hygiene.files.reading import Skip, read_file
from hygiene.verify.readers.cpp.lexer import Piece, pieces
from hygiene.verify.readers.cpp.macros import Arguments, Macros

_HEADERS = (".h", ".hh", ".hpp", ".hxx", ".h++", ".cuh", ".inc", ".inl", ".ipp", ".def", ".h.in")
# These quote the source in the message of a failure, as a traceback does. Nearly every file calls one.
_CHECK = re.compile(r"(?:^|_)(?:D?CHECK|ASSERT|EXPECT|REQUIRE|ENFORCE|VERIFY)(?:_|$)")
_WITH_PARAMETERS = re.compile(rb"#[ \t]*+define[ \t]++\w++\((?:\\\r?\n|[^\n])*+")


@cache
def stringified_arguments(root: str) -> frozenset[Arguments]:
    """As the working tree defines them. Which file includes which header is not worked out."""
    definitions: set[bytes] = set()
    for name in Index(root).names():
        location = locate(root, name)
        if name.lower().endswith(_HEADERS) and not is_behind_link(folder_of(location), root):
            with suppress(Skip, OSError, HygieneError):
                definitions.update(_WITH_PARAMETERS.findall(read_file(location)[0]))
    code: list[Piece] = []
    for definition in sorted(definitions):
        with suppress(Rejected):  # it may be an example in a comment
            code += [
                piece for piece in pieces(decode(definition).replace("\r", "")) if piece.kind != "comment"
            ]
    return frozenset(each for each in Macros(code).stringified_arguments() if not _CHECK.search(each.macro))
