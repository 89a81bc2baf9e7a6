"""YAML, TOML, JSON, Markdown and plain text, each by its own reader."""

import re
from collections.abc import Iterator

from hygiene.core.encoding import BOM, decode
from hygiene.core.errors import Rejected
from hygiene.verify.tokens import DOCUMENTATION, Meaning, Token


def read_yaml(data: bytes) -> Meaning:
    import yaml

    tokens = []
    try:
        for event in yaml.parse(data, Loader=yaml.SafeLoader):
            facts = [type(event).__name__, *(getattr(event, name, None) for name in ("anchor", "tag"))]
            value = type(event).__name__.removesuffix("Event")
            if isinstance(event, yaml.ScalarEvent):
                value = event.value
                facts.append(event.implicit)  # `1` and `"1"` differ only in this
            tokens.append(Token(value, event.start_mark.line + 1 if event.start_mark else 1, repr(facts)))
    except yaml.YAMLError as error:
        raise Rejected(" ".join(str(error).split())[:200]) from None
    return Meaning(tokens, is_settings=True)


def read_toml(data: bytes) -> Meaning:
    import tomllib

    try:
        return Meaning(list(_values(tomllib.loads(data.decode("utf-8-sig")), data)), is_settings=True)
    except (ValueError, RecursionError) as error:
        raise Rejected(str(error)) from None


def read_json(data: bytes) -> Meaning:
    import json

    try:
        return Meaning(list(_values(json.loads(data), data)), is_settings=True)
    except (ValueError, RecursionError):
        return read_text(data)  # with comments, or one value a line


def _values(document: object, data: bytes) -> Iterator[Token]:
    """These readers keep no positions, so a value gets the line on which its key is next seen."""
    position, line = 0, 1
    pending: list[tuple[str, object]] = [("", document)]
    while pending:
        key, value = pending.pop()
        if key and (found := data.find(key.encode(errors="replace"), position, position + 100_000)) >= 0:
            position, line = found, line + data.count(b"\n", position, found)
        if key:
            yield Token(key, line, "key")
        if isinstance(value, dict | list):
            yield Token(f"(a {type(value).__name__})", line)
            entries = value.items() if isinstance(value, dict) else [("", each) for each in value]
            pending += [("", ...), *reversed(entries)]
        else:
            yield Token("(no more entries)" if value is ... else str(value), line, type(value).__name__)


def read_markdown(data: bytes) -> Meaning:
    from markdown_it import MarkdownIt

    tokens: list[Token] = []
    text = decode(data.removeprefix(BOM))
    if front_matter := re.match(r"(?s)---[ \t]*\r?\n(.*?\n)---[ \t]*(?:\r?\n|\Z)", text):
        try:
            tokens += read_yaml(b"\n" + front_matter[1].encode(errors="replace")).tokens
            text = "\n" * front_matter[0].count("\n") + text[front_matter.end() :]
        except Rejected:
            pass  # two rules with prose between them
    line = 1
    for block in MarkdownIt("commonmark").enable("table").parse(text):
        line = block.map[0] + 1 if block.map else line
        for each in block.children or [block]:
            if each.type in ("text", "softbreak", "inline"):
                tokens.append(Token(each.content, line, DOCUMENTATION))
            elif not each.content.lstrip().startswith("<!--") or not each.type.startswith("html"):
                content = each.content.rstrip(" \t\n") if each.type == "html_block" else each.content
                tokens.append(
                    Token(content or each.type, line, f"{each.tag} {each.info.strip()} {each.attrs}")
                )
            line += each.type.endswith("break")
    return Meaning(tokens)


def read_text(data: bytes) -> Meaning:
    lines = [line.rstrip(b" \t") for line in data.removeprefix(BOM).rstrip(b" \t\r\n").splitlines()]
    # A tab and the spaces that it was expanded to are alike, except between quotes.
    spaced = (line if b'"' in line else re.sub(rb"[ \t]+", b" ", line) for line in lines)
    return Meaning(
        [Token(decode(re.sub(rb"^[ \t]+", b" ", line)), number) for number, line in enumerate(spaced, 1)]
    )
