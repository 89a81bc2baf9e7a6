"""Which docstrings a module reads. Those are values, and the others documentation."""

import ast
import re
from collections import defaultdict
from collections.abc import Collection, Iterator

MAY_READ = re.compile(rb"__doc__|getdoc|\bhelp\(|\bdef [tp]_")
MODULE = "(module)"
SUBCLASSES = "(every class that has a base)"
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_PARSER_GENERATORS = {"ply", "sly", "lex", "yacc"}  # they take a rule from a docstring
# They make help, a schema or a prompt of the docstrings of whoever imports them.
_LIBRARIES = re.compile(
    r"(?:rich_)?click|typer|fire|argh|defopt|plac|cyclopts|clize|invoke|cmd2?|pydantic|fastapi|dspy|(?:fast)?mcp"
)
_PLAIN_DECORATOR = re.compile(
    r"""
      (?:\w+\.)? (?: (?:cached_)?property | [gs]etter | deleter | (?:static|class|abstract)method
        | (?:lru_)?cache | wraps | total_ordering | (?:async)?contextmanager | overload | override
        | final | dataclass | unique )
    | (?: pytest | unittest | mock | typing ) \..*
    """,
    re.VERBOSE,
)
_Owner = ast.Module | ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


def docstrings_read(tree: ast.Module, elsewhere: Collection[str]) -> dict[ast.AST, bool]:
    """Each statement whose string may be read, and whether it surely is. Other files read `elsewhere`."""
    owners: dict[str, list[_Owner]] = defaultdict(list, {MODULE: [tree]})
    imported: set[str] = set()
    nodes = list(ast.walk(tree))
    for node in nodes:
        if isinstance(node, _DEFINITIONS):
            owners[node.name].append(node)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                imported.update(alias.name.split("."), [alias.asname or ""])
            imported.update((getattr(node, "module", None) or "").split("."))
    surely, maybe = set(), set(elsewhere)
    for source in _sources(nodes):
        name = MODULE if source is None else _last_name(source)
        if name in owners:
            surely.add(name)
        elif source is None or _first_name(source) not in imported - {"", "sys"}:
            maybe.update(owners)  # such as a decorator's argument
    rules = surely if imported & _PARSER_GENERATORS else maybe
    rules.update(name for name, found in owners.items() if _is_a_rule(found[0]))
    surely.update(name for name, found in owners.items() if any(map(_reads_its_own, found)))
    return {
        owner.body[0]: name in surely
        for name in surely | maybe
        for owner in owners.get(name, ())
        if ast.get_docstring(owner, clean=False) is not None
    }


def docstrings_handed_over(tree: ast.Module, elsewhere: Collection[str]) -> set[ast.AST]:
    """The first statement of each definition that a decorator, a base class or a library may show."""
    nodes = list(_statements(tree))
    modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
    has_library = any(_LIBRARIES.fullmatch(module.partition(".")[0]) for module in modules)
    return {
        node.body[0]
        for node in nodes
        if isinstance(node, _DEFINITIONS)
        and (
            has_library
            or not all(map(_is_plain, node.decorator_list))
            or (SUBCLASSES in elsewhere and isinstance(node, ast.ClassDef) and node.bases)
        )
    }


def _statements(tree: ast.Module) -> Iterator[ast.AST]:
    pending: list[ast.AST] = [tree]
    while pending:
        yield (node := pending.pop())
        pending += [each for each in ast.iter_child_nodes(node) if not isinstance(each, ast.expr)]


def _is_plain(decorator: ast.expr) -> bool:
    callee = decorator.func if isinstance(decorator, ast.Call) else decorator
    first, last = _first_name(callee), _last_name(callee)
    return bool(_PLAIN_DECORATOR.fullmatch(last if first == last else f"{first}.{last}"))


def _sources(nodes: list[ast.AST]) -> Iterator[ast.expr | None]:
    """What each read takes a docstring from. None is the module. A copy into another docstring is no read."""
    copied = {each for node in nodes if _sets_a_docstring(node) for each in ast.walk(node)}
    reads = {node: source for node in nodes for source in _source_of(node)}
    if reads.keys() - copied:
        yield from reads.values()


def _source_of(node: ast.AST) -> Iterator[ast.expr | None]:
    match node:
        case ast.Name("__doc__", ast.Load()) | ast.Subscript(ast.Call(), ast.Constant("__doc__"), ast.Load()):
            yield None
        case ast.Attribute(source, "__doc__", ast.Load()):
            yield source
        case ast.Call(ast.Name("getattr"), [source, ast.Constant("__doc__"), *_]):
            yield source
        case ast.Call(ast.Name("getdoc" | "help") | ast.Attribute(_, "getdoc"), [source]):
            yield source


def _sets_a_docstring(node: ast.AST) -> bool:
    match node:
        case ast.Assign([target]) | ast.AugAssign(target):
            return _last_name(target) == "__doc__"
    return False


def _last_name(node: ast.expr) -> str:
    return node.id if isinstance(node, ast.Name) else getattr(node, "attr", "")


def _first_name(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _is_a_rule(owner: _Owner) -> bool:
    """As PLY names them: `t_NUMBER(t)` and `p_sum(p)`."""
    if not isinstance(owner, ast.FunctionDef) or owner.name in ("t_error", "p_error"):
        return False
    return owner.name.startswith(("t_", "p_")) and len({each.arg for each in owner.args.args} - {"self"}) == 1


def _reads_its_own(owner: _Owner) -> bool:
    """In the body of a class, `__doc__` is that of the class."""
    body = owner.body if isinstance(owner, ast.ClassDef) else ()
    nodes = (node for each in body if not isinstance(each, _DEFINITIONS) for node in ast.walk(each))
    return any(None in _source_of(node) for node in nodes)
