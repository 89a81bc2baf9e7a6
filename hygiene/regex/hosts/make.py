"""Make: the shell of recipes, `$(shell ...)`, `!=` and `define`, and the single `$` that make takes."""

import re
from collections.abc import Iterator

from hygiene.core.finding import Edit
from hygiene.languages.scanners.make import Part, statements
from hygiene.languages.source import Source
from hygiene.regex.hosts import may_run_a_pattern
from hygiene.regex.hosts.shell.embedded import script_sites
from hygiene.regex.hosts.shell.script import EmbeddedScript
from hygiene.regex.site import HostFault, Site
from hygiene.regex.text import Character, plain, unescape, without
from hygiene.regex.tree import HOLE

_RECIPE_START = re.compile(rb"[ \t@+-]*+(?:\$[({]\w++[)}](?=[a-z$]))?")  # as in `$(Q)sed`
_BEFORE_SHELL = re.compile(  # `NAME !=`, or a rule with its recipe on the same line
    rb"""[ ]*+ [\w.-]++ [ \t]*+ !=
    | (?: [\w./%\ -] | \$[({]\w++[)}] )++ ::? (?: [\w./%|\ \t-] | \$[({]\w++[)}] )*+ ; [ \t@+-]*+""",
    re.VERBOSE,
)
_DIRECTIVE = re.compile(rb"[ ]*+(?:(?P<endif>endif)|(?P<else>else\b)?[ \t]*+(?P<if>ifn?eq|ifn?def)?)")
_NAMES_WINDOWS = re.compile(rb"(?i)windows|win32|comspec")
_CALL_SYNTAX = re.compile(rb"\$\$|(?P<shell>\$[({]shell\s)|[(){}]|(?<!\\)\#")
_BRACKETED = r"""\( (?:[^()]++|\( (?:[^()]++|\( (?:[^()]++|\([^()]*+\))*+ \))*+ \))*+
        (?:\)|(?s:.*))  # unclosed, or nested more deeply: the rest is unknown
    |\{ (?:[^{}]++|\{[^{}]*+\})*+ \}?"""
_BEFORE_A_SIGN = r"""(?=['"|)/,\#:;!~]|\\[|)])"""
_SYNTAX = rf"\$\$ | (?<=\n)\t | \r | (?P<single>\${_BEFORE_A_SIGN}) | \$(?:{_BRACKETED}|.)"
_IN_A_RECIPE = re.compile(_SYNTAX, re.VERBOSE)
# `eval` expands a `define` once more, so there `$$(A)` may be a variable and `$$$$` one dollar sign.
_IN_A_DEFINE = re.compile(rf"\$\$\$\$ | \$\$(?:{_BRACKETED}|\w|[@<^*](?![\w\\@])) | {_SYNTAX}", re.VERBOSE)
_SIGN_AS_VARIABLE = re.compile(rb"(?m)^[ ]*+([/,~!])[ \t]*+:?=")
_SIGN_OF_EVAL = re.compile(rb"\$[({]eval\s|\$\$[({@<^$]")
_AFTER_AN_ANCHOR = re.compile(r"\\?[|)]|\Z")
_NO_DOLLARS = without("$")


def sites(source: Source) -> Iterator[Site]:
    if b".RECIPEPREFIX" not in source.text:
        makefile = _Makefile(source.text)
        yield from filter(None, map(makefile.as_make_reads_it, script_sites(source, makefile.scripts())))


class _Makefile:
    def __init__(self, text: bytes) -> None:
        self._text = text
        self._defined_signs = set(_SIGN_AS_VARIABLE.findall(text))
        self._may_be_evaluated = bool(_SIGN_OF_EVAL.search(text))
        self._single_dollars: dict[int, bool] = {}
        """By offset: whether `$$` is sure to mend it, which it is not in a `define` that `eval` may read."""

    def scripts(self) -> Iterator[EmbeddedScript]:
        is_verbatim = False
        for start, line, part in _outside_windows_branches(self._text):
            if part is Part.DEFINE:
                is_verbatim = b"$(value " + line.rstrip(b" \t:=").split()[-1] in self._text
            elif may_run_a_pattern(line) and not (part is Part.BODY and is_verbatim):
                for left, right in _shell_in(line, is_recipe=part is Part.BODY or line.startswith(b"\t")):
                    characters = self._expanded(start + left, start + right, part is Part.BODY)
                    yield EmbeddedScript(self._text, characters)

    def _expanded(self, start: int, end: int, in_define: bool) -> list[Character]:
        characters = plain(self._text, start, end, _NO_DOLLARS if in_define else _doubling_dollars)

        def value(syntax: re.Match[str]) -> str:
            offset = characters[syntax.start()].start
            if syntax["single"] and self._text[offset + 1 : offset + 2] not in self._defined_signs:
                self._single_dollars[offset] = not (in_define and self._may_be_evaluated)
                return "$"  # as it was meant
            if syntax[0] in ("$$", "$$$$"):
                return "$"
            return HOLE if syntax[0].startswith("$") else ""

        return unescape(characters, _IN_A_DEFINE if in_define else _IN_A_RECIPE, value)

    def as_make_reads_it(self, site: Site) -> Site | None:
        """None where a single `$` stands in no anchor's place, and so may be an included file's variable."""
        pattern = site.pattern
        singles = [at for at, each in enumerate(pattern.characters) if each.start in self._single_dollars]
        if not all(_AFTER_AN_ANCHOR.match(pattern.value, at + 1) for at in singles):
            return None
        faults = tuple(self._fault(pattern.characters[at].start) for at in singles)
        if site.dialect.replacement == "sed" and singles == [len(pattern.value) - 1]:
            return site._replace(broken_script=faults[0])
        return site._replace(eaten=faults)

    def _fault(self, offset: int) -> HostFault:
        variable = self._text[offset : offset + 2].decode()
        cause = f"make takes `{variable}` for a variable, so neither character arrives; double the `$`"
        edits = (Edit(offset, offset + 1, b"$$"),) if self._single_dollars[offset] else ()
        return HostFault(offset, offset + 1, cause, edits)


def _outside_windows_branches(text: bytes) -> Iterator[tuple[int, bytes, Part]]:
    """There, the shell may be cmd.exe, which quotes otherwise."""
    branches: list[bool | None] = []  # None under a condition that says nothing of Windows
    for start, line, part in statements(text):
        directive = _DIRECTIVE.match(line) if part is Part.STATEMENT else None
        if directive and branches and (directive["else"] or directive["endif"]):
            was_windows = branches.pop()
            if directive["else"] and not directive["if"]:
                branches.append(None if was_windows is None else not was_windows)
        if directive and directive["if"]:
            branches.append(b"n" not in directive["if"] if _NAMES_WINDOWS.search(line) else None)
        if not any(branches):
            yield start, line, part


def _shell_in(line: bytes, is_recipe: bool) -> Iterator[tuple[int, int]]:
    if whole := (_RECIPE_START if is_recipe else _BEFORE_SHELL).match(line):
        yield whole.end(), len(line)
    opened: list[int | None] = []
    for token in _CALL_SYNTAX.finditer(line):
        if token["shell"] or token[0] in b"({":
            opened.append(token.end() if token["shell"] else None)
        elif token[0] in b")}" and opened:
            if start := opened.pop():
                yield start, token.start()
        elif token[0] == b"#" and not opened:
            return


def _doubling_dollars(text: str) -> str:
    return text.replace("$", "$$")
