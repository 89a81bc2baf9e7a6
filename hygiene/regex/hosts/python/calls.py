"""Finds the calls in a Python file that take a regex, and reads their arguments."""

import re
import string

from hygiene.core.finding import Edit
from hygiene.core.lazy import lazy
from hygiene.languages.patterns import verbose
from hygiene.regex.dialects import PYTHON, REGEX_PACKAGE
from hygiene.regex.hosts.python.context import only_asks_whether
from hygiene.regex.hosts.python.file import PythonFile
from hygiene.regex.hosts.python.tokens import Arguments, Expression, Token
from hygiene.regex.hosts.python.values import receiver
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
_NAME_BYTES = (string.ascii_letters + string.digits + "_.").encode() + bytes(range(0x80, 0x100))
_TARGET = re.compile(rb"(\w++)[ \t]*+(?::[^=\n]*+)?=[\s(]*+\Z")
_METHOD_CALL = re.compile(rb"\s*+\.(\w++)[ \t]*+\(")
# Tests hold thousands of expected messages, most of them too plain to be at fault.
_PLAIN_MESSAGE = verbose(
    rb"""\s*+ (?: [rf]{0,2} (?: "(?: (?&plain) | ' )*+" | '(?: (?&plain) | " )*+' ) \s*+ )++ [,)]""",
    plain=rb"""[^\\()\[\]{}*+?^$|"'\n]++ | (?<=[^|"']\.)[*+] | \\[.()\[\]] | \{[A-Za-z_][\w.]*+\}""",
)
_FIRST_ARGUMENT = re.compile(rb"\(\s*+(?:[\w.]++|\([\w., ]*+\)),(?:\s*+match=)?")


