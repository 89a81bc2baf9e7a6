"""Python 2 and 3: strings, f-strings, t-strings and comments."""

import re
from collections.abc import Iterator
from functools import cache

from hygiene.core.errors import MAX_NESTING, NestedTooDeeply
from hygiene.languages.lines import match_end
from hygiene.languages.patterns import verbose
from hygiene.languages.regions import Kind, Regions
from hygiene.languages.scanners.python.docstrings import DocstringFinder, may_lose_blanks

# Each body stops at its closing quote, or where the string turns out to be unterminated.
_TOKEN = re.compile(
    rb"""
    \# [^\r\n]*+
    | \"\"\" [^"\\]*+ (?: (?: \\. | "(?!"") ) [^"\\]*+ )* ( \"\"\" )?
    | \'\'\' [^'\\]*+ (?: (?: \\. | '(?!'') ) [^'\\]*+ )* ( \'\'\' )?
    | " [^"\\\r\n]*+ (?: \\ (?: \r\n | . ) [^"\\\r\n]*+ )* ( " )?
    | ' [^'\\\r\n]*+ (?: \\ (?: \r\n | . ) [^'\\\r\n]*+ )* ( ' )?
    | \\ [ \t]
    """,
    re.VERBOSE | re.DOTALL,
)
# Code, comments without a backslash, and one-line strings whose braces cannot hide a longer field.
_WITHIN_LINES = verbose(
    rb"""
    (?&code)
    (?: (?: "(?!"") [^"\\\r\n{]*+ (?: (?&escape_or_field) [^"\\\r\n{]*+ ){0,99} "
          | '(?!'') [^'\\\r\n{]*+ (?: (?&escape_or_field) [^'\\\r\n{]*+ ){0,99} '
          | \# [^\r\n\\]*+ (?!\\)
        ) (?&code)
    ){0,500}
    """,
    code=rb"""[^"'\#\\]*+""",
    escape_or_field=rb"\\ [^\r\n{] | \{\{ | \{ [\w.]*+ (?&call_or_index)? [\w.:!]*+ \}",
    call_or_index=rb"\( [\w.]*+ \) | \[ [\w.]*+ \]",
)
_PREFIX = re.compile(rb"(?<![\w\x80-\xff]) (?: [bftu]r? | r[bft]? ) \Z", re.VERBOSE | re.IGNORECASE)
_PREFIX_ENDS = frozenset(b"bfrtuBFRTU")
_FIELD_STOP = re.compile(rb"""[][(){}:"'#]|!(?!=)|[=!<>]=|=""")
_COMMENT = re.compile(rb"[^\r\n]*")
_HASH, _BACKSLASH = b"#\\"


class Unterminated(Exception):
    pass


def scan(text: bytes) -> Regions:
    regions = Regions(len(text))
    docstrings = DocstringFinder(text, regions)
    for start, end in _mark(text, regions, None):
        docstrings.consider(start, end)
    docstrings.keep_those_that_are_read()
    return regions


def scan_line_ends(text: bytes) -> Regions:
    """Three times as fast, as it passes over the strings and comments that no line end can be part of."""
    regions = Regions(len(text))
    if any(may_lose_blanks(text, *span) for span in _mark(text, regions, _WITHIN_LINES)):
        return scan(text)  # to tell whether it is documentation, the brackets before it must be known
    return regions


def _mark(text: bytes, regions: Regions, passed_over: re.Pattern[bytes] | None) -> Iterator[tuple[int, int]]:
    """Yields each string that might be documentation, once it has been marked."""
    strings = Strings(text, regions)
    position = 0
    while token := _TOKEN.search(text, match_end(passed_over, text, position) if passed_over else position):
        start, position = token.span()
        first = text[start]
        if first == _HASH:
            regions.mark(start, position, Kind.COMMENT)
        elif first == _BACKSLASH:
            regions.mark(start + 1, position, Kind.FALSE_CONTINUATION)
        elif token.lastindex and text[start - 1] not in _PREFIX_ENDS:
            regions.mark(start, position)
            if token.lastindex <= 2:
                yield start, position
        else:
            try:
                position = strings.read(start)
            except Unterminated:
                regions.mark_rest(start)
                return
            prefix = prefix_before(text, start)
            if prefix in (b"", b"r", b"u", b"ur"):
                yield start - len(prefix), position


