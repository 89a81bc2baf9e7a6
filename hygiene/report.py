"""What became of one file, ready for any output format."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from hygiene.encoding import decode
from hygiene.finding import Finding
from hygiene.languages import lines
from hygiene.source import Source

_CONTEXT_BYTES = 200


class Excerpt(NamedTuple):
    before: str
    marked: str
    after: str


class Located(NamedTuple):
    line: int
    column: int
    end_column: int
    """Just after the last character at fault on that line."""
    rule: str
    message: str
    fix: str | None
    excerpt: Excerpt | None


class Report(NamedTuple):
    path: str
    findings: Sequence[Located] = ()
    fixed: Mapping[str, int] | None = None
    kept: int = 0
    skipped: str | None = None
    error: str | None = None
    notes: Sequence[str] = ()
    change: tuple[bytes, bytes] | None = None
    """The file before and after, when a fix was proposed and not written."""


def locate(source: Source, findings: list[Finding], excerpts: bool) -> Iterator[Located]:
    """`findings` are sorted, so one pass over the text places them all."""
    text = source.text
    codec = source.codec or "utf-8"
    line, column, line_end = 0, 1, -1
    line_start = position = content_end = 0
    for finding in findings:
        start = finding.start
        if start > line_end:
            line += text.count(b"\n", max(line_end, 0), start) + (line == 0)
            line_start = position = lines.line_start(text, start)
            line_end = lines.line_end(text, start)
            content_end = line_end - text.endswith(b"\r", 0, line_end)
            column = 1
        column += len(decode(text[position:start], codec))
        position = start
        end = max(min(finding.end, content_end), start)
        marked = decode(text[start:end], codec)
        excerpt = None
        if excerpts:
            left, right = max(line_start, start - _CONTEXT_BYTES), min(content_end, end + _CONTEXT_BYTES)
            before, after = decode(text[left:start], codec), decode(text[end:right], codec)
            excerpt = Excerpt(
                "…" + before[3:] if left > line_start else before,
                marked if len(marked) <= _CONTEXT_BYTES else marked[:_CONTEXT_BYTES] + "…",
                after[:-3] + "…" if right < content_end else after,
            )
        yield Located(line, column, column + len(marked), finding.rule, finding.message, finding.fix, excerpt)
