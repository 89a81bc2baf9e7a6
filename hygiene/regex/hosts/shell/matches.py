"""The right side of bash's `[[ text =~ pattern ]]`."""

import re

from tree_sitter import Node

from hygiene.languages.lines import match_end
from hygiene.languages.scanners.shell import regex_word_length
from hygiene.regex.dialects import BASH
from hygiene.regex.hosts.shell.commands import WordReader
from hygiene.regex.hosts.shell.script import Script
from hygiene.regex.hosts.shell.variables import Scope
from hygiene.regex.hosts.shell.words import decode_word
from hygiene.regex.site import Site
from hygiene.regex.text import Text

_BLANKS = re.compile(rb"[ \t]*")
_WHOLLY_QUOTED = re.compile(rb"""'[^']*'|"(?:[^"\\]|\\.)*\"""")
_VARIABLE = re.compile(rb"\$(?:\w+|\{\w+\})")
_INLINE = BASH._replace(shorthands="")  # their backslash does not get past the shell
_MAX_WORD = 4096


def match_site(script: Script, words: WordReader, operator: Node, scope: Scope) -> Site | None:
    text, test = script.text, operator.parent or operator
    start = match_end(_BLANKS, text, operator.end_byte)
    end = start + regex_word_length(text[start : start + _MAX_WORD].partition(b"\n")[0])
    word = text[start:end]
    if _WHOLLY_QUOTED.fullmatch(word):
        quoted = Text(script.located(decode_word(text, start, end, test)), script.data)
        return Site(BASH, quoted, only_text=True) if quoted.is_constant and quoted.value else None
    if _VARIABLE.fullmatch(word):
        return Site(
            BASH, Text(words.word((start, end), test, scope, splits=False), script.data), in_shell=True
        )
    if not word or b"$(" in word or b"`" in word:
        return None
    inline = script.located(decode_word(text, start, end, test, as_regex=True))
    return Site(_INLINE, Text(inline, script.data), in_shell=True)