class CallReader:
    def __init__(self, file: PythonFile) -> None:
        self._file, self._text = file, file.text
        self._may_match_whole = b"fullmatch" in file.text

    @lazy
    def calls(self) -> list[tuple[Token, int]]:
        """The name of each call that might take a regex, and the offset of its `(`."""
        endings = [word.encode() + opener for word in self._last_words() for opener in (b"(", b" (")]
        found = {}
        for ending in endings:
            for at in occurrences(self._text, ending):
                before = self._text[max(at - 100, 0) : at]
                start = at - (len(before) - len(before.rstrip(_NAME_BYTES)))
                name = self._text[start : at + len(ending) - 1].rstrip()
                if not self._text.endswith(b"def ", 0, start):
                    found[at + len(ending) - 1] = Token("name", start, start + len(name), name, [])
        return [(name, opener) for opener, name in sorted(found.items())]

    def _last_words(self) -> set[str]:
        """How the names of such calls can end in this file."""
        words = {"Regex", "Regexp", "RegexpMatches"}
        for local, qualified in self._file.imports.names.items():
            if qualified.startswith("pytest"):
                words.update(name.partition(".")[2] for name in _PYTEST)
            else:
                words.update(_FUNCTIONS)
            if "." in qualified and local != b"*":
                words.add(local.decode())
        return words

    @lazy
    def _compiled_names(self) -> set[bytes]:
        """The variables and attributes whose methods are worth following."""
        starts = (name.start for name, _ in self.calls if self._file.imports.qualified(name.text) in _COMPILE)
        targets = (_TARGET.search(self._text, max(start - 120, 0), start) for start in starts)
        return {target[1] for target in targets if target}

    def sites(self, name: Token, opener: int) -> list[Site]:
        owner, _, last = name.text.rpartition(b".")
        method, function = last.decode("latin-1"), self._file.imports.qualified(name.text)
        module, _, member = function.partition(".")
        is_assertion = _ASSERTION.fullmatch(method)
        if (is_assertion or function in _PYTEST) and self._expects_plain_text(opener):
            return []
        if is_assertion:
            arguments = self._file.tokenizer.bind(opener, ("subject", "expected_regex"))
            patterns = [value for key, value in arguments.items() if key.endswith(("regex", "regexp"))]
            return self._messages(patterns[0] if patterns else [])
        if function in _PYTEST:
            return self._messages(self._file.tokenizer.bind(opener, ()).get("match", []))
        if module in ("re", "regex") and member in _FUNCTIONS:
            return self._function(module, member, name.start, opener)
        if method in _METHODS and owner.rpartition(b".")[2] in self._compiled_names:
            return self._method(self._compiled([receiver(name)]), method, name.start, opener)
        return []

    def _expects_plain_text(self, opener: int) -> bool:
        first = _FIRST_ARGUMENT.match(self._text, opener)
        return bool(first and _PLAIN_MESSAGE.match(self._text, first.end()))

    def _messages(self, pattern: Expression) -> list[Site]:
        readings = self._file.strings.readings(pattern) if pattern else []
        return [Site(PYTHON, text, extent_matters=False, whole=False) for text in readings]

    def _function(self, module: str, name: str, start: int, opener: int) -> list[Site]:
        arguments = self._file.tokenizer.bind(opener, _FUNCTIONS[name])
        sites = self._compiled(arguments.get("pattern", [])) or self._patterns(module, arguments)
        if misjoined := self._misjoined_flags(arguments.get("flags", [])):
            return [site._replace(flag=misjoined) for site in sites]
        if name != "compile":
            return self._used(sites, name, arguments, start, opener)
        chained = _METHOD_CALL.match(self._text, self._file.tokenizer.call_end(opener))
        if chained and chained[1].decode() in _METHODS:
            return self._method(sites, chained[1].decode(), start, chained.end() - 1)
        return sites if self._may_match_whole else [site._replace(whole=False) for site in sites]

    def _compiled(self, expression: Expression) -> list[Site]:
        """The sites of `re.compile(...)`, if the expression stands for that."""
        sites = []
        for choice in self._file.values.choices(expression):
            match choice:
                case [Token("name", text=name), Token("(", start=opener)]:
                    if (function := self._file.imports.qualified(name)) in _COMPILE:
                        arguments = self._file.tokenizer.bind(opener, _FUNCTIONS["compile"])
                        sites += self._patterns(function.partition(".")[0], arguments)
        return sites

    def _patterns(self, module: str, arguments: Arguments) -> list[Site]:
        if "pattern" not in arguments:
            return []
        verbose = None if "*" in arguments else False
        if "flags" in arguments:
            verbose = self._file.is_verbose(arguments["flags"])
        dialect = PYTHON if module == "re" else REGEX_PACKAGE
        return [
            Site(dialect, text, verbose=verbose) for text in self._file.strings.readings(arguments["pattern"])
        ]

    def _method(self, sites: list[Site], method: str, start: int, opener: int) -> list[Site]:
        arguments = self._file.tokenizer.bind(opener, _METHODS[method])
        # The flags were given to `compile`, so a misplaced one cannot be mended here.
        return self._used(sites, method, {**arguments, "flags": []}, start, opener)

    def _used(
        self, sites: list[Site], method: str, arguments: Arguments, start: int, opener: int
    ) -> list[Site]:
        """The sites, with what this use of them adds."""
        # Which of several replacements goes with which of several patterns is not known.
        replacements = self._file.strings.readings(arguments["repl"]) if "repl" in arguments else []
        is_paired = len(replacements) == 1 and (len(sites) == 1 or arguments["repl"][0].kind == "string")
        end = self._file.tokenizer.call_end(opener)
        is_test = method in _SEARCHES and only_asks_whether(self._text, start, end)
        flag = self._misplaced_flag(arguments)
        return [
            site._replace(
                replacement=replacements[0] if is_paired else None,
                extent_matters=not is_test,
                whole=method == "fullmatch",
                flag=flag,
            )
            for site in sites
        ]

    def _misjoined_flags(self, flags: Expression) -> MisplacedFlag | None:
        """`re.I & re.M` is no flag at all, and `re.I or re.M` only the first."""
        if len(flags) != 3 or flags[1].text not in (b"&", b"or", b"and"):
            return None
        if not self._file.flags(flags[::2], lookups=0):
            return None
        start, end = flags[1].start, flags[1].end
        return MisplacedFlag(start, end, "flags", Edit(start, end, b"|"))

    def _misplaced_flag(self, arguments: Arguments) -> MisplacedFlag | None:
        for parameter in ("string", "count", "maxsplit", "pos", "endpos"):
            value, is_text = arguments.get(parameter), parameter == "string"
            if value and self._file.flags(value, lookups=0 if is_text else 3):
                start = value[0].start
                is_named = self._text[max(start - 20, 0) : start].rstrip().endswith(b"=")
                can_be_named = not (is_text or is_named or "flags" in arguments)
                edit = Edit(start, start, b"flags=") if can_be_named else None
                return MisplacedFlag(start, value[-1].end, parameter, edit)
        return None
