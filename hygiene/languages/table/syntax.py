"""How a simple language is described: by the patterns of its comments and literals."""

from typing import TYPE_CHECKING

from hygiene.core.lazy import lazy
from hygiene.languages.regions import Kind, Regions

if TYPE_CHECKING:
    from hygiene.languages.scanners.cautious import Reader


class Syntax:
    """Verbose regexes, compiled on first need. `.` matches a newline too, and `^` and `$` match at each line.

    At each offset these are tried in order:

    literal           a literal whose end is certain
    comment
    code              what looks like the start of either, and is none
    doubt             whatever else could start one. Nothing after it is known

    These are for the few languages that need them:

    unreadable        like `doubt`, but it counts inside literals and comments too
    markdown_comment  the marker of line comments that hold Markdown
    literal_kind      DATA if the patterns miss no literal; blanks in one are then no finding

    Any other keyword names a part, which the patterns use as `(?&name)`. `cautious.py` has the common ones.
    """

    def __init__(
        self,
        *,
        literal: bytes,
        comment: bytes,
        doubt: bytes,
        code: bytes = rb"(?!)",
        unreadable: bytes | None = None,
        markdown_comment: bytes | None = None,
        literal_kind: Kind = Kind.FOREIGN_LITERAL,
        **parts: bytes,
    ) -> None:
        self.parts = {"literal": literal, "comment": comment, "code": code, "doubt": doubt, **parts}
        self.unreadable = unreadable
        self.markdown_comment = markdown_comment
        self.literal_kind = literal_kind

    def scan(self, text: bytes) -> Regions:
        return self._reader.scan(text)

    @lazy
    def _reader(self) -> "Reader":
        from hygiene.languages.scanners.cautious import Reader

        return Reader(self.parts, self.unreadable, self.markdown_comment, self.literal_kind)