def prefix_before(text: bytes, quote: int) -> bytes:
    match = _PREFIX.search(text, max(quote - 2, 0), quote)
    return match[0].lower() if match else b""


def quote_at(text: bytes, offset: int) -> bytes:
    quote = text[offset : offset + 1]
    return quote * 3 if text.startswith(quote * 3, offset) else quote


@cache
def _text_stop(quote: bytes, raw: bool) -> re.Pattern[bytes]:
    named_character = b"" if raw else rb"\\N\{[\w -]*\}|"
    line_break = rb"|[\r\n]" if len(quote) == 1 else b""
    return re.compile(named_character + rb"\\\r\n|\\[^{}]|[{}]|" + quote + line_break)


class Strings:
    """Reads one literal at a time, by the grammar of Python 3.12, and marks its data."""

    def __init__(self, text: bytes, regions: Regions) -> None:
        self._text = text
        self._regions = regions

    def read(self, start: int, depth: int = 0) -> int:
        """From the opening quote to just after the closing one."""
        prefix = prefix_before(self._text, start)
        self._regions.mark(start - len(prefix), start)
        if b"f" not in prefix and b"t" not in prefix:
            token = _TOKEN.match(self._text, start)
            if not token or not token.lastindex:
                raise Unterminated
            self._regions.mark(start, token.end())
            return token.end()
        quote = quote_at(self._text, start)
        end = self._formatted_text(start, quote, _text_stop(quote, b"r" in prefix), depth)
        if b"t" in prefix:
            self._regions.mark(start, end)
        return end

    def _formatted_text(self, start: int, quote: bytes, stops: re.Pattern[bytes], depth: int) -> int:
        position = start + len(quote)
        while stop := stops.search(self._text, position):
            position = stop.end()
            if stop[0] == quote:
                self._regions.mark(start, position)
                return position
            if stop[0] in b"\r\n":
                break
            if stop[0] == b"{" and self._text.startswith(b"{", position):
                position += 1
            elif stop[0] == b"{":
                self._regions.mark(start, position)
                position = self.field(position, quote, depth + 1)
                start = position - 1
        raise Unterminated

    def field(self, start: int, quote: bytes, depth: int = 0) -> int:
        """From just after `{` to just after its `}`."""
        if depth > MAX_NESTING:
            raise NestedTooDeeply("f-strings are")
        position, brackets, echoed = start, 0, False
        while stop := _FIELD_STOP.search(self._text, position):
            token, position = stop[0], stop.end()
            if token in b"\"'":
                position = self.read(stop.start(), depth)
            elif token == b"#":
                position = match_end(_COMMENT, self._text, position)
                self._regions.mark(stop.start(), position, Kind.COMMENT)
            elif token in b"([{":
                brackets += 1
            elif brackets:
                if token in b")]}":
                    brackets -= 1
            elif token == b"=":
                echoed = True
            elif token in (b"}", b":", b"!"):
                end = position if token == b"}" else self._format_spec(position, quote, depth)
                self._regions.mark(start if echoed else stop.start(), end)
                return end
        raise Unterminated

    def _format_spec(self, position: int, quote: bytes, depth: int) -> int:
        while stop := _text_stop(quote, False).search(self._text, position):
            position = stop.end()
            if stop[0] == b"}":
                return position
            if stop[0] == quote:
                break
            if stop[0] == b"{":
                position = self.field(position, quote, depth + 1)
        raise Unterminated
