"""What a Python file puts into a class's attribute, and what it passes to one of its own functions."""

from collections import defaultdict
from collections.abc import Iterator

from hygiene.core.lazy import lazy
from hygiene.regex.hosts.python.bindings import How
from hygiene.regex.hosts.python.names import Names
from hygiene.regex.hosts.python.outline import Block, Outline
from hygiene.regex.hosts.python.tokens import Expression, Token, Tokenizer, split

_INSTANCES = (b"self", b"cls")
_MAX_ANCESTORS = 20


class Members:
    def __init__(self, tokenizer: Tokenizer, outline: Outline, names: Names) -> None:
        self._text, self._tokenizer, self._outline, self._names = tokenizer.text, tokenizer, outline, names

    def attribute(self, name: Token) -> list[Expression]:
        """The values of `self.x`, `cls.x` or `Class.x`."""
        owner, _, attribute = name.text.partition(b".")
        if b"." in attribute:
            return []
        if owner not in _INSTANCES:
            return self.inherited(self._class(owner), attribute)
        home = self._outline.around(name.start)
        while home and not home.is_class:
            home = self._outline.around(home.start)
        if not home:
            return []
        overrides = [
            value for each in sorted(self._descendants(home)) for value in self.own(each, attribute) or ()
        ]
        return self.inherited(home, attribute) + overrides

    def arguments(self, function: Block, parameter: bytes) -> list[Expression]:
        """What each call in this file passes; the default where it passes nothing."""
        declared = self._tokenizer.arguments(function.opener) or []
        if declared and declared[0][0].text in _INSTANCES:
            declared = declared[1:]
        names = [each[0].text.decode("latin-1") for each in declared if each[0].text != b"/"]
        wanted = parameter.decode("latin-1")
        if wanted not in names:
            return []
        positional = names[: names.index("*")] if "*" in names else names
        _, *default = split(next(each for each in declared if each[0].text == parameter), b"=")
        calls = [self._tokenizer.bind(opener, positional) for opener in self._calls(function)]
        passed = [call[wanted] for call in calls if wanted in call]
        return passed if calls and len(passed) == len(calls) else passed + default[:1]

    def bases(self, block: Block) -> list[bytes]:
        has_bases = self._text.startswith(b"(", block.opener)
        return [each[0].text for each in self._tokenizer.arguments(block.opener) or ()] if has_bases else []

    def _calls(self, function: Block) -> Iterator[int]:
        parent = self._outline.around(function.start)
        is_method = bool(parent and parent.is_class)
        if parent and function.name == b"__init__":
            function, parent, is_method = parent, self._outline.around(parent.start), False
        is_unique = len(self._by_name[function.name]) == 1
        if not is_unique and (not parent or len(self._names.bindings(function.name, parent)) > 1):
            return
        receivers = (b"self.", b"cls.", parent.name + b".") if parent and is_method else ()
        span = self._outline.span(None if is_method and is_unique else parent)
        for at in self._names.mentions(function.name, *span):
            opener = at + len(function.name)
            is_ours = (
                self._text.endswith(receivers, 0, at) if is_method else not self._text.endswith(b".", 0, at)
            )
            if is_ours and opener != function.opener and self._text.startswith(b"(", opener):
                yield opener

    def inherited(self, block: Block | None, attribute: bytes) -> list[Expression]:
        for _ in range(_MAX_ANCESTORS):
            if not block:
                break
            if (values := self.own(block, attribute)) is not None:
                return values
            block = next(filter(None, map(self._class, self.bases(block))), None)
        return []

    def own(self, block: Block, attribute: bytes) -> list[Expression] | None:
        """None if the class does not set it. What its methods set hides what its body does."""
        bindings = self._names.bindings(b"self." + attribute, block) or self._names.bindings(attribute, block)
        if not bindings:
            return None
        if any(each.how is not How.ASSIGNED for each in bindings):
            return []
        return [value for each in bindings if (value := self._names.value(each))]

    def _descendants(self, block: Block) -> set[Block]:
        found: set[Block] = set()
        pending = [block]
        while pending and self._tokenizer.spend(len(children := self._subclasses[pending.pop().name]) * 10):
            pending += [child for child in children if child not in found]
            found.update(children)
        return found

    def _class(self, name: bytes) -> Block | None:
        blocks = self._by_name[name]
        return blocks[0] if len(blocks) == 1 and blocks[0].is_class else None

    @lazy
    def _by_name(self) -> defaultdict[bytes, list[Block]]:
        found = defaultdict(list)
        for block in self._outline.blocks:
            found[block.name].append(block)
        return found

    @lazy
    def _subclasses(self) -> defaultdict[bytes, list[Block]]:
        found = defaultdict(list)
        for block in self._outline.blocks:
            for base in self.bases(block) if block.is_class else ():
                found[base].append(block)
        return found
