"""Reads the scalars of a YAML file with their offsets."""

import re
from contextlib import suppress
from functools import partial

import yaml

from hygiene.core.errors import MAX_NESTING
from hygiene.languages.lines import text_start
from hygiene.regex.hosts.settings.document import Document, Value
from hygiene.regex.hosts.settings.yaml_scalars import scalar

_NOT_PLAIN_ASCII = re.compile(rb"[^\t\n\r -~]")


def read(text: bytes) -> Document:
    """As far as the file is well formed. Each path starts with the number of its document."""
    document = Document()
    origin = text_start(text)
    # The parser counts characters, so each byte is made one.
    stand_in = _NOT_PLAIN_ASCII.sub(b"_", text[origin:]).decode()
    path: list[str | int | None] = [0]  # None stands in a mapping whose next key is still to come
    flow_depth = 0
    with suppress(yaml.YAMLError):
        for event in yaml.parse(stand_in, yaml.CSafeLoader):
            if isinstance(event, yaml.CollectionStartEvent):
                path.append(None if isinstance(event, yaml.MappingStartEvent) else 0)
                flow_depth += 1 if event.flow_style else 0
                if len(path) > MAX_NESTING:
                    break
                continue
            if isinstance(event, yaml.CollectionEndEvent):
                path.pop()
                flow_depth = max(flow_depth - 1, 0)
            elif isinstance(event, yaml.ScalarEvent) and path[-1] is not None:
                assert event.start_mark and event.end_mark
                span = origin + event.start_mark.index, origin + event.end_mark.index
                characters = partial(scalar, text, span, event.style or "", event.value, flow_depth > 0)
                place = tuple("" if part is None else part for part in path)
                document[place] = Value(event.value.encode(errors="replace"), characters)
            elif not isinstance(event, yaml.NodeEvent):
                continue
            path[-1] = _next_place(path[-1], event)
    return document


def _next_place(place: str | int | None, event: yaml.Event) -> str | int | None:
    if isinstance(place, int):
        return place + 1
    if place is None:
        return event.value if isinstance(event, yaml.ScalarEvent) else ""
    return None
