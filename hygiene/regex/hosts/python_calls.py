"""Finds the calls in a Python file that take a regex, and reads their arguments."""

import re
from collections.abc import Iterator

from hygiene.core.finding import Edit
from hygiene.languages.source import Source
from hygiene.regex.dialects import PYTHON, REGEX_PACKAGE
from hygiene.regex.hosts.python_names import Names
from hygiene.regex.hosts.python_strings import StringReader
from hygiene.regex.hosts.python_tokens import Token, Tokenizer
from hygiene.regex.site import MisplacedFlag, Site
from hygiene.regex.text import Text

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
_PYTEST = ("pytest.raises", "pytest.warns", "pytest.deprecated_call")
_ASSERTION = re.compile(r"assert(?:Not|Raises|Warns)?Regex|assert(?:Not)?RegexpMatches|assertRaisesRegexp")
_FLAG = re.compile(
    r"re(?:gex)?\.(?:RegexFlag\.)?(?:[AILMSUX]|ASCII|IGNORECASE|LOCALE|MULTILINE|DOTALL|UNICODE|VERBOSE|NOFLAG)"
)
_DOTTED_NAME_END = re.compile(rb"(?<![\w.\x80-\xff])[\w.\x80-\xff]*+\Z")
_PLAIN = re.compile(
    rb"""(?:[^\\()\[\]{}*+?^$]++|(?<=\.)[*+]|\\[.()\[\]]|\([\w '.,:=/-]*+\)|\{[A-Za-z_][\w.]*+\})*"""
)
_METHOD_CALL = re.compile(rb"\s*+\.(\w++)[ \t]*+\(")

Arguments = dict[str, list[Token]]


