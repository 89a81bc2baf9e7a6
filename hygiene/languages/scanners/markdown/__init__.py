"""CommonMark: code blocks, HTML blocks, hard line breaks and front matter."""

import re

from hygiene.core.errors import MAX_NESTING, NestedTooDeeply
from hygiene.languages.lines import has_lone_cr, line_end, text_start
from hygiene.languages.patterns import verbose
from hygiene.languages.regions import Kind, Regions
from hygiene.languages.scanners.markdown import dialects as markdown_dialects
from hygiene.languages.scanners.markdown import inline as markdown_inline
from hygiene.languages.scanners.markdown.html import BLANK_LINE, html_closer

_FRONT_MATTER = verbose(
    rb"(?P<fence> --- | \+\+\+ ) [ \t]*+ \r?\n (?P<body> .*? \n ) (?P=fence) [ \t]*+ (?: \r?\n | \Z )",
    re.DOTALL,
)
_QUOTE = re.compile(rb" {0,3}> ?")
# Renderers disagree on these.
_DISPUTED_QUOTE = verbose(
    rb"(?&indented_like_code) | (?&tab_in_nested)",
    indented_like_code=rb"(?: [ ]{4} | [ ]*+ \t ) [ \t]*+ >",
    tab_in_nested=rb"> [ ]*+ > [ >*+.)\d-]*+ \t",
)
_ITEM = re.compile(rb" {0,3}(?:[-+*]|(\d{1,9})[.)])(?= |$)( *+)")
_FENCE = re.compile(rb" {0,3}(`{3,}+(?!.*`)|~{3,}+)")
_HEADING = re.compile(rb" {0,3}#{1,6}(?: |$)")
_UNDERLINE = re.compile(rb" {0,3}(?:=++|-++) *+$")
_THEMATIC_BREAK = re.compile(rb" {0,3}(?:-[- ]*+|\*[* ]*+|_[_ ]*+)$")
_LEAVES_TRACE = verbose(
    rb"\n (?: (?&after_trailing_blank) | (?&list_markers) (?: > | (?&outlasts_empty_line) ) )",
    after_trailing_blank=rb"(?<= [ \t\r] \n )",
    list_markers=rb"[ \t\d.)*+-]*+",
    outlasts_empty_line=rb"``` | ~~~ | < (?: [!?] | (?i: pre | script | style | textarea ) )",
)
_WHOLE_SECTIONS = re.compile(rb".*\n\n(?=\S)", re.DOTALL)
_IN_QUOTE = 0  # among the containers; a list item is its width


def scan(text: bytes) -> Regions:
    return _scan(text, only_line_ends=False)


def scan_line_ends(text: bytes) -> Regions:
    return _scan(text, only_line_ends=True)


def _scan(text: bytes, only_line_ends: bool) -> Regions:
    if has_lone_cr(text):
        return Regions(len(text), Kind.UNKNOWN)  # a line ending to a renderer, and not to this reader
    reader = _Reader(text)
    front_matter = _FRONT_MATTER.match(text, text_start(text))
    start = text_start(text)
    while start < len(text):
        if only_line_ends and not reader.closer and text.endswith(b"\n\n", 0, start):
            start = _past_quiet_sections(text, start)
        end = line_end(text, start)
        reader.line(start, text[start:end].removesuffix(b"\r"))
        start = end + 1
    reader.finish()
    markdown_dialects.mark(text, reader.regions)
    if front_matter:
        from hygiene.languages.scanners import toml, yaml

        metadata = Regions(len(text))
        scanner = yaml if front_matter["fence"] == b"---" else toml
        metadata.kinds[slice(*front_matter.span("body"))] = scanner.scan(front_matter["body"]).kinds[:-1]
        reader.regions.include(metadata)
    return reader.regions


def _past_quiet_sections(text: bytes, start: int) -> int:
    """An unindented line after an empty one starts afresh, so sections that leave no trace can be skipped."""
    if text[start : start + 1].isspace():
        return start
    trace = _LEAVES_TRACE.search(text, start - 1)
    sections = _WHOLE_SECTIONS.match(text, start, trace.start() + 2 if trace else len(text))
    return sections.end() if sections else start


