"""CPython's syntax tree of a file, indexed by name and by offset."""

import ast
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator

from hygiene.core.errors import Rejected
from hygiene.languages.lines import text_start
from hygiene.languages.source import Source

# The parser counts the bytes of UTF-8, and no string's value is taken from it. So it reads a stand-in in
# ASCII that has the same offsets, whatever the file's encoding.
_TO_ASCII = bytes([32, *range(1, 128), *(ord("a") + byte % 26 for byte in range(128))])
# Old trees are full of Python 2. Each row makes it Python 3 of the same length.
_PYTHON_2 = (
    (r"""\b(?:print|raise(?=[ \t]++[\w.]++[ \t]*+,))(?=[ \t]++[\w\[{`\\-]|[ \t]*+["'])""", "_   ,"),
    (r"""\bexec(?=[ \t]++[\w"'])""", "_  ,"),
    (r"(?m)(^[ \t]*+except\b[^\n:]*),(?=[ \t]*+[\w.]++[ \t]*+:)", r"\1|"),
    (r"""(?i)\bu(?=r["'])|`""", " "),
    (r"\b(\d\w*)[lL]\b", r"\1 "),
    (r"\b0(?=\d)", "1"),
    (r"\\[NUux]", "__"),
    ("<>", "!="),
)
_NAMED_BY = {
    ast.Name: "id",
    ast.Attribute: "attr",
    ast.arg: "arg",
    ast.MatchMapping: "rest",
    **dict.fromkeys((ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef), "name"),
    **dict.fromkeys((ast.ExceptHandler, ast.MatchAs, ast.MatchStar), "name"),
}


class Syntax:
    """Raises `Rejected` for a file that does not parse."""

    def __init__(self, source: Source) -> None:
        origin = text_start(source.text)
        self._line_starts = [0, origin, *source.line_starts[1:]]
        self.root = _parse(source.scannable[origin:])
        self.parents: dict[ast.AST, ast.AST] = {}
        self.mentions: defaultdict[str, list[ast.AST]] = defaultdict(list)
        """The nodes that read or bind each name, as a variable or as an attribute."""
        self.starting_at: defaultdict[int, list[ast.expr]] = defaultdict(list)
        self.closed_at: dict[int, ast.expr] = {}
        """Each call and dict, by the end of its closing bracket."""
        nodes: list[ast.AST] = [self.root]
        for node in nodes:
            for child in ast.iter_child_nodes(node):
                if not isinstance(child, ast.expr_context):
                    self.parents[child] = node
                    nodes.append(child)
            for name in _names(node):
                self.mentions[name].append(node)
            if isinstance(node, ast.expr):
                self.starting_at[self.start(node)].append(node)
            if isinstance(node, ast.Call | ast.Dict):
                self.closed_at[self.end(node)] = node

    def start(self, node: ast.expr | ast.stmt) -> int:
        return self._line_starts[node.lineno] + node.col_offset

    def end(self, node: ast.expr | ast.stmt) -> int:
        return self._line_starts[node.end_lineno or 0] + (node.end_col_offset or 0)

    def expression(self, start: int, end: int) -> ast.expr | None:
        return next((node for node in self.starting_at[start] if self.end(node) == end), None)

    def outwards(self, node: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
        """The node with its parent, then that with its own, and so on."""
        while parent := self.parents.get(node):
            yield node, parent
            node = parent


def _parse(data: bytes) -> ast.Module:
    text = re.sub(r"\r(?!\n)", " ", data.translate(_TO_ASCII).decode())
    try:
        with warnings.catch_warnings(action="ignore"):
            try:
                return ast.parse(text)
            except SyntaxError:
                for old, new in _PYTHON_2:
                    text = re.sub(old, new, text)
                return ast.parse(text)
    except SyntaxError as error:
        raise Rejected(f"line {error.lineno}: {error.msg}") from None
    except (RecursionError, MemoryError):
        raise Rejected("it is nested too deeply") from None


def _names(node: ast.AST) -> list[str]:
    if isinstance(node, ast.alias):
        return [node.asname or node.name.partition(".")[0]]
    if isinstance(node, ast.Global | ast.Nonlocal):
        return node.names
    return [getattr(node, _NAMED_BY[type(node)])] if type(node) in _NAMED_BY else []
