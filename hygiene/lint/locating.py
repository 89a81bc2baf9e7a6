"""Turns byte offsets into lines, columns and excerpts."""

from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from hygiene.core.encoding import decode
from hygiene.core.finding import Finding
from hygiene.core.packed import packed
from hygiene.core.report import Excerpt, Located
from hygiene.languages import lines
from hygiene.languages.source import Source

_CONTEXT_BYTES = 200


class Severity(NamedTuple):
    """Which findings fail a run."""

    warn: Container[str] = ()
    strict: bool = False

    def is_warning(self, finding: Finding) -> bool:
        return finding.minor or finding.rule in self.warn

    def fails(self, finding: Finding) -> bool:
        return self.strict or not self.is_warning(finding)


def locate(
    source: Source, findings: Iterable[Finding], excerpts: bool, severity: Severity
) -> Sequence[Located]:
    return packed(_located(source, findings, excerpts, severity), Located.flatten, Located.rebuild)


def locate_with_edits(
    source: Source, findings: Iterable[Finding], excerpts: bool, severity: Severity
) -> list[Located]:
    found = list(findings)
    located = _located(source, found, excerpts, severity)
    return [each._replace(finding=finding) for each, finding in zip(located, found, strict=True)]


def _located(
    source: Source, findings: Iterable[Finding], excerpts: bool, severity: Severity
) -> Iterator[Located]:
    """`findings` are sorted, so one pass over the text places them all."""
    line, column, line_end = 0, 1, -1
    line_start = position = content_end = 0
    for finding in findings:
        start, text, codec = finding.start, source.text, source.codec or "utf-8"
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
        if excerpts and not finding.whole_file:
            left, right = max(line_start, start - _CONTEXT_BYTES), min(content_end, end + _CONTEXT_BYTES)
            before, after = decode(text[left:start], codec), decode(text[end:right], codec)
            excerpt = Excerpt(
                "…" + before[3:] if left > line_start else before,
                marked if len(marked) <= _CONTEXT_BYTES else marked[:_CONTEXT_BYTES] + "…",
                after[:-3] + "…" if right < content_end else after,
            )
        place = line, column, column + len(marked)
        weight = finding.minor, severity.is_warning(finding), severity.fails(finding)
        yield Located(*place, finding.rule, finding.message, finding.fix, excerpt, *weight)
