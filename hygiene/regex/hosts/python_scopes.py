"""What a name in a Python file stands for, by libcst's scopes."""

import re
from functools import cache

import libcst as cst
from libcst import metadata

from hygiene.core.encoding import encode
from hygiene.languages.lines import text_start
from hygiene.languages.python_syntax import parse_module, with_room_to_recurse
from hygiene.languages.source import Source
from hygiene.regex.hosts.python_names import MODULES, Names


class ScopedNames(Names):
    """Raises `Rejected` for a file that libcst cannot read."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._codec = source.codec or "utf-8"
        self._line = cache(self._decode_line)
        with_room_to_recurse(self._analyse)

    def _analyse(self) -> None:
        text = self._source.text[text_start(self._source.text) :]
        wrapper = metadata.MetadataWrapper(parse_module(text, self._codec), unsafe_skip_copy=True)
        self._positions = wrapper.resolve(metadata.PositionProvider)
        self._scopes = wrapper.resolve(metadata.ScopeProvider)
        self._parents = wrapper.resolve(metadata.ParentNodeProvider)
        self._names = {self._offset(node): node for node in self._positions if isinstance(node, cst.Name)}

    def qualified(self, name: bytes, offset: int) -> str | None:
        bindings = self._bindings(offset)
        if not bindings:
            return super().qualified(name, offset) if name.partition(b".")[0] not in self.imports else None
        scope = self._scopes[self._names[offset]]
        # `regex = None` after a failed import leaves it the module wherever it is called.
        if not scope or not all(
            isinstance(each, metadata.ImportAssignment) or self._is_none(each) for each in bindings
        ):
            return None
        found = scope.get_qualified_names_for(name.decode(self._codec, "replace"))
        names = [each.name for each in found if each.source is metadata.QualifiedNameSource.IMPORT]
        return max(names) if names and all(each.partition(".")[0] in MODULES for each in names) else None

    def is_code(self, offset: int) -> bool:
        return offset in self._names

    def expects_error(self, offset: int) -> bool:
        node: cst.CSTNode = self._names[offset]
        while (parent := self._parents.get(node)) and not isinstance(parent, cst.FunctionDef):
            if isinstance(parent, cst.With) and node is parent.body:
                guards = [item.item for item in parent.items]
            elif isinstance(parent, cst.Try) and node is parent.body:
                if any(
                    self._spelling(each.type).endswith(("error", "PatternError")) for each in parent.handlers
                ):
                    return True
                guards = []
            else:
                is_callback = isinstance(node, cst.Arg) and isinstance(node.value, cst.Lambda)
                guards = [parent] if isinstance(parent, cst.Call) and is_callback else []
            if any(
                isinstance(each, cst.Call) and re.search("(?i)raises|warns", self._spelling(each.func))
                for each in guards
            ):
                return True
            node = parent
        return False

    def value(self, name: bytes, offset: int) -> int | None:
        bindings = self._bindings(offset)
        value = self._assigned(bindings[0]) if len(bindings) == 1 else None
        if value is None:
            return None
        return self._offset(value.lpar[0] if value.lpar else value)

    def _bindings(self, offset: int) -> list[metadata.BaseAssignment]:
        node = self._names.get(offset)
        scope = self._scopes.get(node) if node else None
        bindings = scope[node.value] if node and scope else ()
        return [each for each in bindings if not isinstance(each, metadata.BuiltinAssignment)]

    def _assigned(self, binding: metadata.BaseAssignment) -> cst.BaseExpression | None:
        statement = self._parents.get(binding.node) if isinstance(binding, metadata.Assignment) else None
        if isinstance(statement, cst.AssignTarget):
            statement = self._parents.get(statement)
        return statement.value if isinstance(statement, cst.Assign | cst.AnnAssign) else None

    def _is_none(self, binding: metadata.BaseAssignment) -> bool:
        return self._spelling(self._assigned(binding)) == "None"

    def _spelling(self, node: cst.CSTNode | None) -> str:
        return cst.Module([]).code_for_node(node) if node else ""

    def _offset(self, node: cst.CSTNode) -> int:
        position = self._positions[node].start
        start, line = self._line(position.line)
        return start + (
            position.column if line is None else len(encode(line[: position.column], self._codec))
        )

    def _decode_line(self, number: int) -> tuple[int, str | None]:
        """The line's offset, and its text unless that is ASCII."""
        starts, text = self._source.line_starts, self._source.text
        start = starts[number - 1] or text_start(text)
        line = text[start : starts[number]]
        return start, None if line.isascii() else line.decode(self._codec, "surrogateescape")
