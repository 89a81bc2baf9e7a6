"""Finds the calls in a Python file that take a regex, and reads their arguments."""

import re
import string
from collections.abc import Iterator
from typing import NamedTuple

from hygiene.core.encoding import BOM
from hygiene.core.finding import Edit
from hygiene.languages.regions import Kind
from hygiene.languages.source import Source
from hygiene.regex.dialects import PYTHON, REGEX_PACKAGE
from hygiene.regex.hosts.python.guesses import Guesses, Names
from hygiene.regex.hosts.python.strings import StringReader
from hygiene.regex.hosts.python.tokens import Arguments, Expression, Token, Tokenizer, bind, listed, split
from hygiene.regex.site import MisplacedFlag, Site
from hygiene.regex.text import occurrences

_SEARCHES = ("search", "match", "fullmatch", "findall", "finditer")
_FUNCTIONS = {
    "compile": ("pattern", "flags"),
    "split": ("pattern", "string", "maxsplit", "flags"),
    **dict.fromkeys(_SEARCHES, ("pattern", "string", "flags")),
    **dict.fromkeys(("sub", "subn"), ("pattern", "repl", "string", "count", "flags")),
}
_METHODS = {
    "split": ("string", "maxsplit"),
    **dict.fromkeys(_SEARCHES, ("string", "pos", "endpos")),
    **dict.fromkeys(("sub", "subn"), ("repl", "string", "count")),
}
_COMPILE = ("re.compile", "regex.compile")
_PYTEST = ("pytest.raises", "pytest.warns", "pytest.deprecated_call")
_ASSERTION = re.compile(r"assert(?:Not|Raises|Warns)?Regex|assert(?:Not)?RegexpMatches|assertRaisesRegexp")
_FLAG = re.compile(
    r"re(?:gex)?\.(?:RegexFlag\.)?(?:[AILMSUX]|ASCII|IGNORECASE|LOCALE|MULTILINE|DOTALL|UNICODE|VERBOSE|NOFLAG)"
)
_NAME_BYTES = (string.ascii_letters + string.digits + "_.").encode() + bytes(range(0x80, 0x100))
_REST_OF_CALLEE = re.compile(rb"(\w*+(?:\.\w++)?) ?\(")
_LEXER_TABLE = re.compile(rb"[ \t](tokens) ?= ?\{")
_TARGET = re.compile(rb"(\w++)[ \t]*+(?::[^=\n]*+)?=[\s(]*+\Z")
_METHOD_CALL = re.compile(rb"\s*+\.(\w++)[ \t]*+\(")
# Tests hold thousands of expected messages, most of them too plain to be at fault.
_PLAIN_TEXT = rb"""[^\\()\[\]{}*+?^$|"'\n]++ | (?<=[^|"']\.)[*+] | \\[.()\[\]] | \{[A-Za-z_][\w.]*+\}"""
_PLAIN_MESSAGE = re.compile(
    rb"""\( \s*+ (?: [\w.]++ | \([\w., ]*+\) )
    (?: \) | , \s*+ (?:match=)? (?: [rf]{0,2} (?: "(?: %b | ' )*+" | '(?: %b | " )*+' ) \s*+ )++ [,)] )"""
    % (_PLAIN_TEXT, _PLAIN_TEXT),
    re.VERBOSE,
)


class Call(NamedTuple):
    """One that might take a regex; or a lexer's table."""

    name: Token
    opener: int
    """The offset of its bracket."""


def suspected_calls(text: bytes, guesses: Guesses) -> list[Call]:
    words = {b"Regex"}
    for local, qualified in guesses.imports.items():
        if local == b"*":
            words.update(name.rpartition(".")[2].encode() for name in (*_FUNCTIONS, *_PYTEST))
        else:
            words.add(local if "." in qualified else local + b".")
    calls = dict(each for word in words for each in _calls_with(text, word))
    compiles = (name.start for name in calls.values() if guesses.qualified(name) in _COMPILE)
    targets = (_TARGET.search(text, max(start - 120, 0), start) for start in compiles)
    for word in {target[1] + b"." for target in targets if target}:
        calls.update(each for each in _calls_with(text, word) if (b"." + word) in (b"." + each[1].text))
    for table in _LEXER_TABLE.finditer(text) if b"pygments" in text and b"Lexer)" in text else ():
        calls[table.end() - 1] = Token("table", *table.span(1), table[1], [])
    return [Call(name, opener) for opener, name in sorted(calls.items())]


