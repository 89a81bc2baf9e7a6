"""The markers of a merge conflict, diff3's too, in a merge or long after it.

The file holds both sides of the conflict, or what is left of them. Markers in a string, a heredoc or a
Markdown code block are no finding, and neither is the underline of a heading. Generated files, such as
lock files, are checked too; test input is not. In a file that git has as unmerged, a whole conflict counts
wherever it stands. As in git, markers shorter than the attribute `conflict-marker-size` do not count.

There is no fix: someone has to choose a side.
"""

import re
from collections.abc import Iterator

from hygiene.core.finding import Finding
from hygiene.core.lazy import lazy
from hygiene.core.role import RoleKind
from hygiene.languages.lines import line_end, line_start
from hygiene.languages.regions import Kind
from hygiene.languages.source import Source
from hygiene.rules.prose import is_prose
from hygiene.rules.rule import Example, LookAlike

EXAMPLES = (
    Example("a.py", "<<<<<<< HEAD\nx = 1\n=======\nx = 2\n>>>>>>> topic\n", "x = 2\n"),
    LookAlike("a.rst", "Install\n=======\n"),
    LookAlike("a.py", 'CONFLICT = """\n<<<<<<< ours\n=======\n>>>>>>> theirs\n"""\n'),
)

_MARKER = rb"""(?mx) (?: ^ | (?<= \A\xef\xbb\xbf ) )
    (?P<run> (?P<sign> [<|=>] ) (?P=sign){6,}+ )
    (?P<label> [ \t] [^\r\n]*+ )? (?= \r?$ )"""

_MAX_INDENT = 100

Marker = re.Match[bytes]


def check(source: Source) -> Iterator[Finding]:
    if source.role.kind is RoleKind.TEST_INPUT and not source.is_unmerged:
        return
    for marker in _Markers(source).at_fault():
        yield Finding(*marker.span("run"), f"Merge conflict marker `{marker['run'].decode()}`")


def _is_labelled(marker: Marker) -> bool:
    return bool((marker["label"] or b"").strip())


class _Markers:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._size = source.style.conflict_marker_size
        """Nested merges make longer markers."""
        self._all = [each for each in re.finditer(_MARKER, source.text) if len(each["run"]) >= self._size]

    def at_fault(self) -> Iterator[Marker]:
        in_conflicts = set()
        for conflict in self._conflicts():
            in_conflicts.update(conflict)
            if self._source.is_unmerged or not self._is_literal(conflict[0]):
                yield from self._without_underlines(conflict)
        yield from (each for each in self._all if each not in in_conflicts and self._is_left_over(each))

    def _conflicts(self) -> Iterator[list[Marker]]:
        """The markers of each whole conflict."""
        open_by_size: dict[int, list[Marker]] = {}
        for marker in self._all:
            sign, size = marker["sign"], len(marker["run"])
            if sign == b"<":
                open_by_size[size] = [marker]
            elif size in open_by_size and not (sign == b"=" and _is_labelled(marker)):
                open_by_size[size].append(marker)
                if sign == b">":
                    conflict = open_by_size.pop(size)
                    is_parted = any(each["sign"] == b"=" for each in conflict)
                    if is_parted and (size == self._size or _is_labelled(conflict[0])):
                        yield conflict

    def _without_underlines(self, conflict: list[Marker]) -> list[Marker]:
        """One row of `=` parts the sides. Any other is theirs, and most likely stands under a short title."""
        rows = [marker for marker in conflict if marker["sign"] == b"="]
        parting = next(
            (row for row in rows if len(self._line_before(row).strip()) != len(row["run"])), rows[0]
        )
        return [marker for marker in conflict if marker["sign"] != b"=" or marker is parting]

    def _is_left_over(self, marker: Marker) -> bool:
        if len(marker["run"]) != self._size:
            return False
        if marker["sign"] == b"=":
            return marker["label"] is None and self._is_code(marker)
        return _is_labelled(marker) and not self._is_drawing(marker) and not self._is_literal(marker)

    def _is_drawing(self, marker: Marker) -> bool:
        """A banner, a table, or one line of a deeply quoted mail."""
        text, sign = self._source.text, marker["sign"]
        after = line_end(text, marker.start()) + 1
        is_quoted = sign == b">" and (
            self._line_before(marker).startswith(b">") or text.startswith(b">", after)
        )
        return is_quoted or marker["label"].rstrip().endswith((b"<<", b">>", b"|"))

    def _line_before(self, marker: Marker) -> bytes:
        end = max(marker.start() - 1, 0)
        return self._source.text[line_start(self._source.text, end) : end]

    def _is_code(self, marker: Marker) -> bool:
        if is_prose(self._source) or self._source.language.name == "unknown":
            return False
        return self._kind(marker) is Kind.CODE

    def _is_literal(self, marker: Marker) -> bool:
        if self._source.language.verbatim:
            return False
        text, start = self._source.text, marker.start()
        if self._source.language.name in ("xml", "html") and marker["sign"] == b"<":
            return text.rfind(b"<![CDATA[", 0, start) > text.rfind(
                b"]]>", 0, start
            )  # elsewhere `<` is markup
        is_literal = self._kind(marker) in (Kind.DOCUMENTATION, Kind.FOREIGN_LITERAL, Kind.DATA)
        return is_literal and not self._is_in_indented_docstring(start)

    def _is_in_indented_docstring(self, offset: int) -> bool:
        """An example there would be indented too."""
        if self._source.language.name != "python":
            return False
        opening = self._masked.regions.kinds.rfind(Kind.CODE, 0, offset) + 1
        before = self._source.text[max(opening - _MAX_INDENT, 0) : opening]
        return bool(re.search(rb":\r?\n[ \t]+[rRuU]?\Z", before))

    def _kind(self, marker: Marker) -> Kind:
        if self._source.language.name == "yaml":
            return Kind.CODE  # the lines of a scalar are indented
        return self._masked.regions.at(marker.start())

    @lazy
    def _masked(self) -> Source:
        """With a plain word for each marker's line: to the shell, `<<<<<<< HEAD` opens a heredoc."""
        return self._source.with_data(re.sub(_MARKER, lambda each: b"x" * len(each[0]), self._source.text))
