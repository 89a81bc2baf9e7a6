"""YAML, by PyYAML's parser."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import yaml

from hygiene.core.encoding import BOM
from hygiene.core.errors import MAX_NESTING, Rejected
from hygiene.verify.tokens import Misread, Token, comment, interleave, numbered_lines, unsure

# A plain scalar that YAML 1.1 or 1.2 may read as something other than a string. The resolver knows the rest.
_MAY_BE_TYPED = re.compile(r"[yYnN]|[-+]?(?:0[oOxXbB][0-9a-fA-F_]+|[\d_]*\.?[\d_]+\.?(?:[eE][-+]?\d+)?)")
_NULLS = ("", "~", "null", "Null", "NULL")
_TEMPLATE_MARK = re.compile(r"(?<!\$)\{\{|\{%|<%")  # GitHub's ${{ }} is read after the YAML
_VARIABLE = re.compile(r"\$[{(]?\w|@\w+@")  # its value may be a number, if it is put in before parsing
_TEMPLATED = "the layout of a template differs"
_COMMENT = re.compile(r"#[^\n]*")
_RESOLVER = yaml.resolver.Resolver()


@dataclass
class _Collection:
    key: int
    is_mapping: bool
    nodes: int = 0
    name: object = None

    def next_key(self, event: yaml.Event) -> int:
        """For the node that `event` starts, or for this collection's end."""
        self.nodes += 1
        if not self.is_mapping:
            return hash((self.key, self.nodes))
        if isinstance(event, yaml.MappingEndEvent):
            return hash((self.key, None))
        if self.nodes % 2:
            self.name = event.value if isinstance(event, yaml.ScalarEvent) else self.nodes
        return hash((self.key, self.name, self.nodes % 2))


def read(data: bytes) -> Iterator[Token]:
    try:
        text = data.removeprefix(BOM).decode().replace("\r\n", "\n")
        events = list(_events(text))
    except (yaml.YAMLError, UnicodeError) as error:
        raise Rejected(" ".join(str(error).replace('in "<unicode string>", ', "").split())[:200]) from None
    comments, is_template = [], False
    for line, gap in _outside_scalars(text, events):
        for number, part in enumerate(gap.split("\n"), line):
            comments += [comment(each, number) for each in _COMMENT.findall(part)]
            for mark in _TEMPLATE_MARK.findall(part.partition("#")[0]):
                is_template = True
                yield Token(mark, number)  # to YAML alone, `{{ a }}` is `{ { a } }`
    for event in events:
        if isinstance(event, yaml.ScalarEvent) and _TEMPLATE_MARK.search(event.value):
            is_template = is_template or event.style not in ("'", '"')
            yield unsure(event.style or "", _line(event), "the quotes around a template differ")
        elif isinstance(event, yaml.ScalarEvent) and _VARIABLE.search(event.value) and not event.style:
            yield unsure(event.value, _line(event), "quotes came or went around a variable")
    yield from interleave(_tokens(events), comments)
    if is_template or any(_TEMPLATE_MARK.search(each.value) for each in comments):
        yield from (unsure(line, number, _TEMPLATED) for number, line in numbered_lines(text))


def _events(text: str) -> Iterator[yaml.Event]:
    """PyYAML's time for each token grows with the depth."""
    depth = 0
    for event in yaml.parse(text, Loader=yaml.SafeLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            depth += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            depth -= 1
        if depth > MAX_NESTING:
            raise Misread(f"it nests deeper than the limit of {MAX_NESTING} levels")
        yield event


def _line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1


def _outside_scalars(text: str, events: list[yaml.Event]) -> Iterator[tuple[int, str]]:
    """Each stretch of text, with its first line."""
    position, line = 0, 1
    for event in events:
        if isinstance(event, yaml.ScalarEvent) and event.start_mark and event.end_mark:
            start = event.start_mark.index
            if event.style in ("|", ">"):  # its header may have a comment
                start = max(text.find("\n", start), start)
            yield line, text[position:start]
            position, line = event.end_mark.index, event.end_mark.line + 1
    yield line, text[position:]


def _tokens(events: list[yaml.Event]) -> Iterator[Token]:
    collections = [_Collection(1, is_mapping=False)]
    for event in events:
        key = collections[-1].next_key(event)
        value, kind = type(event).__name__.removesuffix("Event"), ""
        if isinstance(event, yaml.ScalarEvent):
            value, kind = _scalar(event)
        elif isinstance(event, yaml.CollectionStartEvent):
            collections.append(_Collection(key, isinstance(event, yaml.MappingStartEvent)))
        elif isinstance(event, yaml.CollectionEndEvent):
            collections.pop()
        facts = (kind, *(getattr(event, name, None) for name in ("anchor", "tag", "version")))
        yield Token(value, _line(event), repr(facts), key=key)


def _scalar(event: yaml.ScalarEvent) -> tuple[str, str]:
    """Its value, and its type as far as its quotes decide that."""
    if event.style or event.tag:
        return event.value, "string"
    if event.value in _NULLS:
        return "null", "plain"
    tag = _RESOLVER.resolve(yaml.ScalarNode, event.value, (True, False))  # type: ignore[no-untyped-call]
    is_string = tag == _RESOLVER.DEFAULT_SCALAR_TAG and not _MAY_BE_TYPED.fullmatch(event.value[:200])
    return event.value, "string" if is_string else "plain"
