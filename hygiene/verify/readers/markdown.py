"""Markdown, by markdown-it. Code, HTML and front matter count as a program, and the rest as documentation."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token as Element

from hygiene.core.encoding import encode
from hygiene.core.errors import Rejected
from hygiene.verify.readers import settings, yaml
from hygiene.verify.readers.doctests import examples
from hygiene.verify.readers.rst import UNKNOWN_DIRECTIVE
from hygiene.verify.readers.text import as_text
from hygiene.verify.tokens import (
    Token,
    Weight,
    comment,
    documentation,
    matches_by_line,
    numbered_lines,
    unsure,
)

_PARSER = MarkdownIt("commonmark", {"maxNesting": 100}).enable("table")
_FRONT_MATTER = re.compile(
    r"(?P<fence>---|\+\+\+)[ \t]*(?P<body>\n(?s:.*?\n)??)(?:(?P=fence)|\.\.\.)[ \t]*(?:\n|\Z)"
)
_HTML_COMMENT = re.compile(r"(?s)(<!--.*?(?:-->|\Z))")
_TEMPLATE_TAG = re.compile(r"\{[{%].*|^ *-+8<-+.*")
# MyST's directives, but for those that hold prose.
_COLON_FENCE = re.compile(
    r"""(?m)^ [ \t]* (?P<fence>:{3,}+) [ \t]* \{
    (?!note|tip|warning|important|hint|caution|danger|admonition|seealso)
    (?P<directive>[\w:-]+) \} (?s:.*?) (?: ^[ \t]*(?P=fence) | \Z )""",
    re.VERBOSE,
)
_LINKED = "a link's target or inline code differs"


class _WithoutFootnotes(dict[str, object]):
    """The targets of links. CommonMark would take `[^1]: word` for one."""

    def __setitem__(self, label: str, target: object) -> None:
        if not label.startswith("^"):
            super().__setitem__(label, target)


def read(data: bytes) -> Iterator[Token]:
    text = as_text(data)
    if front_matter := _FRONT_MATTER.match(text):
        yield from _front_matter(front_matter["fence"], front_matter["body"])
        text = "\n" * front_matter[0].count("\n") + text[front_matter.end() :]
    prose, line = text.split("\n"), 1
    for block in _PARSER.parse(text, {"references": _WithoutFootnotes()}):
        line = block.map[0] + 1 if block.map else line
        if block.map and block.type in ("fence", "code_block", "html_block"):
            prose[block.map[0] : block.map[1]] = [""] * (block.map[1] - block.map[0])
        for element in block.children or [block]:
            yield from _tokens(element, line)
            line += 1 if element.type.endswith("break") else 0
    yield from _as_written("\n".join(prose))


def _front_matter(fence: str, body: str) -> list[Token]:
    try:
        return list((yaml.read if fence == "---" else settings.read_toml)(encode(body)))
    except Rejected:
        reason = "front matter differs that does not parse"
        return [unsure(line, number, reason) for number, line in numbered_lines(body)]


def _tokens(element: Element, line: int) -> Iterator[Token]:
    match element.type:
        case "fence" | "code_block":
            yield Token(element.content.removesuffix("\n"), line, f"code {element.info.strip()}")
        case "html_block" | "html_inline":
            for index, part in enumerate(_HTML_COMMENT.split(element.content.rstrip(" \t\n"))):
                if index % 2:
                    yield comment(part, line)
                elif part.strip():
                    yield Token(part, line, "html")
                line += part.count("\n")
        case "hardbreak":
            yield Token("(a hard line break)", line)
        case "code_inline":
            yield unsure(element.content, line, _LINKED)
        case "link_open" | "image":
            yield unsure(str(element.attrs.get("href") or element.attrs.get("src")), line, _LINKED)
        case _:
            yield documentation(element.content, line, f"{element.type} {element.hidden} {element.attrs}")


def _as_written(prose: str) -> Iterator[Token]:
    """What dialects and other tools see, and CommonMark does not: indentation, template tags and doctests."""
    for number, line in numbered_lines(prose):
        if line:
            yield documentation(line, number)
        for tag in _TEMPLATE_TAG.findall(line):
            yield unsure(tag, number, "a line differs that may hold a template's tag")
    for first, block in matches_by_line(_COLON_FENCE, prose):
        for number, line in numbered_lines(block[0], first):
            is_code = block["directive"].startswith(("code", "raw", "test"))
            yield Token(line, number) if is_code else unsure(line, number, UNKNOWN_DIRECTIVE)
    for example in examples(prose, 1):
        # It may as well be a quotation three deep, whose line ends are layout.
        yield example._replace(value="\n".join(line for _, line in numbered_lines(example.value)))
        yield example._replace(kind="the line ends of a doctest differ", weight=Weight.UNSURE)
