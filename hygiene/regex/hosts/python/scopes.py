"""libcst's word on the names that were followed through the text."""

import libcst as cst
from libcst import metadata

from hygiene.core.encoding import encode
from hygiene.languages.lines import text_start
from hygiene.languages.parsers.libcst import parse_module, with_room_to_recurse
from hygiene.languages.source import Source
from hygiene.regex.hosts.python.names import Lookup


class Scopes:
    """Raises `Rejected` for a file that libcst cannot read."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._codec = source.codec or "utf-8"
        self._lines: dict[int, str] = {}
        with_room_to_recurse(self._analyse)

    def _analyse(self) -> None:
        text = self._source.text[text_start(self._source.text) :]
        wrapper = metadata.MetadataWrapper(parse_module(text, self._codec), unsafe_skip_copy=True)
        self._positions = wrapper.resolve(metadata.PositionProvider)
        self._scopes = wrapper.resolve(metadata.ScopeProvider)
        self._names = {self._offset(node): node for node in self._positions if isinstance(node, cst.Name)}

    def confirms(self, lookup: Lookup) -> bool:
        """The chosen binding is in the name's scope, and the text has overlooked none there."""
        name = self._names.get(lookup.use)
        scope = self._scopes.get(name) if name else None
        if not name or not scope:
            return False
        nodes = [each.node for each in scope[name.value] if isinstance(each, metadata.Assignment)]
        offsets = {self._offset(node.name if isinstance(node, cst.Param) else node) for node in nodes}
        return lookup.chosen.offset in offsets and offsets <= {each.offset for each in lookup.known}

    def _offset(self, node: cst.CSTNode) -> int:
        position = self._positions[node].start
        starts, text = self._source.line_starts, self._source.text
        start = starts[position.line - 1] or text_start(text)
        if position.line not in self._lines:
            self._lines[position.line] = text[start : starts[position.line]].decode(
                self._codec, "surrogateescape"
            )
        line = self._lines[position.line]
        return start + (
            position.column if line.isascii() else len(encode(line[: position.column], self._codec))
        )
