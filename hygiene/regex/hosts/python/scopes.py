"""What the syntax tree says of imports, bindings, mutation, a call's result and expected errors."""

import ast
import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import islice

from hygiene.languages.source import Source
from hygiene.regex.hosts.python.guesses import MODULES, Use
from hygiene.regex.hosts.python.syntax import Syntax
from hygiene.regex.hosts.python.tokens import Expression, Token, Tokenizer

_Function = ast.FunctionDef | ast.AsyncFunctionDef
_Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_Scope = _Function | ast.Lambda | ast.ClassDef | ast.Module | _Comprehension

_INSTANCES = ("self", "cls")
_SAME_ITEMS = ("sorted", "reversed", "list", "tuple", "set", "frozenset")
_LEAVE_A_TABLE_ALONE = (*_SAME_ITEMS, "join", "len", "enumerate", "items", "keys", "values", "get")
_TAKES_PLAIN_TEXT = re.compile(r"escape|(?:starts|ends)with|r?find|replace|translate|fnmatch\w*|i?glob")
_ASKS_FOR_TRUTH = re.compile(r"bool|any|all|assert(?:True|False|IsNone|IsNotNone)")
_EXPECTS_AN_ERROR = re.compile(r"(?i)raises|warns")
_MATCHES = ("search", "match", "fullmatch", "finditer")
_ABOUT_GROUPS = ("groups", "groupdict", "lastindex", "lastgroup")
_MAX_DEPTH = 6
_MAX_VALUES = 2000


class _Fate(Enum):
    SEARCHED = auto()  # of a compiled pattern
    TESTED = auto()
    START_READ = auto()
    TEXT_READ = auto()
    UNKNOWN = auto()