class _Reader:
    def __init__(self, text: bytes) -> None:
        self.text = text
        self.regions = Regions(len(text))
        self.containers: list[int] = []
        self.item_is_empty = False
        self.disputed_from: int | None = None
        self.paragraph: tuple[int, int] | None = None
        self.code_end: int | None = None  # of the indented code so far
        self.block_start = 0  # of the fenced code or HTML that `closer` ends
        self.closer: bytes | None = None

    def line(self, start: int, raw: bytes) -> None:
        end = start + len(raw)
        is_prose = raw[:1].isalpha() or raw[:1] >= b"\x80" or raw.startswith(b"|")
        # Most lines are of these two kinds.
        if not self.containers and b"\t" not in raw:
            if is_prose and not self.closer:
                self.paragraph, self.code_end = (self.paragraph[0] if self.paragraph else start, end), None
                return
            if self.closer and not re.search(self.closer, raw):
                return
        if b"\t" in (content := raw.rstrip(b" \t")):
            self.regions.mark(start, start + len(content), Kind.UNKNOWN)  # tab stops shape the blocks
        if self.disputed_from is None and b">" in raw and _DISPUTED_QUOTE.match(raw):
            in_quote = _IN_QUOTE in self.containers[:1] or raw.startswith(b">")
            self.disputed_from = (self.paragraph or (start,))[0] if in_quote else None
        line, matched = self._continue_containers(raw.expandtabs(4))
        all_matched = matched == len(self.containers)
        if self.closer:
            if all_matched:
                self._block_line(line, start, raw)
                return
            self._close_block(start)
        if not line.strip(b" "):
            self._end_paragraph()
            del self.containers[matched:]
            self.code_end = self.code_end if all_matched else None
            return
        line, opened = self._open_containers(line, interrupts=bool(self.paragraph) and all_matched)
        if self.paragraph and not opened and not self._ends_paragraph(line, all_matched):
            self.paragraph = (self.paragraph[0], end)
            if not all_matched and b"    " in raw[: len(raw) - len(raw.lstrip(b" \t>"))].expandtabs(4):
                self.regions.mark(start, end)  # some renderers take this for code
            return
        underlined = self.paragraph and all_matched and not opened and _UNDERLINE.match(line)
        self._end_paragraph()
        self.containers[matched:] = opened
        if len(self.containers) > MAX_NESTING:
            raise NestedTooDeeply("Markdown lists and quotes are")
        code_so_far, self.code_end = self.code_end if all_matched and not opened else None, None
        self.item_is_empty = not line.strip(b" ") and bool(opened) and opened[-1] != _IN_QUOTE
        if line.strip(b" ") and not underlined:
            self._leaf(line, start, raw, code_so_far)

    def finish(self) -> None:
        self._end_paragraph()
        if self.closer:
            # An added newline would be part of any block that an empty line does not end.
            self._close_block(len(self.text) if self.closer == BLANK_LINE else len(self.text) + 1)
        if self.disputed_from is not None:
            self.regions.raise_to(Kind.UNKNOWN, self.disputed_from)

    def _continue_containers(self, line: bytes) -> tuple[bytes, int]:
        for index, width in enumerate(self.containers):
            if width == _IN_QUOTE:
                quote = _QUOTE.match(line)
                if not quote:
                    return line, index
                line = line[quote.end() :]
            elif line[:width].strip(b" "):
                return line, index
            elif self.item_is_empty and index == len(self.containers) - 1 and not line.strip(b" "):
                self.item_is_empty = False
                return line, index
            else:
                line = line[width:]
        return line, len(self.containers)

    def _open_containers(self, line: bytes, interrupts: bool) -> tuple[bytes, list[int]]:
        opened: list[int] = []
        while len(opened) <= MAX_NESTING:
            if quote := _QUOTE.match(line):
                opened.append(_IN_QUOTE)
                line = line[quote.end() :]
                continue
            item = _ITEM.match(line)
            if not item or _is_thematic_break(line):
                break
            empty = item.end() == len(line)
            if interrupts and not opened and (empty or int(item[1] or 1) != 1):
                break
            opened.append(item.start(2) + 1 if empty or len(item[2]) > 4 else item.end())
            line = line[opened[-1] :]
        return line, opened

    def _ends_paragraph(self, line: bytes, all_matched: bool) -> bool:
        underline = all_matched and _UNDERLINE.match(line)
        return bool(
            underline or _FENCE.match(line) or _HEADING.match(line) or _is_thematic_break(line)
        ) or bool(html_closer(line, in_paragraph=True))

    def _leaf(self, line: bytes, start: int, raw: bytes, code_so_far: int | None) -> None:
        end = start + len(raw)
        if line.startswith(b"    "):
            self.regions.mark(start if code_so_far is None else code_so_far, end)
            self.code_end = end
        elif fence := _FENCE.match(line):
            self.block_start = end
            self.closer = rb"^ {0,3}%b{%d,}+ *+$" % (fence[1][:1], len(fence[1]))
        elif closer := html_closer(line, in_paragraph=False):
            self.block_start, self.closer = start, closer
            self._block_line(line, start, raw)
        elif not _HEADING.match(line) and not _is_thematic_break(line):
            self.paragraph = (start, end)

    def _block_line(self, line: bytes, start: int, raw: bytes) -> None:
        if self.closer and re.search(self.closer, line):
            is_html = b">" in self.closer  # its last line is output whole, and a fence is not
            length = 0 if self.closer == BLANK_LINE else len(raw if is_html else raw.rstrip(b" \t"))
            self._close_block(start + length)

    def _close_block(self, end: int) -> None:
        self.regions.mark(self.block_start, end, Kind.COMMENT if self.closer == b"-->" else Kind.DATA)
        self.closer = None

    def _end_paragraph(self) -> None:
        if self.paragraph:
            markdown_inline.mark_paragraph(self.text, *self.paragraph, self.regions)
            self.paragraph = None


def _is_thematic_break(line: bytes) -> bool:
    return bool(_THEMATIC_BREAK.match(line)) and len(line) - line.count(b" ") >= 3
