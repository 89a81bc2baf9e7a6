"""Markdown in line comments, as in Rust and R. Its code blocks run as tests, and two spaces break a line."""

import re
from collections.abc import Iterator

from hygiene.languages.regions import Kind, Regions
from hygiene.languages.scanners import markdown

_Span = tuple[int, int]

_DOC_ATTRIBUTE = re.compile(rb"\b doc \s*+ =", re.VERBOSE)  # it adds lines, which may open a code block
# Between two lines of one page: empty lines, comments and attributes, then the second line's marker.
_WITHIN_PAGE = re.compile(rb"(?: \s*+ (?: // | \#' | \#!?\[ ) [^\n]*+ )*", re.VERBOSE)
# Roxygen's examples are R code, with no fence around it.
_EXAMPLES = re.compile(rb"(?ms)^[ \t]*+@examples.*?(?=^[ \t]*+@[a-z]|\Z)")


def mark_markdown(
    text: bytes, comments: list[_Span], marker: re.Pattern[bytes], tokens: re.Pattern[bytes], regions: Regions
) -> None:
    """Raises each of these comments' bytes to the kind that it has in the Markdown."""
    contents = [(found.end(), end) for start, end in comments if (found := marker.match(text, start))]
    previous_end = 0
    for page in _pages(text, contents):
        lines = [text[start:end] for start, end in page]
        margin = min((len(line) - len(line.lstrip(b" ")) for line in lines if line.strip()), default=0)
        body = b"".join(line[margin:] + b"\n" for line in lines)
        rendered = markdown.scan(body)
        for examples in _EXAMPLES.finditer(body):
            for token in tokens.finditer(body, *examples.span()):
                if token.lastgroup == "literal":
                    rendered.mark(*token.span())
        unsure = _DOC_ATTRIBUTE.search(text, previous_end, page[-1][0])
        rendered.raise_to(Kind.UNKNOWN if unsure else Kind.COMMENT)
        offset = 0
        for start, end in page:
            start = min(start + margin, end)
            regions.kinds[start:end] = rendered.kinds[offset : offset + end - start]
            offset += end - start + 1
        previous_end = page[-1][1]


def _pages(text: bytes, contents: list[_Span]) -> Iterator[list[_Span]]:
    """The lines that document one item."""
    page: list[_Span] = []
    for start, end in contents:
        if page and not (
            _WITHIN_PAGE.fullmatch(text, page[-1][1], start) and _same_marker(text, page, start)
        ):
            yield page
            page = []
        page.append((start, end))
    if page:
        yield page


def _same_marker(text: bytes, page: list[_Span], start: int) -> bool:
    """`//!` is about the enclosing item, and `///` about the next."""
    return text[page[-1][0] - 1] == text[start - 1]
