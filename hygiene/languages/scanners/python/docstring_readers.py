"""Which documentation strings a file reads. Those are values like any other string."""

import re
from bisect import bisect_left
from typing import NamedTuple

from hygiene.core.lazy import lazy
from hygiene.languages.patterns import verbose
from hygiene.languages.regions import Kind, Regions

# They make a grammar, options, help, a schema or a prompt of the docstrings of whoever imports them.
_LIBRARIES = rb"""
    spark_parser | dparser | docstring_parser | numpydoc | pydoc | griffe | sphinx\.ext\.napoleon
    | (?:rich_|async)?click | cloup | typer | fire | argh | defopt | plac | cyclopts | clize | tyro | cappa
    | simple_parsing | jsonargparse | absl (?: \.app | [ ]import[ ]app ) | invoke | cmd2? | gdb | streamlit
    | pydantic\w*+ | fastapi | flasgger | apispec | flask_rest\w++ | rest_framework | graphene
    | xmlrpc\.server | dspy | (?:fast)?mcp | langchain\w*+ | smolagents | llama_index | ell
"""
_READS_ANY = verbose(
    rb"""
      (?&statement_start) (?: from [ ]++ | import [ ]++ (?&others) ) (?&library) \b
    | (?&line_start) (?: from | import ) [ ] .*? \b [ps]ly \b  # projects carry copies of these two
    | \b (?: getdoc | get_docstring | func_doc | co_consts | builtins\.help ) \b
    | (?<! [\w.] ) (?: (?<! def[ ] ) help \( (?! \) ) | yacc\.yacc \( | lex\.lex \( )
    """,
    re.MULTILINE,
    line_start=rb"(?: ^ | \A \xef\xbb\xbf ) [ \t]*+",
    statement_start=rb"(?&line_start) | [;:] [ ]*+",
    library=_LIBRARIES,
    others=rb"(?: [\w. ]++ , [ ]*+ )*?",
)
# Whatever the library, a decorator of such a name makes help or a prompt of the docstring below it.
_REGISTERS = re.compile(
    rb"""(?: ^ | \A \xef\xbb\xbf ) [ \t]*+ @ [\w.]*? (?<! [a-z] )
    (?: (?:sub)?command | group | tool | prompt | magic | task | session ) (?! [\w.] )""",
    re.MULTILINE | re.VERBOSE,
)
# Rules for PLY or SPARK, and commands for `cmd`, whose import may be in another file.
_READ_BY_NAME = re.compile(
    rb"""def [ ]++ ( [pt]_\w++ | do_\w++ (?= \(self, ) )
    \( (?: self, [ ]? )? (?!self) \w++ (?: : [^,()]++ )? \)""",
    re.VERBOSE,
)
# An assignment reads nothing.
_DOC_ATTRIBUTE = re.compile(rb"__doc__\b(?![ \t]*+=(?!=|[ \t]*+[}!:]))")
_OWNER = re.compile(rb"(?<![\w.\x80-\xff])(\w++)\.\Z")
_HEADER = re.compile(rb"(?m)(?:^|\A\xef\xbb\xbf)([ \t]*+)(?:async[ \t]++)?(def|class)[ \t]++(\w*+)")
_LOOK_BACK = 100


class _Header(NamedTuple):
    offset: int
    indent: int
    is_class: bool
    name: bytes


class Readers:
    def __init__(self, text: bytes, regions: Regions) -> None:
        self._text = text
        self._regions = regions
        self._reads_any = any(self._is_code(each.end() - 1) for each in _READS_ANY.finditer(text))
        self._reads_module = False
        self._names: set[bytes] = set()
        """Of the functions and classes whose docstring is read."""
        for mention in _DOC_ATTRIBUTE.finditer(text):
            if regions.at(mention.start()) not in (Kind.COMMENT, Kind.DOCUMENTATION):
                self._note(mention.start())
        if self._names and not self._reads_any:
            copies_docstrings = b"wraps(" in text or b"update_wrapper(" in text
            self._reads_any = copies_docstrings or not self._names <= self._plain_names()
        for decorator in _REGISTERS.finditer(text):
            below = bisect_left(self._headers, (decorator.start(),))
            self._names.update(header.name for header in self._headers[below : below + 1])
        self._names.update(each[1] for each in _READ_BY_NAME.finditer(text) if self._is_code(each.start()))

    def may_read(self, start: int) -> bool:
        """`start` is that of a docstring."""
        if self._reads_any or not (self._reads_module or self._names):
            return self._reads_any
        headers_before = bisect_left(self._headers, (start,))
        return self._headers[headers_before - 1].name in self._names if headers_before else self._reads_module

    def _note(self, offset: int) -> None:
        before = self._text[max(offset - _LOOK_BACK, 0) : offset]
        if owner := _OWNER.search(before):
            self._names.add(owner[1])
        elif before.rstrip().endswith(b".") or not self._is_code(offset):
            self._reads_any = True  # `a.b.__doc__`, `getattr(a, "__doc__")`
        else:
            self._reads_module = True
            if header := self._enclosing_class(offset):
                self._names.add(header.name)

    def _enclosing_class(self, offset: int) -> _Header | None:
        """In the body of a class, `__doc__` is its own."""
        line = self._text[self._text.rfind(b"\n", 0, offset) + 1 : offset]
        indent = len(line) - len(line.lstrip())
        before = self._headers[: bisect_left(self._headers, (offset,))]
        return next((each for each in reversed(before) if each.is_class and each.indent < indent), None)

    def _plain_names(self) -> set[bytes]:
        """Those of `_names` that can only mean their definition: no argument or variable has them."""
        names = self._names.intersection(header.name for header in self._headers)
        other_uses = re.finditer(rb"(?<![\w.])(?<!def )(?<!class )(\w++)(?![(.])", self._text)
        return names - {use[1] for use in other_uses if use[1] in names and self._is_code(use.start())}

    @lazy
    def _headers(self) -> list[_Header]:
        found = (each for each in _HEADER.finditer(self._text) if self._is_code(each.start(2)))
        return [_Header(each.start(), len(each[1]), each[2] == b"class", each[3]) for each in found]

    def _is_code(self, offset: int) -> bool:
        return self._regions.at(offset) is Kind.CODE
