"""Where tabs and line endings can change. The rules that edit them share these judgements."""

from collections.abc import Sequence

from hygiene.core.finding import Edit
from hygiene.languages.language import CarriageReturn
from hygiene.languages.regions import Kind
from hygiene.languages.source import Source

_RST_TAB_WIDTH = 8


def tab_width(source: Source) -> int:
    """The distance between tab stops that keeps the file's meaning."""
    return _RST_TAB_WIDTH if source.language.name == "rst" else source.style.tab_width


def kind_for_tabs(source: Source, kind: Kind) -> Kind:
    """What blanks in a region of this kind are to an edit that swaps tabs and spaces.

    Up to `COMMENT` the edit is safe. From `DATA` on, there is nothing to report.
    """
    if kind is Kind.DOCUMENTATION:
        return Kind.DATA
    # gofmt writes tabs, and `go test` compares those in an example's `// Output:` comment.
    if source.language.name == "go" or tab_width(source) != source.style.tab_width:
        return max(kind, Kind.UNKNOWN)
    return kind


def can_change_line_endings(source: Source, edits: Sequence[Edit]) -> bool:
    """Whether these edits are safe. They are in order, and each puts one line ending for another."""
    reading = source.language.carriage_return
    if reading is CarriageReturn.KEPT or b"\r\r\n" in source.data:
        return False
    if source.text.endswith(b"\n") and source.is_continued(len(source.text) - 1):
        return False  # CPython takes a continuation into the end of the file with CRLF, and not with LF
    start, _, ending = edits[0]
    if ending == b"\r\n" and source.data.startswith(b"#!") and source.line_number(start) == 1:
        return False
    if reading is CarriageReturn.KEPT_IN_LITERALS:
        return all(source.regions.at(edit.end - 1) <= Kind.COMMENT for edit in edits)
    return source.codec is not None
