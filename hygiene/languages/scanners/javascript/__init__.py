"""JavaScript and TypeScript: strings, templates, regexes and JSX, read until one of them is in doubt."""

import re

from hygiene.core.errors import MAX_NESTING
from hygiene.languages.lines import has_lone_cr, text_start
from hygiene.languages.patterns import verbose
from hygiene.languages.regions import Kind, Regions
from hygiene.languages.scanners.javascript.jsx import JsxReader, Lost
from hygiene.languages.scanners.javascript.operands import Next, opens_condition, what_follows

_TOKEN = verbose(
    rb"""
    (?P<comment> // [^\r\n]*+ | /\* .*? \*/ | ^\#! [^\r\n]*+ )
    | (?P<string> " (?: [^"\\\n]++ | (?&escape) )* " | ' (?: [^'\\\n]++ | (?&escape) )* ' )
    | (?P<doubt> ["'] | /\* | <!-- | \\[ \t] )
    | << | [`/<(){}]
    """,
    re.DOTALL,
    escape=rb"\\ (?: \r\n | [^\r] )",
)
_REGEX = verbose(
    rb"/ (?: [^/\\\[\n]++ | (?&escape) | \[ (?: [^\]\\\n]++ | (?&escape) )* \] )+ /", escape=rb"\\ [^\n]"
)
_ANOTHER_SLASH = verbose(rb"/ [^/\n]*+ /")
_TEMPLATE_TEXT = verbose(rb"(?: [^`\\$]++ | \\. | \$(?!\{) )* (?: ` | (?P<field> \$\{ ) )", re.DOTALL)
_UNICODE_LINE_ENDS = ("\u2028".encode(), "\u2029".encode())


def scan(text: bytes) -> Regions:
    if has_lone_cr(text):
        return Regions(len(text), Kind.UNKNOWN)
    reader = _Reader(text)
    try:
        reader.code(text_start(text), depth=0)
    except Lost:
        reader.regions.mark_rest(reader.known_to, Kind.UNKNOWN)
    return reader.regions


class _Reader(JsxReader):
    known_to = 0

    def code(self, position: int, depth: int) -> int:
        if depth > MAX_NESTING:
            raise Lost
        text = self.text
        braces = 0
        conditions: list[bool] = []  # for each open parenthesis, whether a statement follows it
        following, last_end = Next.OPERAND, position  # comments aside
        before = b""
        while token := _TOKEN.search(text, position):
            start, mark = token.start(), token[0]
            if gap := text[position:start].rstrip():
                before, last_end = gap, position + len(gap)
                following = what_follows(gap)
            position = token.end()
            if not depth:
                self.known_to = start
            if token.lastgroup == "doubt":
                raise Lost
            if token.lastgroup == "comment":
                self._comment(token)
                continue
            if mark in b"/<" and following is Next.OPERATOR and text.find(b"\n", last_end, start) >= 0:
                following = Next.EITHER  # the statement may have ended without a semicolon
            if token.lastgroup == "string":
                self.regions.mark(start, position, Kind.FOREIGN_LITERAL)
                following = Next.OPERATOR
            elif end := self._operand(mark, start, following, depth):
                position, following = end, Next.OPERATOR
            elif mark == b")":
                following = Next.OPERAND if conditions and conditions.pop() else Next.OPERATOR
            elif mark == b"}":
                if depth and not braces:
                    return position
                braces, following = braces - 1, Next.EITHER
            else:
                if mark == b"(":
                    conditions.append(opens_condition(before))
                elif mark == b"{":
                    braces += 1
                following = Next.OPERAND
            before, last_end = b"", position
        if depth:
            raise Lost
        return len(text)

    def _comment(self, comment: re.Match[bytes]) -> None:
        if comment[0].startswith(b"//") and any(end in comment[0] for end in _UNICODE_LINE_ENDS):
            raise Lost
        self.regions.mark(*comment.span(), Kind.COMMENT)

    def _operand(self, mark: bytes, start: int, following: Next, depth: int) -> int | None:
        """The end of the template, regex or JSX element that starts here, if one does."""
        if mark == b"`":
            return self._template(start, depth)
        if following is Next.OPERATOR:
            return None
        if mark == b"/":
            return self._regex(start, following)
        return self.element(start, depth) if mark == b"<" and self.opens_element(start) else None

    def _regex(self, start: int, following: Next) -> int | None:
        if following is Next.EITHER and not _ANOTHER_SLASH.match(self.text, start):
            return None
        regex = _REGEX.match(self.text, start)
        if not regex or following is Next.EITHER:
            raise Lost
        self.regions.mark(*regex.span(), Kind.FOREIGN_LITERAL)
        return regex.end()

    def _template(self, start: int, depth: int) -> int:
        position = start + 1
        while piece := _TEMPLATE_TEXT.match(self.text, position):
            self.regions.mark(position - 1, piece.end(), Kind.FOREIGN_LITERAL)
            if not piece["field"]:
                return piece.end()
            position = self.code(piece.end(), depth + 1)
        raise Lost
