"""The pattern parser. It notes what the engine would reject, and reads on."""

import re

from hygiene.core.errors import MAX_NESTING, HygieneError, NestedTooDeeply
from hygiene.regex.dialects import ERROR, Dialect
from hygiene.regex.escapes import read_escape
from hygiene.regex.repeats import read_repeat
from hygiene.regex.sets import read_set
from hygiene.regex.tree import HOLE, Node, Problem, Tree, Type, width

MAX_PATTERN_LENGTH = 200_000

_OPERATORS = "(){}|+?"
_QUANTIFIERS = ("*", "+", "?", "{")
_SPECIAL = frozenset("(){}|+?*\\[.^$ \t\n\r\f\v#" + HOLE)
_IGNORED_WHEN_VERBOSE = re.compile(r"[ \t\n\r\f\v]+|#(?:[^\n\\]|\\.?)*", re.DOTALL)
_FOREIGN_GROUP = re.compile(r"\(\?(?:[:=!>]|<[=!]|P?<\w+>|[imsx]+[:)])")
_FLAGS = re.compile(r"\?([a-zA-Z]*)(?:-([a-z]+))?(:?)")


def parse(text: str, dialect: Dialect, verbose: bool = False) -> Tree:
    if len(text) > MAX_PATTERN_LENGTH:
        raise HygieneError(f"a pattern is longer than the limit of {MAX_PATTERN_LENGTH:,} characters")
    return _Parser(text, dialect, verbose).parse()