class Scopes:
    """Answers as `Names` describes. Raises `Rejected` for a file that does not parse."""

    def __init__(self, source: Source, tokenizer: Tokenizer) -> None:
        self._syntax, self._tokenizer = Syntax(source), tokenizer
        self._parents = self._syntax.parents

    def qualified(self, name: Token) -> str:
        head, dot, rest = name.text.decode("latin-1").partition(".")
        use = self._syntax.expression(name.start, name.start + len(head))
        if not isinstance(use, ast.Name):
            return ""
        # `regex = None` after a failed import leaves it the module wherever it is called.
        bindings = [each for each in self._bindings(use) if not _is_none(self._assigned(each))]
        origins = [self._origin(each) for each in bindings]
        if not origins:
            return max((self._origin(star) for star in self._syntax.mentions["*"]), default="").replace(
                "*", head + dot + rest
            )
        # Of a fallback pair, `regex` wins, as it accepts more.
        return max(origins) + dot + rest if all(origins) else ""

    def values(self, name: Token) -> list[Expression]:
        node = self._syntax.expression(name.start, name.end)
        return self._as_tokens(each for each in self._values(node, 0) if each is not node) if node else []

    def items(self, expression: Expression) -> list[Expression]:
        node = self._syntax.expression(expression[0].start, expression[-1].end)
        return self._as_tokens(self._items(node, 0)) if node else []

    def use(self, start: int, end: int) -> Use | None:
        call = self._syntax.closed_at.get(end)
        if not call:
            return None
        fates = self._fates(call, 0)
        return Use(
            only_tests=fates <= {_Fate.SEARCHED, _Fate.TESTED},
            reads_groups=self._reads_groups(call, 0),
            only_starts=fates <= {_Fate.SEARCHED, _Fate.TESTED, _Fate.START_READ},
            counts_on_a_match=fates == {_Fate.TEXT_READ},
        )

    def expects_error(self, offset: int) -> bool:
        """Under `assertRaises` or its kin, or where `re.error` is caught."""
        # The offset may be a little way into a string, behind its prefix and quotes.
        starts = (self._syntax.starting_at[at] for at in range(offset, offset - 6, -1))
        for child, parent in self._syntax.outwards(next(filter(None, starts), [self._syntax.root])[0]):
            match parent:
                case ast.With(items, body) | ast.AsyncWith(items, body) if child in body:
                    if any(_EXPECTS_AN_ERROR.search(_called(each.context_expr)) for each in items):
                        return True
                case ast.Call() if isinstance(child, ast.Lambda) and _EXPECTS_AN_ERROR.search(
                    _called(parent)
                ):
                    return True
                case ast.Try(body, handlers) if child in body:
                    caught = (node for each in handlers if each.type for node in ast.walk(each.type))
                    if any(_last_name(node) in ("error", "PatternError") for node in caught):
                        return True
                case ast.FunctionDef() | ast.AsyncFunctionDef():
                    break
        return False

    def _as_tokens(self, nodes: Iterator[ast.expr]) -> list[Expression]:
        spans = ((self._syntax.start(each), self._syntax.end(each)) for each in islice(nodes, _MAX_VALUES))
        return [tokens for span in spans if (tokens := self._tokenizer.between(*span))]

    # Bindings

    def _mentions(self, name: str) -> list[ast.AST]:
        found = self._syntax.mentions[name]
        return found if self._tokenizer.spend(len(found)) else []

    def _scopes(self, node: ast.AST) -> Iterator[ast.AST]:
        """From the inside out."""
        return (parent for _, parent in self._syntax.outwards(node) if isinstance(parent, _Scope))

    def _bound_in(self, scope: ast.AST, name: str) -> list[ast.AST]:
        """A `global` or `nonlocal` anywhere counts too, as its function may bind the name at any time."""
        return [
            each
            for each in self._mentions(name)
            if isinstance(each, ast.Global | ast.Nonlocal)
            or (
                not isinstance(each, ast.Attribute)
                and not _is_read(each)
                and next(self._scopes(each)) is scope
            )
        ]

    def _bindings(self, use: ast.Name) -> list[ast.AST]:
        in_function = False
        for scope in self._scopes(use):
            is_hidden = in_function and isinstance(scope, ast.ClassDef)
            if not is_hidden and (found := self._bound_in(scope, use.id)):
                return found
            in_function = in_function or not isinstance(scope, _Comprehension)
        return []

    def _binding(self, use: ast.AST) -> ast.AST | None:
        """The one that is sure to reach this use of a variable or an attribute."""
        match use:
            case ast.Name():
                found = self._bindings(use)
                return found[0] if len(found) == 1 else self._latest(found, use)
            case ast.Attribute(ast.Name(owner), attribute) if owner in _INSTANCES:
                classes = (scope for scope in self._scopes(use) if isinstance(scope, ast.ClassDef))
                return self._member(next(classes, None), attribute, 0)
            case ast.Attribute(ast.Name() as owner, attribute):
                return self._member(self._binding(owner), attribute, 0)
        return None

    def _latest(self, bindings: list[ast.AST], use: ast.Name) -> ast.AST | None:
        """The last one before the use in its own scope, unless that stands in a block that has ended."""
        targets = [each for each in bindings if isinstance(each, ast.Name)]
        others = [each for each in bindings if not isinstance(each, ast.Name | ast.arg)]
        functions = (scope for scope in self._scopes(use) if not isinstance(scope, _Comprehension))
        if others or not targets or next(self._scopes(targets[0])) is not next(functions):
            return None
        # An assignment takes effect after its value.
        ends = {self._syntax.end(self._assigned(each) or each): each for each in targets}
        earlier = [end for end in ends if end <= self._syntax.start(use)]
        if not earlier:
            return next((each for each in bindings if isinstance(each, ast.arg)), None)
        target = ends[max(earlier)]
        statement = next(each for _, each in self._syntax.outwards(target) if isinstance(each, ast.stmt))
        if isinstance(statement, ast.For):
            block = statement.body
        else:
            fields = (value for _, value in ast.iter_fields(self._parents[statement]))
            block = next(each for each in fields if isinstance(each, list) and statement in each)
        return target if any(child in block for child, _ in self._syntax.outwards(use)) else None

    def _member(self, owner: ast.AST | None, attribute: str, depth: int) -> ast.AST | None:
        """What a class's methods set hides what its body does, and that what its bases in this file do."""
        if not isinstance(owner, ast.ClassDef) or depth > _MAX_DEPTH:
            return None
        stores = (each for each in self._mentions(attribute) if isinstance(each, ast.Attribute))
        found: list[ast.AST] = [each for each in stores if not _is_read(each) and owner in self._scopes(each)]
        if found := found or self._bound_in(owner, attribute):
            return found[0] if len(found) == 1 else None
        bases = (self._binding(base) for base in owner.bases if isinstance(base, ast.Name))
        return next(filter(None, (self._member(base, attribute, depth + 1) for base in bases)), None)

    def _uses(self, binding: ast.AST) -> list[ast.AST]:
        """Within the binding's scope, also where another hides it. An attribute may be read anywhere."""
        scope = next(self._scopes(binding))
        found = [each for each in self._mentions(_last_name(binding)) if _is_read(each)]
        if isinstance(binding, ast.Attribute) or isinstance(scope, ast.ClassDef):
            return found
        return [each for each in found if isinstance(each, ast.Name) and scope in self._scopes(each)]

    def _origin(self, binding: ast.AST) -> str:
        """Such as `re.sub`, if it is an import from one of `MODULES`."""
        match binding, self._parents[binding]:
            case ast.alias(name), ast.Import() if name in MODULES:
                return name
            case ast.alias(name), ast.ImportFrom(module, level=0) if module in MODULES:
                return f"{module}.{name}"
        return ""

    # Values

    def _assigned(self, target: ast.AST) -> ast.expr | None:
        parent = self._parents[target]
        return parent.value if isinstance(parent, ast.Assign | ast.AnnAssign | ast.NamedExpr) else None

    def _values(self, node: ast.expr, depth: int) -> Iterator[ast.expr]:
        """The node itself, if no more is known."""
        binding = self._binding(node) if depth < _MAX_DEPTH and self._tokenizer.spend(10) else None
        found = self._given_to(binding, depth + 1) if binding else []
        if binding and not all(map(_is_immutable, found)) and any(map(self._may_change, self._uses(binding))):
            found = []
        for each in found:
            yield from self._values(each, depth + 1)
        if not found:
            yield node

    def _given_to(self, binding: ast.AST, depth: int) -> list[ast.expr]:
        if value := self._assigned(binding):
            return [value]
        if not isinstance(binding, ast.Name | ast.arg) or any(map(self._takes_as_text, self._uses(binding))):
            return []
        return self._arguments(binding) if isinstance(binding, ast.arg) else self._looped(binding, depth)

    def _looped(self, target: ast.AST, depth: int) -> list[ast.expr]:
        """What a loop gives to its variable, or to one in a tuple of them."""
        match self._parents[target]:
            case ast.For(iter=iterable) | ast.comprehension(iter=iterable):
                return list(islice(self._items(iterable, depth), _MAX_VALUES))
            case ast.Tuple(targets) as row if not _has_star(targets):
                rows = (each for item in self._looped(row, depth) for each in self._values(item, depth))
                cells = (each.elts for each in rows if isinstance(each, ast.Tuple | ast.List))
                column = targets.index(target)  # type: ignore[arg-type]
                return [each[column] for each in cells if len(each) == len(targets) and not _has_star(each)]
        return []

    def _items(self, node: ast.expr, depth: int) -> Iterator[ast.expr]:
        for table in self._values(node, depth) if depth < _MAX_DEPTH else ():
            match table:
                case ast.List(items) | ast.Tuple(items) | ast.Set(items):
                    yield from items
                case ast.Dict(keys):
                    yield from filter(None, keys)
                case ast.Call(ast.Name(function), [inner]) if function in _SAME_ITEMS:
                    yield from self._items(inner, depth + 1)
                case ast.Call(ast.Attribute(inner, "keys" | "values" | "items" as view), []):
                    for each in self._values(inner, depth + 1):
                        yield from _view(each, view) if isinstance(each, ast.Dict) else ()

    def _arguments(self, parameter: ast.arg) -> list[ast.expr]:
        """What each call in this file passes; the default where it passes nothing."""
        function = next(self._scopes(parameter))
        if not isinstance(function, _Function):
            return []
        declared = function.args
        positional = [each for each in declared.posonlyargs + declared.args if each.arg not in _INSTANCES]
        defaults = dict(zip(reversed(positional), reversed(declared.defaults), strict=False))
        default = (defaults | dict(zip(declared.kwonlyargs, declared.kw_defaults, strict=True))).get(
            parameter
        )
        passed = []
        for use in self._mentions(function.name):
            call = self._parents[use]
            if isinstance(call, ast.Call) and call.func is use and self._binding(use) is function:
                given = {each.arg: value for each, value in zip(positional, call.args, strict=False)}
                given |= {each.arg: each.value for each in call.keywords if each.arg}
                is_unbound = isinstance(use, ast.Attribute) and _last_name(use.value) not in _INSTANCES
                if not _has_star(call.args) and not (is_unbound and not function.decorator_list):
                    passed.append(given.get(parameter.arg, default))
        return [each for each in dict.fromkeys(passed or [default]) if each]

    # Uses

    def _may_change(self, use: ast.AST) -> bool:
        """A list, a set or a dict is trusted only if each use of it is known to leave it alone."""
        match self._parents[use]:
            case ast.For() | ast.comprehension() | ast.Compare() | ast.BinOp() | ast.Starred():
                return False
            case ast.Subscript(ctx=ast.Load()):
                return False
            case ast.Attribute(attr=method):
                return method not in _LEAVE_A_TABLE_ALONE
            case parent:
                return _called(parent) not in _LEAVE_A_TABLE_ALONE

    def _takes_as_text(self, use: ast.AST) -> bool:
        """Then the variable holds plain text or a glob, at least some of the time."""
        match self._parents[use]:
            case ast.Compare(ops=[ast.In() | ast.NotIn() | ast.Eq() | ast.NotEq()]):
                return True
            case ast.Attribute(attr="startswith" | "endswith"):
                return True
            case parent:
                return bool(_TAKES_PLAIN_TEXT.fullmatch(_called(parent)))

    def _fates(self, node: ast.AST, depth: int) -> set[_Fate]:
        """What becomes of a match, or of all that a compiled pattern matches."""
        match parent := self._parents[node]:
            case _ if depth > _MAX_DEPTH or not self._tokenizer.spend(1):
                return {_Fate.UNKNOWN}
            case ast.If(test) | ast.While(test) | ast.IfExp(test) | ast.Assert(test) if node is test:
                return {_Fate.TESTED}
            case ast.UnaryOp(ast.Not()) | ast.Compare(comparators=[ast.Constant(None)]):
                return {_Fate.TESTED}
            case ast.comprehension(ifs=conditions) if node in conditions:
                return {_Fate.TESTED}
            case ast.BoolOp() | ast.GeneratorExp():
                return self._fates(parent, depth)
            case ast.Attribute(attr="search" | "match" | "fullmatch" as method):
                call = self._parents[parent]
                fates = {_Fate.TESTED} if _called(call) == "filter" else self._fates(call, depth + 1)
                return fates | {_Fate.SEARCHED} if method == "search" else fates
            case ast.Attribute(attr="start"):
                call = self._parents[parent]
                return {_Fate.START_READ if isinstance(call, ast.Call) and not call.args else _Fate.UNKNOWN}
            case ast.Attribute(attr="group" | "end" | "span"):
                return {_Fate.TEXT_READ}
            case ast.Subscript(value) if node is value:
                return {_Fate.TEXT_READ}
            case ast.Assign([target]) | ast.AnnAssign(target) | ast.NamedExpr(target):
                uses = self._uses(target) + ([parent] if isinstance(parent, ast.NamedExpr) else [])
                fates = set()
                for use in uses:
                    fates |= self._fates(use, depth + 1)
                    if _Fate.UNKNOWN in fates:  # that settles it, and the rest would use up the file's budget
                        break
                return fates or {_Fate.UNKNOWN}
        return {_Fate.TESTED if _ASKS_FOR_TRUTH.fullmatch(_called(parent)) else _Fate.UNKNOWN}

    def _reads_groups(self, node: ast.AST, depth: int) -> bool:
        """Of a match, or of what a compiled pattern matches."""
        match self._parents[node]:
            case _ if depth > _MAX_DEPTH or not self._tokenizer.spend(1):
                return False
            case ast.Subscript(slice=group):
                return not _is_zero(group)
            case ast.Attribute(attr=attribute) as parent:
                call = self._parents[parent]
                if attribute in _MATCHES:
                    return self._reads_groups(call, depth + 1)
                has_number = isinstance(call, ast.Call) and not all(map(_is_zero, call.args))
                return attribute in _ABOUT_GROUPS or (
                    attribute in ("group", "start", "end", "span") and has_number
                )
            case (
                ast.Assign([target, *_])
                | ast.AnnAssign(target)
                | ast.NamedExpr(target)
                | ast.For(target)
                | ast.comprehension(target)
            ):
                return any(self._reads_groups(use, depth + 1) for use in self._uses(target))
        return False


def _last_name(node: ast.AST) -> str:
    match node:
        case ast.Name(name) | ast.Attribute(attr=name) | ast.arg(name):
            return name
    return ""


def _called(node: ast.AST) -> str:
    return _last_name(node.func) if isinstance(node, ast.Call) else ""


def _is_read(node: ast.AST) -> bool:
    return isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load)


def _is_none(node: ast.AST | None) -> bool:
    return isinstance(node, ast.Constant) and node.value is None


def _is_zero(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and node.value == 0


def _is_immutable(node: ast.AST) -> bool:
    return not isinstance(node, ast.List | ast.Set | ast.Dict) and _called(node) not in _SAME_ITEMS


def _has_star(nodes: list[ast.expr]) -> bool:
    return any(isinstance(each, ast.Starred) for each in nodes)


def _view(table: ast.Dict, view: str) -> Iterator[ast.expr]:
    for key, value in zip(table.keys, table.values, strict=True):
        if key:
            pair = ast.copy_location(ast.Tuple([key, value]), table)
            yield {"keys": key, "values": value, "items": pair}[view]
