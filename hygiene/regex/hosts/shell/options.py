"""Reads the command lines of grep, sed and awk, and the regex literals of an awk program."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hygiene.core.finding import Edit
from hygiene.regex.dialects import AWK, GREP_BASIC, GREP_EXTENDED, MAWK, PCRE, Dialect
from hygiene.regex.hosts.shell.script import Word
from hygiene.regex.hosts.shell.sed import sed_sites
from hygiene.regex.site import Site
from hygiene.regex.text import Character, Text, joined, unspellable
from hygiene.regex.tree import HOLE

_AWK_TOKEN = re.compile(r'#[^\n]*|"(?:[^"\\]|\\.)*"?|\w+|\+\+|--|\\\n|[^ \t]', re.DOTALL)
_AWK_REGEX = re.compile(r"/((?:\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\\n]){0,200}\]|\\.|[^/\\\n\[])+)/")
_BEFORE_REGEX = frozenset(("", "\n", *"({};,!~&|?:=", "print", "return", "case"))


class _Program(NamedTuple):
    valued: str
    """The short options that take a value."""
    long: dict[str, str]
    """The long options that matter, as their short ones. `=` stands for any other with a value."""


_GREP = _Program(
    "efmABCdD=",
    {
        "regexp": "e",
        "file": "f",
        "extended-regexp": "E",
        "fixed-strings": "F",
        "perl-regexp": "P",
        "basic-regexp": "G",
        "only-matching": "o",
        "line-regexp": "x",
        "word-regexp": "w",
        **dict.fromkeys(("color", "colour"), "o"),  # it shows how far each match goes
        **dict.fromkeys(("include", "exclude", "exclude-dir", "exclude-from", "max-count", "label"), "="),
        **dict.fromkeys(("context", "after-context", "before-context", "directories", "devices"), "="),
        **dict.fromkeys(("max-depth", "threads"), "="),
    },
)
_SED = _Program("efl", {"expression": "e", "file": "f", "regexp-extended": "E", "line-length": "l"})
_AWK = _Program("FvfeiE", {"field-separator": "F", "assign": "v", "file": "f", "source": "e"})
PROGRAMS = {
    **dict.fromkeys(("grep", "egrep", "ggrep", "zgrep", "git grep"), _GREP),
    **dict.fromkeys(("sed", "gsed"), _SED),
    **dict.fromkeys(("awk", "gawk", "mawk", "nawk"), _AWK),
}


def command_sites(name: str, words: list[Word], data: bytes, to_extended: Edit | None) -> Iterator[Site]:
    names_gnu = name in ("ggrep", "gsed", "gawk")
    return (site._replace(names_gnu=names_gnu) for site in _sites(name, words, data, to_extended))


def _sites(name: str, words: list[Word], data: bytes, to_extended: Edit | None) -> Iterator[Site]:
    program = PROGRAMS[name]
    parsed = _parse(program, words)
    if not parsed:
        return
    options, operands = parsed
    letters = "".join(letter for letter, _ in options)
    scripts = [value for letter, value in options if letter == "e"]
    if not scripts and "f" not in letters:
        scripts = operands[:1]
    if len(scripts) > 1 or "f" in letters or "G" in letters or any(HOLE in joined(each) for each in scripts):
        to_extended = None  # it would change a pattern that has not been judged
    if program is _GREP:
        for site in _grep_sites("E" + letters if name == "egrep" else letters, scripts, data):
            yield site._replace(to_extended=to_extended)
    elif program is _SED:
        # sed joins its scripts with newlines, so the text of an `a\` can be in the next one.
        newline = Character("\n", 0, 0, unspellable)
        script = [each for word in scripts for each in (*word, newline)]
        yield from sed_sites(script, data, "E" in letters or "r" in letters, to_extended)
    else:
        dialect = MAWK if name == "mawk" else AWK
        for letter, value in options:
            if letter == "F" and len(value) > 1 and "\\" not in joined(value):
                yield Site(dialect, Text(value, data), whole=False)
        yield from (site for script in scripts for site in _awk_sites(script, data, dialect))


def _grep_sites(letters: str, patterns: list[Word], data: bytes) -> Iterator[Site]:
    modes = [letter for letter in letters if letter in "GEFP"] or ["G"]
    dialect = {"G": GREP_BASIC, "E": GREP_EXTENDED, "P": PCRE}.get(modes[-1])
    whole = None if "w" in letters else "x" in letters
    for pattern in patterns:
        if dialect and "\n" not in joined(pattern):
            yield Site(dialect, Text(pattern, data), extent_matters="o" in letters, whole=whole)


def _awk_sites(characters: list[Character], data: bytes, dialect: Dialect) -> Iterator[Site]:
    program = joined(characters)
    position, previous = 0, ""
    while token := _AWK_TOKEN.search(program, position):
        position = token.end()
        if token[0] == "/" and previous in _BEFORE_REGEX:
            regex = _AWK_REGEX.match(program, token.start())
            if not regex:
                return
            position = regex.end()
            pattern = Text(characters[slice(*regex.span(1))], data, reserved="/")
            yield Site(dialect, pattern, extent_matters=previous in ("(", ","), whole=False)
        previous = previous if token[0].startswith(("#", "\\")) else token[0]


def _parse(program: _Program, words: list[Word]) -> tuple[list[tuple[str, Word]], list[Word]] | None:
    """None if the name of an option is only known at run time."""
    options: list[tuple[str, Word]] = []
    operands: list[Word] = []
    remaining = iter(words)
    for word in remaining:
        text = joined(word)
        if text == "--":
            operands += remaining
        elif text.startswith("--"):
            name, equals, _ = text[2:].partition("=")
            if HOLE in name:
                return None
            abbreviated = [short for long, short in program.long.items() if long.startswith(name)]
            letter = program.long.get(name) or (abbreviated[0] if len(abbreviated) == 1 else "?")
            takes_next = letter in program.valued and not equals
            options.append((letter, next(remaining, []) if takes_next else word[len(name) + 3 :]))
        elif text.startswith("-") and len(text) > 1:
            for index, letter in enumerate(text[1:], 2):
                if letter == HOLE:
                    return None
                has_value = letter in program.valued
                options.append((letter, (word[index:] or next(remaining, [])) if has_value else []))
                if program is _SED and letter == "i":
                    break  # the rest is a backup suffix
                if has_value:
                    break
        elif text or program is not _SED:  # BSD sed takes `-i ''`
            operands.append(word)
    return options, operands
