"""The token tables of Pygments lexers."""

from collections.abc import Iterator

from hygiene.regex.dialects import PYTHON
from hygiene.regex.hosts.python.file import PythonFile
from hygiene.regex.hosts.python.literals import elements, entries
from hygiene.regex.hosts.python.outline import Block
from hygiene.regex.hosts.python.tokens import Expression
from hygiene.regex.site import Site

_WITH_DEFAULT_FLAGS = (b"RegexLexer", b"ExtendedRegexLexer")


def lexer_rules(file: PythonFile) -> Iterator[tuple[Expression, bool | None]]:
    """The pattern of each rule, and whether its lexer's flags make it verbose."""
    for block in file.outline.blocks:
        if block.is_class and any(base.endswith(b"Lexer") for base in file.members.bases(block)):
            verbose = _is_verbose(file, block)
            states = [
                state for table in file.members.own(block, b"tokens") or () for _, state in entries(table)
            ]
            for rule in (rule for state in states for rule in file.values.items(state)):
                if parts := elements(rule):
                    yield parts[0], verbose


def rule_sites(file: PythonFile, pattern: Expression, verbose: bool | None) -> list[Site]:
    return [Site(PYTHON, text, verbose=verbose, whole=False) for text in file.strings.readings(pattern)]


def _is_verbose(file: PythonFile, lexer: Block) -> bool | None:
    if flags := file.members.inherited(lexer, b"flags"):
        return file.is_verbose(flags[-1])
    bases = [base.rpartition(b".")[2] for base in file.members.bases(lexer)]
    return False if bases[0] in _WITH_DEFAULT_FLAGS else None