def _calls_with(text: bytes, word: bytes) -> Iterator[tuple[int, Token]]:
    for at in occurrences(text, word):
        if word.endswith(b".") and text[at - 1 : at].isalnum():
            continue
        if rest := _REST_OF_CALLEE.match(text, at + len(word)):
            before = text[max(at - 100, 0) : at].removeprefix(BOM)
            start = at - (len(before) - len(before.rstrip(_NAME_BYTES)))
            yield rest.end() - 1, Token("name", start, rest.end(1), text[start : rest.end(1)], [])


class CallReader:
    def __init__(self, source: Source, tokenizer: Tokenizer, names: Names) -> None:
        self._source, self._text, self._tokenizer, self._names = source, tokenizer.text, tokenizer, names
        self.strings = StringReader(source, tokenizer, names)
        self._may_match_whole = source.holds(b"fullmatch")

    def sites(self, call: Call) -> list[Site]:
        name, opener = call
        if name.kind == "table":
            return self._lexer_rules(name.start, opener)
        owner, _, last = name.text.rpartition(b".")
        method, function = last.decode("latin-1"), self._names.qualified(name)
        module, _, member = function.partition(".")
        if _ASSERTION.fullmatch(method) or function in _PYTEST:
            pattern = self._expected(call, is_pytest=function in _PYTEST)
            readings = self.strings.readings(pattern) if pattern else []
            return [Site(PYTHON, text, extent_matters=False, whole=False) for text in readings]
        if module in ("re", "regex") and member in _FUNCTIONS:
            return self._function(module, member, name.start, opener)
        if method in _METHODS and owner:
            compiled = self._compiled([name._replace(text=owner, end=name.start + len(owner))])
            return self._method(compiled, method, name.start, opener)
        return []

    def _lexer_rules(self, start: int, opener: int) -> list[Site]:
        """A Pygments lexer has a list of rules for each state. Its flags may come from a base class."""
        table = self._tokenizer.group(opener)
        if not table or not self._names.use(start, table.end):
            return []
        has_default_flags = b"RegexLexer)" in self._text[self._text.rfind(b"\nclass ", 0, start) + 1 : start]
        verbose = False if has_default_flags and not re.search(rb"VERBOSE|re\.X", self._text) else None
        states = (token for entry in listed(table) for token in split(entry, b":")[-1] if token.kind == "[")
        rules = (listed(rule[0]) for state in states for rule in listed(state) if rule[0].kind == "(")
        readings = (text for rule in rules if len(rule) > 1 for text in self.strings.readings(rule[0]))
        return [Site(PYTHON, text, verbose=verbose, whole=False) for text in readings]

    def asserts_a_literal(self, call: Call) -> bool:
        """As in `self.assertRegex(text, "...")`."""
        if not _ASSERTION.fullmatch(call.name.text.rpartition(b".")[2].decode("latin-1")):
            return False
        is_literal = all(token.kind == "string" for token in self._expected(call, is_pytest=False))
        return is_literal and self._source.regions.at(call.opener) is Kind.CODE

    def _expected(self, call: Call, is_pytest: bool) -> Expression:
        """The pattern of an assertion, unless it is plain."""
        group = None if _PLAIN_MESSAGE.match(self._text, call.opener) else self._tokenizer.group(call.opener)
        if not group or not self._names.use(call.name.start, group.end):
            return []
        if is_pytest:
            return bind(group, ()).get("match", [])
        arguments = bind(group, ("subject", "expected_regex"))
        return next((value for key, value in arguments.items() if key.endswith(("regex", "regexp"))), [])

    def _function(self, module: str, name: str, start: int, opener: int) -> list[Site]:
        group = self._tokenizer.group(opener)
        use = group and self._names.use(start, group.end)
        if not group or not use:
            return []
        arguments = bind(group, _FUNCTIONS[name])
        sites = self._compiled(arguments.get("pattern", [])) or self._patterns(module, arguments)
        if misjoined := self._misjoined_flags(arguments.get("flags", [])):
            return [site._replace(flag=misjoined) for site in sites]
        if name != "compile":
            return self._used(sites, name, arguments, start, group.end)
        chained = _METHOD_CALL.match(self._text, group.end)
        if chained and chained[1].decode() in _METHODS:
            return self._method(sites, chained[1].decode(), start, chained.end() - 1)
        whole = None if self._may_match_whole else False
        return [
            site._replace(
                whole=whole,
                extent_matters=not use.only_tests,
                text_matters=not use.only_starts,
                must_match=use.counts_on_a_match,
                groups_are_read=use.reads_groups,
            )
            for site in sites
        ]

    def _compiled(self, expression: Expression) -> list[Site]:
        """The sites of `re.compile(...)`, if the expression stands for that."""
        sites = []
        for value in self.strings.values(expression):
            match value:
                case [Token("name") as name, Token("(") as group]:
                    if (function := self._names.qualified(name)) in _COMPILE:
                        sites += self._patterns(
                            function.partition(".")[0], bind(group, _FUNCTIONS["compile"])
                        )
        return sites

    def _patterns(self, module: str, arguments: Arguments) -> list[Site]:
        if "pattern" not in arguments:
            return []
        verbose = None if "*" in arguments else False
        if "flags" in arguments:
            flags = self._flags(arguments["flags"])
            verbose = None if flags is None else any(flag.endswith((".X", ".VERBOSE")) for flag in flags)
        dialect = PYTHON if module == "re" else REGEX_PACKAGE
        return [Site(dialect, text, verbose=verbose) for text in self.strings.readings(arguments["pattern"])]

    def _method(self, sites: list[Site], method: str, start: int, opener: int) -> list[Site]:
        if not sites or not (group := self._tokenizer.group(opener)):
            return []
        # The flags were given to `compile`, so a misplaced one cannot be mended here.
        return self._used(sites, method, {**bind(group, _METHODS[method]), "flags": []}, start, group.end)

    def _used(self, sites: list[Site], method: str, arguments: Arguments, start: int, end: int) -> list[Site]:
        """The sites, with what this use of them adds."""
        if not (use := self._names.use(start, end)):
            return []
        # Which of several replacements goes with which of several patterns is not known.
        replacements = self.strings.readings(arguments["repl"]) if "repl" in arguments else []
        is_paired = len(replacements) == 1 and (len(sites) == 1 or arguments["repl"][0].kind == "string")
        flag = self._misplaced_flag(arguments)
        return [
            site._replace(
                replacement=replacements[0] if is_paired else None,
                extent_matters=not (method in _SEARCHES and use.only_tests),
                text_matters=not (method in ("search", "match") and use.only_starts),
                must_match=method == "match" and use.counts_on_a_match,
                groups_are_read=method in _SEARCHES and use.reads_groups,
                whole=method == "fullmatch",
                flag=flag,
            )
            for site in sites
        ]

    def _flags(self, expression: Expression, lookups: int = 2) -> list[str] | None:
        """The names in a flag expression, through that many variables. None if it is anything else."""
        flags: list[str] = []
        for token in expression:
            if token.kind == "operator" and token.text in (b"|", b"+"):
                continue
            if token.kind == "name" and _FLAG.fullmatch(name := self._names.qualified(token)):
                flags.append(name)
                continue
            values = self.strings.values([token]) if lookups else []
            inner = self._flags(values[0], lookups - 1) if len(values) == 1 else None
            if not inner:
                return None
            flags += inner
        return flags

    def _misjoined_flags(self, flags: Expression) -> MisplacedFlag | None:
        """`re.I & re.M` is no flag at all, and `re.I or re.M` only the first."""
        if len(flags) != 3 or flags[1].text not in (b"&", b"or", b"and") or not self._flags(flags[::2], 0):
            return None
        start, end = flags[1].start, flags[1].end
        return MisplacedFlag(start, end, "flags", Edit(start, end, b"|"))

    def _misplaced_flag(self, arguments: Arguments) -> MisplacedFlag | None:
        for parameter in ("string", "count", "maxsplit", "pos", "endpos"):
            value, is_text = arguments.get(parameter), parameter == "string"
            if value and self._flags(value, lookups=0 if is_text else 2):
                start = value[0].start
                is_named = self._text[max(start - 20, 0) : start].rstrip().endswith(b"=")
                can_be_named = not (is_text or is_named or "flags" in arguments)
                edit = Edit(start, start, b"flags=") if can_be_named else None
                return MisplacedFlag(start, value[-1].end, parameter, edit)
        return None
