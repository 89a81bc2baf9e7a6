"""Autoconf: the shell of `configure.ac` and its macros, and the brackets that m4 takes for its quotes."""

import re
from collections.abc import Iterator

from hygiene.core.errors import MAX_NESTING
from hygiene.core.finding import Edit
from hygiene.languages.source import Source
from hygiene.regex.hosts.shell import may_be_at_fault
from hygiene.regex.hosts.shell.embedded import script_sites
from hygiene.regex.hosts.shell.script import EmbeddedScript
from hygiene.regex.site import HostFault, Site
from hygiene.regex.text import Character, hole, joined, plain, unescape
from hygiene.regex.tree import HOLE

_QUADRIGRAPHS = {"@<:@": "[", "@:>@": "]", "@S|@": "$", "@%:@": "#", "@{:@": "(", "@:}@": ")", "@&t@": ""}
_QUADRIGRAPH = re.compile("|".join(map(re.escape, _QUADRIGRAPHS)) + r"|\r")
_SPELLINGS = str.maketrans(
    {sign: spelled for spelled, sign in _QUADRIGRAPHS.items() if sign in ("[", "]", "#")}
)
_PARAMETER = re.compile(r"\$[\d@*#]|\bm4_\w++(?!\()")
"""Of the macro that is being defined; or one of m4's own, such as `m4_cr_letters`."""
_TOKEN = re.compile(
    r"""(?P<comment> \# .*+ )  # copied as it is, brackets and all
    | (?P<deleted> \bdnl\b .*+ \n?
        | \b(?:m4_)?changequote \( (?s:.*?) (?: changequote \( \[ [ ]*+ , [ ]*+ \] \) | \Z ) )
    | (?<![^\s\[(;,`]) (?P<macro> _?(?: [A-Z][A-Z0-9]*+ | m4 | gl ) _ \w++ | ifelse | ifdef | define ) \(
    | [\[(),]""",
    re.VERBOSE,
)
_BRACKET = re.compile(r"[][]")
_TAKES_PROSE = re.compile(r"MSG|HELP|DIAGNOSE|COPYRIGHT")
_PLAINLY_A_SET = re.compile(
    r"""\^? (?: [\w./+ \t-]*? (?:0-9|1-9|a-[fz]|A-[FZ]) [\w./+:, \t-]*+  # with a range
              | [ ]\t | \t[ ] | [ ]\\t
            )
    | \^? \[:[a-z]++:\] (?: \[:[a-z]++:\] | [\w./+-] )*+
    | \^ [^\w\[\]\\$.]{1,3}
    | (?i: ([a-z])\1 )  # either case
    | \d{2,}
    | (?=.*_) [-_./]{2,4} (?<!__) | -[./] | [./]-  # separators
    | \.""",
    re.VERBOSE,
)


def sites(source: Source) -> Iterator[Site]:
    if source.name.endswith(".m4") and not source.holds(b"AC_"):
        return  # other uses of m4 have other quotes
    m4 = _Expansion(source.text)
    m4.read(plain(source.text, 0, len(source.text), _with_quadrigraphs), depth=0)
    for site in script_sites(source, m4.scripts):
        eaten = (m4.eaten.get(each.start) for each in site.pattern.characters)
        yield site._replace(eaten=tuple(filter(None, eaten)))


class _Expansion:
    """m4 drops one pair of quotes each time it reads a text, and it reads a macro's arguments twice."""

    def __init__(self, text: bytes) -> None:
        self._text = text
        self.scripts: list[EmbeddedScript] = []
        self.eaten: dict[int, HostFault] = {}
        """By the offset of the `[`. A script holds these sets as they were meant."""

    def read(self, characters: list[Character], depth: int) -> None:
        """Adds the script that this text becomes, and those in the arguments of its macros."""
        text = joined(characters)
        if depth > MAX_NESTING or not may_be_at_fault(text.encode("ascii", "replace")):
            return
        script: list[Character] = []
        position = 0
        while token := _TOKEN.search(text, position):
            script += characters[position : token.start()]
            if token["macro"]:
                arguments, position = self._arguments(characters, text, token.end())
                script.append(hole(characters[token.start()].start, characters[position - 1].end))
                for argument in () if _TAKES_PROSE.search(token["macro"]) else arguments:
                    self.read(unescape(argument, _PARAMETER, lambda _: HOLE), depth + 1)
            else:
                kept, position = self._unquoted(characters, text, token)
                script += kept
        script = unescape(
            script + characters[position:], _QUADRIGRAPH, lambda at: _QUADRIGRAPHS.get(at[0], "")
        )
        if may_be_at_fault(joined(script).encode("ascii", "replace")):
            self.scripts.append(EmbeddedScript(self._text, script))

    def _arguments(
        self, characters: list[Character], text: str, position: int
    ) -> tuple[list[list[Character]], int]:
        arguments: list[list[Character]] = [[]]
        depth = 1
        while token := _TOKEN.search(text, position):
            arguments[-1] += characters[position : token.start()]
            kept, position = self._unquoted(characters, text, token)
            if token["macro"] or token[0] == "(":
                depth += 1
            elif token[0] == ")":
                depth -= 1
            if not depth:
                return arguments, position
            if token[0] == "," and depth == 1:
                arguments.append([])
            else:
                arguments[-1] += kept
        return [], len(text)

    def _unquoted(
        self, characters: list[Character], text: str, token: re.Match[str]
    ) -> tuple[list[Character], int]:
        """What one reading leaves of the token, or of the quote that it opens, and where that ends."""
        start, end = token.span()
        if token[0] != "[":
            return [] if token["deleted"] else characters[start:end], end
        depth = 0
        for bracket in _BRACKET.finditer(text, start):
            depth += 1 if bracket[0] == "[" else -1
            if not depth:
                end = bracket.end()
                break
        else:
            return [], len(text)
        inside = text[start + 1 : end - 1]
        if not _PLAINLY_A_SET.fullmatch(inside):
            return characters[start + 1 : end - 1], end
        left, right = characters[start].start, characters[end - 1].end
        cause = f"m4 takes the brackets of `[{inside}]` for its quotes, and drops them; add another pair"
        edits = (Edit(left, left + 1, b"[["), Edit(right - 1, right, b"]]"))
        self.eaten[left] = HostFault(left, right, cause, edits)
        return characters[start:end], end


def _with_quadrigraphs(text: str) -> str | None:
    """A comma or a lone parenthesis may end the argument of a macro."""
    return None if "," in text or text.count("(") != text.count(")") else text.translate(_SPELLINGS)