class CallReader:
    def __init__(self, source: Source, names: Names) -> None:
        self._source, self._text, self._names = source, source.scannable, names
        self._tokenizer = Tokenizer(self._text)
        self._strings = StringReader(source, self._tokenizer, self._value_of)

    def calls(self) -> Iterator[tuple[int, int]]:
        """The name of each call that might take a regex: its start, and the offset of its `(`."""
        imports = self._names.imports
        words = {"Regex", "Regexp", "RegexpMatches"} if b"Regex" in self._text else set()
        for local, qualified in imports.items():
            module, _, member = qualified.partition(".")
            if member in ("", "*"):
                words.update(
                    [name.partition(".")[2] for name in _PYTEST] if module == "pytest" else _FUNCTIONS
                )
            elif local.decode().isidentifier():
                words.add(local.decode())
        if not words:
            return
        # Starting at the parenthesis, the search runs at the speed of `memchr`.
        endings = "|".join(rf"(?<={word}\()|(?<={word} \()" for word in sorted(words))
        quick = "".join(sorted({word[-1] for word in words}))
        for call in re.finditer(rf"\((?<=[{quick} ]\()(?:{endings})".encode(), self._text):
            end = call.start() - self._text.endswith(b" ", 0, call.start())
            if name := _DOTTED_NAME_END.search(self._text, max(end - 100, 0), end):
                yield name.start(), call.start()

    def sites(self, start: int, opener: int) -> Iterator[Site]:
        name = self._text[start:opener].rstrip()
        receiver, _, method = name.decode("latin-1").rpartition(".")
        if not self._names.is_code(start + name.startswith(b".")) or self._text.endswith(b"def ", 0, start):
            return
        site = None
        if _ASSERTION.fullmatch(method):
            arguments = self._bind(opener, ("subject", "expected_regex"))
            pattern = next(
                (value for key, value in arguments.items() if key.endswith(("regex", "regexp"))), None
            )
            site = self._message_site(pattern)
        elif (function := self._names.qualified(name, start)) in _PYTEST:
            site = self._message_site(self._bind(opener, ()).get("match"))
        elif function and function.partition(".")[2] in _FUNCTIONS and not function.startswith("pytest"):
            site = self._function(function, opener)
        elif method in _METHODS and receiver:
            value = self._value_of(Token("name", start, start, name.rpartition(b".")[0], []))
            site = self._method(self._compiled(value), method, opener)
        if site:
            yield site._replace(expects_error=self._names.expects_error(start + name.startswith(b".")))

    def _message_site(self, tokens: list[Token] | None) -> Site | None:
        """Tests hold thousands of expected messages, most of them too plain to be at fault."""
        if not tokens or all(
            each.kind == "string" and _PLAIN.fullmatch(self._text, each.start, each.end) for each in tokens
        ):
            return None
        return Site(PYTHON, self._read(tokens))

    def _function(self, function: str, opener: int) -> Site | None:
        module, _, name = function.partition(".")
        arguments = self._bind(opener, _FUNCTIONS[name])
        if "pattern" not in arguments or module not in ("re", "regex"):
            return None
        pattern = arguments["pattern"]
        compiled = self._compiled(self._value_of(pattern[0])) if len(pattern) == 1 else None
        site = compiled or self._site(module, arguments)
        if name == "compile":
            closer = self._tokenizer.call_end(opener)
            chained = _METHOD_CALL.match(self._text, closer)
            if chained and chained[1].decode() in _METHODS:
                return self._method(site, chained[1].decode(), chained.end() - 1)
        return self._with_operands(site, arguments, takes_flags="flags" not in arguments)

    def _compiled(self, value: list[Token]) -> Site | None:
        """The site of `re.compile(...)`, if that is the whole expression."""
        if len(value) == 2 and value[0].kind == "name" and value[1].kind == "(":
            function = self._names.qualified(value[0].text, value[0].start)
            if function in ("re.compile", "regex.compile"):
                arguments = self._bind(value[1].start, _FUNCTIONS["compile"])
                return self._site(function.partition(".")[0], arguments) if "pattern" in arguments else None
        return None

    def _site(self, module: str, arguments: Arguments) -> Site:
        flags = self._flags(arguments["flags"]) if "flags" in arguments else None if "*" in arguments else []
        verbose = None if flags is None else any(flag.endswith((".X", ".VERBOSE")) for flag in flags)
        return Site(
            PYTHON if module == "re" else REGEX_PACKAGE, self._read(arguments["pattern"]), None, verbose
        )

    def _method(self, site: Site | None, method: str, opener: int) -> Site | None:
        return site and self._with_operands(site, self._bind(opener, _METHODS[method]), takes_flags=False)

    def _with_operands(self, site: Site, arguments: Arguments, takes_flags: bool) -> Site:
        if "repl" in arguments:
            site = site._replace(replacement=self._read(arguments["repl"]))
        for parameter in ("count", "maxsplit", "pos", "endpos"):
            value = arguments.get(parameter)
            if value and self._flags(value):
                start = value[0].start
                positional = not self._text[max(start - 20, 0) : start].rstrip().endswith(b"=")
                edit = Edit(start, start, b"flags=") if takes_flags and positional else None
                return site._replace(flag=MisplacedFlag(start, value[-1].end, parameter, edit))
        return site

    def _bind(self, opener: int, parameters: tuple[str, ...]) -> Arguments:
        """The arguments by parameter name. The key `*` says that more may hide in `*args` or `**kwargs`."""
        bound: Arguments = {}
        positions = iter(parameters)
        for tokens in self._tokenizer.arguments(opener) or ():
            if tokens[0].kind == "operator" and tokens[0].text.startswith(b"*"):
                bound["*"], positions = tokens, iter(())
            elif len(tokens) > 2 and tokens[1].text == b"=":
                bound[tokens[0].text.decode("latin-1")] = tokens[2:]
            elif parameter := next(positions, None):
                bound[parameter] = tokens
        return bound

    def _flags(self, tokens: list[Token], depth: int = 0) -> list[str] | None:
        """The names in a flag expression; None if it is anything else."""
        flags: list[str] = []
        for token in tokens:
            if token.kind == "operator" and token.text in (b"|", b"+"):
                continue
            name = self._names.qualified(token.text, token.start) if token.kind == "name" else None
            inner = token.inside if token.kind == "(" else self._value_of(token)
            found = [name] if name and _FLAG.fullmatch(name) else depth < 3 and self._flags(inner, depth + 1)
            if not found:
                return None
            flags += found
        return flags

    def _value_of(self, name: Token) -> list[Token]:
        is_variable = name.kind == "name" and b"." not in name.text and not name.text[:1].isdigit()
        start = self._names.value(name.text, name.start) if is_variable else None
        return [] if start is None else self._tokenizer.expression(start)

    def _read(self, tokens: list[Token]) -> Text:
        return Text(self._strings.read(tokens), self._source.text)
