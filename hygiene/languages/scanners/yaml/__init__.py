"""YAML: block scalars whole, and other scalars less the blanks that folding removes."""

import re

from hygiene.languages.lines import ends_in_escape, has_lone_cr, line_end, match_end, text_start
from hygiene.languages.patterns import verbose
from hygiene.languages.regions import Kind, Regions
from hygiene.languages.scanners.yaml.blocks import DOCUMENT_MARKER, TEMPLATE_TAG, block_scalar_ends

_GAP = re.compile(rb"[ \t\r]*+")
_INDENT = re.compile(rb" *+")
_INDICATOR = re.compile(rb"[-?:](?!\S)")
_PROPERTY = re.compile(rb"[&!]\S*+")
_FLOW_PROPERTY = verbose(rb"!< [^\s>]*+ > | [&!] [^\s,\[\]{}]*+")
_BLOCK_HEADER = re.compile(rb"[|>][-+1-9]{0,2}")
_QUOTED = verbose(
    rb"""
    " [^"\\]*+ (?: \\. [^"\\]*+ )* "
    | ' [^']*+ (?: '' [^']*+ )* '
    """,
    re.DOTALL,
)
# A plain scalar runs up to a colon before a blank, or a comment after one.
_PLAIN = verbose(
    rb"(?: [^\s:]++ | (?&inner_colon) | [ \t]++ (?= [^\s\#:] | (?&inner_colon) ) )*",
    inner_colon=rb": (?= \S )",
)
_FLOW_PLAIN = verbose(
    rb"(?: [^\s:,\[\]{}]++ | (?&inner_colon) | \s++ (?= [^\s\#:,\[\]{}] | (?&inner_colon) ) )*",
    inner_colon=rb": (?= [^\s,\[\]{}] )",
)


def scan(text: bytes) -> Regions:
    if has_lone_cr(text) or re.search("[\x85\u2028\u2029]", text.decode(errors="replace")):
        return Regions(len(text), Kind.UNKNOWN)  # line breaks to a YAML reader, and not to this one
    return _Reader(text).read()


class _Reader:
    def __init__(self, text: bytes) -> None:
        self.text = text
        self.regions = Regions(len(text))
        self.parents = [-1]  # the columns of the open mappings and sequences
        self.in_plain_scalar = False

    def read(self) -> Regions:
        position = text_start(self.text)
        while position < len(self.text):
            position = self._line(position)
        return self.regions

    def _line(self, line: int) -> int:
        text = self.text
        indent = match_end(_INDENT, text, line) - line
        position = match_end(_GAP, text, line)
        if text[position : position + 1] in b"\n":
            return position + 1
        if position > line + indent:
            self.regions.mark(line, position, Kind.UNKNOWN)  # spaces here would be indentation
        if marker := DOCUMENT_MARKER.match(text, line):
            self.parents, position = [-1], marker.end()
        elif text.startswith(b"#", position):
            pass
        elif self.in_plain_scalar and indent > self.parents[-1]:
            position = self._fold(position, match_end(_PLAIN, text, position))
            if match_end(_GAP, text, position) == line_end(text, position):
                return line_end(text, position) + 1
        else:
            while self.parents[-1] > indent:
                self.parents.pop()
        self.in_plain_scalar = False
        return self._nodes(line, position)

    def _nodes(self, line: int, position: int) -> int:
        text = self.text
        key = None
        while text[(position := match_end(_GAP, text, position)) : position + 1] not in b"\n":
            self.in_plain_scalar = False
            if text.startswith(b"#", position):
                return self._comment(position) + 1
            if _INDICATOR.match(text, position):
                column = (position if key is None else key) - line
                if column > self.parents[-1]:
                    self.parents.append(column)
                if key is None and text.startswith(b"\t", position + 1):
                    self.regions.mark(position + 1, match_end(_GAP, text, position + 1), Kind.UNKNOWN)
                key, position = None, position + 1
            elif header := _BLOCK_HEADER.match(text, position):
                return self._block_scalar(header)
            else:
                key = position if key is None else key
                position = self._node(position)
        return position + 1

    def _node(self, start: int) -> int:
        text = self.text
        if text[start] in b"&!":
            return match_end(_PROPERTY, text, start)
        if text[start] in b"{<" and (tag := TEMPLATE_TAG.match(text, start)):
            self.regions.mark(*tag.span(), Kind.UNKNOWN)  # its brackets, quotes and `#` are not YAML's
            return tag.end()
        if text[start] in b"[{":
            return self._flow(start)
        if text[start] in b"\"'":
            return self._quoted(start)
        self.in_plain_scalar = True
        return self._fold(start, max(match_end(_PLAIN, text, start), start + 1))

    def _comment(self, start: int) -> int:
        end = line_end(self.text, start)
        self.regions.mark(start, end, Kind.COMMENT)
        return end

    def _quoted(self, start: int) -> int:
        quoted = _QUOTED.match(self.text, start)
        if not quoted:
            self.regions.mark_rest(start)
            return len(self.text)
        return self._fold(start, quoted.end())

    def _fold(self, start: int, end: int) -> int:
        escapes = self.text.startswith(b'"', start)
        for line in self.text[start:end].split(b"\n"):
            content = line.rstrip(b" \t\r")
            escaped_blank = 1 if escapes and ends_in_escape(content) else 0
            self.regions.mark(start, start + len(content) + escaped_blank)
            start += len(line) + 1
        return end

    def _flow(self, start: int) -> int:
        text, position, depth = self.text, start, 0
        while position < len(text):
            character = text[position]
            if character in b",:? \t\r\n":
                position += 1
            elif character in b"[{":
                depth, position = depth + 1, position + 1
            elif character in b"]}":
                depth, position = depth - 1, position + 1
                if not depth:
                    return position
            elif character in b"#":
                position = self._comment(position)
            elif character in b"\"'":
                position = self._quoted(position)
            elif character in b"&!":
                position = match_end(_FLOW_PROPERTY, text, position)
            else:
                position = self._fold(position, max(match_end(_FLOW_PLAIN, text, position), position + 1))
        self.regions.raise_to(Kind.UNKNOWN, start)  # never closed, so it may have been no bracket
        return position

    def _block_scalar(self, header: re.Match[bytes]) -> int:
        start = line_end(self.text, header.end())
        if (comment := self.text.find(b"#", header.end(), start)) >= 0:
            self._comment(comment)
        value_end, next_line = block_scalar_ends(self.text, start, header[0], self.parents[-1])
        self.regions.mark(start, value_end)
        return next_line
