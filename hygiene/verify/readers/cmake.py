"""CMake, as cmake-language(7) defines it."""

import re
from collections.abc import Iterator

from hygiene.core.encoding import BOM, decode
from hygiene.core.errors import Rejected
from hygiene.verify.tokens import Token, comment, line_number, numbered_lines, unsure

_PLAIN = r"""(?: \$\([A-Za-z0-9_]*\) | [^ \t\r\n()\#\\"\[=] | \\[^\n] )"""  # with Make's $(VARIABLE)
_LEGACY = rf"""(?: {_PLAIN} | "(?: {_PLAIN} | [ \t\[=] )*+" )"""  # -Da="b c" is one argument
_TOKEN = re.compile(
    rf"""
      (?P<blank> [ \t\r]+ )
    | (?P<newline> \n )
    | (?P<bracket_comment> \#\[(?P<outer>=*)\[ (?s:.*?) \](?P=outer)\] )
    | (?P<bracket> \[(?P<level>=*)\[ (?s:.*?) \](?P=level)\] )
    | (?P<unclosed> \#?\[=*\[ )
    | (?P<comment> \#[^\n]* )
    | (?P<parenthesis> [()] )
    | (?P<quoted> "(?: [^"\\] | \\(?s:.) )*+" )
    | (?P<unquoted> (?: {_PLAIN} | = | \[=*+{_LEGACY} ) (?: {_LEGACY} | [\[=] )*+ | \[ )
    | (?P<stray> . )
    """,
    re.VERBOSE,
)
_COMMAND_NAME = re.compile(r"(?:[A-Za-z_]|@\w+@)(?:\w|@\w+@)*", re.ASCII)
_PLACEHOLDERS = re.compile(r"(?:@\w+@)+")  # a template's @PACKAGE_INIT@ stands for whole commands
_DEFINITION = re.compile(r"(?m)^[ \t]*#[ \t]*cmakedefine")
_COMMAND = re.compile(r"(?m)^[ \t]*\w+[ \t]*\(")
_C_DIRECTIVE = re.compile(
    r"""(?m)^[ \t]*\#
    (?: [ \t]* cmakedefine
      | (?:define|undef|ifn?def|pragma|error) [ \t] | include [ \t]* [<"]
      | [ \t]+ (?:define|undef|ifn?def) [ \t]+ [A-Z_]{2}
      | (?:el)?if [ \t]+ [^(\s] | (?:else|endif)\b (?![ \t]*\()       # but not a disused `if(...)`
    )""",
    re.VERBOSE,
)
_ARGUMENTS = ("bracket", "quoted", "unquoted")
_NEED_A_BLANK = (*_ARGUMENTS, ")")  # CMake warns without one, and rejects that next to a bracket
_BRACKETS = ("bracket", "bracket_comment")


def read(data: bytes) -> Iterator[Token]:
    text = decode(data.removeprefix(BOM)).replace("\r\n", "\n")
    yield from _commands(_lexed(text))
    if _DEFINITION.search(text) or (_C_DIRECTIVE.search(text) and not _COMMAND.search(text)):
        for number, line in numbered_lines(text):  # a template of C, whose directives look like comments
            if _C_DIRECTIVE.match(line):
                yield Token(" ".join(line.replace("#", "# ", 1).split()), number)
            yield unsure(line, number, "the layout differs in a template of C")


def _commands(tokens: Iterator[Token]) -> Iterator[Token]:
    starts_line = True
    for token in tokens:
        if token.kind == "newline":
            starts_line = True
        elif token.kind in ("comment", "bracket_comment"):
            yield comment(token.value, token.line)
            starts_line = False
        elif _PLACEHOLDERS.fullmatch(token.value):
            yield Token(token.value, token.line, "at the start of a line" if starts_line else "")
        elif token.kind != "blank":
            if not starts_line or not _COMMAND_NAME.fullmatch(token.value):
                raise Rejected(f"line {token.line} has `{token.value[:30]}` where no command can start")
            yield Token(token.value if "@" in token.value else token.value.lower(), token.line, "command")
            yield from _arguments(tokens, token.line)
            starts_line = False


def _lexed(text: str) -> Iterator[Token]:
    line = 1
    for match in _TOKEN.finditer(text):
        if match.lastgroup in ("unclosed", "stray"):
            raise Rejected(f"the `{match[0][:30]}` on line {line} has no end")
        yield Token(match[0], line, match.lastgroup or "")
        line += match[0].count("\n")


def _arguments(tokens: Iterator[Token], line: int) -> Iterator[Token]:
    depth, previous = 0, ""
    for token in tokens:
        if not depth and token.kind != "blank" and token.value != "(":
            break
        if token.kind in _ARGUMENTS:
            if previous in _BRACKETS or (token.kind == "bracket" and previous in _NEED_A_BLANK):
                raise Rejected(f"no blank parts two arguments on line {token.line}")
            if previous in _NEED_A_BLANK:
                yield unsure(token.value, token.line, "a blank between two arguments came or went")
            if "${CMAKE_CURRENT_LIST_LINE}" in token.value:
                yield line_number("CMAKE_CURRENT_LIST_LINE", line)
            yield token
        elif token.kind == "parenthesis":
            yield token
            depth += 1 if token.value == "(" else -1
            if not depth:
                return
        elif token.kind.endswith("comment"):
            yield comment(token.value, token.line)
        previous = token.value if token.kind == "parenthesis" else token.kind
    raise Rejected(f"the command on line {line} lacks a parenthesis")