class _Parser:
    def __init__(self, text: str, dialect: Dialect, verbose: bool) -> None:
        self.text, self.dialect, self.verbose = text, dialect, verbose
        self.position = self.groups = 0
        self.closed: set[str] = set()
        self.names: set[str] = set()
        self.problems: list[Problem] = []
        self.at_start = True

    def parse(self) -> Tree:
        root = Node(Type.GROUP, 0, len(self.text), "?:", self._branches(0))
        return Tree(root, self.groups, frozenset(self.names), self.problems)

    def _reject(self, start: int, end: int, text: str, foreign: bool = False) -> None:
        self.problems.append(Problem(start, end, text, foreign))

    def _operator(self, position: int) -> tuple[str, int]:
        """The operator here, as an extended regex spells it, and its end. Empty if there is none."""
        character = self.text[position : position + 1]
        if character == "*" or (character in _OPERATORS and not self.dialect.basic):
            return character, position + 1
        escaped = self.text[position + 1 : position + 2]
        if self.dialect.basic and character == "\\" and escaped in _OPERATORS:
            return escaped, position + 2
        return "", position

    def _branches(self, depth: int) -> list[Node]:
        if depth > MAX_NESTING:
            raise NestedTooDeeply("the groups of a pattern are")
        branches: list[Node] = []
        nodes: list[Node] = []
        start = self.position
        while self.position < len(self.text):
            position = self.position
            if self.text[position] not in _SPECIAL:
                nodes.append(Node(Type.CHARACTER, position, position + 1, self.text[position]))
                self.position, self.at_start = position + 1, False
                continue
            if self.verbose and (ignored := _IGNORED_WHEN_VERBOSE.match(self.text, position)):
                self.position = ignored.end()
                continue
            operator, end = self._operator(position)
            if operator == ")" and depth:
                break
            if operator == "|":
                branches.append(Node(Type.BRANCH, start, position, "", nodes))
                nodes, start, self.position = [], end, end
            elif operator == "(":
                if not (group := self._group(end, depth)):
                    continue
                nodes.append(group)
            elif not (operator in _QUANTIFIERS and self._repeat(nodes, end)):
                if operator == ")" and self.dialect.lone_closer is ERROR:
                    self.problems.append(Problem(position, end, "this `)` closes no group", unpaired=")"))
                nodes.append(self._atom(nodes))
                self.position = nodes[-1].end
            self.at_start = False
        branches.append(Node(Type.BRANCH, start, self.position, "", nodes))
        if len(branches) > 1 and not self.dialect.empty_alternatives:
            self._reject_empty(branches)
        return branches

    def _reject_empty(self, branches: list[Node]) -> None:
        for branch in branches:
            if not branch.children:
                pipe = branch.start if branch is branches[0] else branch.start - 1
                self._reject(pipe, pipe + 1, "an alternative is empty")

    def _atom(self, before: list[Node]) -> Node:
        start, character = self.position, self.text[self.position]
        if character == "[":
            return read_set(self.text, start, self.dialect, self.problems)
        if character == "\\":
            node = read_escape(self.text, start, self.dialect, self.problems, in_set=False)
            if node.type is Type.REFERENCE:
                self._check_reference(node)
            return node
        is_anchor = character in "^$"
        if is_anchor and self.dialect.basic:
            at_end = start + 1 == len(self.text) or self._operator(start + 1)[0] in (")", "|")
            is_anchor = not before if character == "^" else at_end
        kinds = {".": Type.ANY, HOLE: Type.OPAQUE}
        return Node(
            Type.ASSERTION if is_anchor else kinds.get(character, Type.CHARACTER), start, start + 1, character
        )

    def _check_reference(self, node: Node) -> None:
        if node.value not in self.closed and not self.dialect.open_ended:
            self._reject(node.start, node.end, f"no group {node.value} is complete at this point")

    def _group(self, opener_end: int, depth: int) -> Node | None:
        """None for a comment, and for flags that stand alone."""
        start, verbose_outside = self.position, self.verbose
        opener = self._extension(start, opener_end)
        self.position = opener_end + len(opener)
        flags = _FLAGS.fullmatch(opener) if self.dialect.extensions else None
        if flags and "x" in flags[1] + (flags[2] or ""):
            self.verbose = "x" in flags[1]
        if (opener.startswith("?#") or (flags and not flags[3])) and self.text.startswith(")", self.position):
            self.position += 1
            if flags and self.dialect.python_groups and not (self.at_start and not depth):
                self._reject(start, self.position, f"from Python 3.11, `({opener})` must start the pattern")
            return None
        labels = self._labels(start, opener)
        self.at_start = False
        branches = self._branches(depth + 1)
        self.verbose = verbose_outside
        operator, end = self._operator(self.position)
        if operator == ")":
            self.position = end
        else:
            self.problems.append(Problem(start, opener_end, "this `(` is never closed", unpaired="("))
        self.closed.update(labels)
        if opener.startswith("?P=") and not self.dialect.open_ended:
            self._check_reference(node := Node(Type.REFERENCE, start, self.position, opener[3:]))
            return node
        if opener in ("?<=", "?<!") and self.dialect.python_groups:
            widths = width(Node(Type.GROUP, start, self.position, "", branches))
            if widths and widths[0] != widths[1]:
                self._reject(start, self.position, "a lookbehind must have a fixed width")
        return Node(Type.GROUP, start, self.position, opener, branches)

    def _extension(self, start: int, opener_end: int) -> str:
        if self.dialect.basic or not self.text.startswith("?", opener_end):
            return ""
        for extension in self.dialect.extensions:
            if known := re.compile(extension, re.DOTALL).match(self.text, opener_end + 1):
                return "?" + known[0]
        if not self.dialect.extensions and self.dialect.leading_repeat is not ERROR:
            return ""
        if foreign := _FOREIGN_GROUP.match(self.text, start):
            self._reject(start, foreign.end(), f"{self.dialect.name} has no `{foreign[0]}`", foreign=True)
            return foreign[0][1:].removesuffix(")")
        self._reject(start, opener_end + 1, "this `(?` starts no kind of group")
        return "?"

    def _labels(self, start: int, opener: str) -> list[str]:
        """The number and the name of a capturing group."""
        name = opener.partition("<")[2][:-1] if opener.endswith(">") and "<" in opener else ""
        if opener and not name:
            return []
        self.groups += 1
        if name in self.names and self.dialect.python_groups:
            self._reject(start, self.position, f"the group name `{name}` is used twice")
        self.names.update([name] if name else [])
        return [str(self.groups), name]

    def _repeat(self, nodes: list[Node], operator_end: int) -> bool:
        """Apply a quantifier to the last node. False if the engine takes it for text."""
        last = nodes[-1] if nodes else None
        repeat = read_repeat(self.text, self.position, operator_end, last, self.dialect, self.problems)
        if repeat:
            nodes[-1:] = [repeat]
            self.position = repeat.end
        return repeat is not None
