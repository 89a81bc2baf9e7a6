"""Shell: grep, sed, awk and `[[ =~ ]]`."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from hygiene.languages.lines import line_end, match_end
from hygiene.languages.regions import Kind
from hygiene.languages.scanners.shell import regex_word_length
from hygiene.languages.source import Source
from hygiene.languages.syntax import walk
from hygiene.regex.dialects import BASH
from hygiene.regex.hosts.parsed import parse, text_of
from hygiene.regex.hosts.shell_options import PROGRAMS, Word, command_sites
from hygiene.regex.hosts.shell_words import decode_word
from hygiene.regex.site import Site
from hygiene.regex.text import Text, joined
from hygiene.regex.tree import HOLE

_USE = re.compile(rb"(?:grep|sed|awk)(?<!used)[ \t]|=~")
_BLANKS = re.compile(rb"[ \t]*")
_MAX_WORD = 4096
_WRAPPERS = ("xargs", "sudo", "env", "command", "exec", "time", "nice", "busybox", "!")
_VARIABLE = re.compile(rb'("?)\$(?:(\w+)|\{(\w+)\})\1')
_OPTION_LIKE = re.compile(rb"(?i)opt|flag|arg|param|mode|[@*]")
_WHOLLY_QUOTED = re.compile(rb"""'[^']*'|"(?:[^"\\]|\\.)*\"""")


def sites(source: Source) -> Iterator[Site]:
    if _USE.search(source.text) and source.regions and (root := parse("shell", source.text, source.notes)):
        yield from _sites(source, root)


def _sites(source: Source, root: Node) -> Iterator[Site]:
    nodes = list(walk(root))
    reader = _Reader(source, root, [node for node in nodes if node.type == "variable_assignment"])
    # zsh reads a quoted right side of `=~` as a regex, and may use PCRE for it.
    is_zsh = "zsh" in source.name.rpartition("/")[2] or bool(re.match(rb"#!.*zsh|#compdef", source.text))
    for node in nodes:
        # The grammar takes some heredocs for code, so the scanner has a say.
        if node.type == "command" and not node.has_error and source.regions.at(node.start_byte) is Kind.CODE:
            yield from (site._replace(in_shell=True) for site in reader.command(node))
        elif node.type == "=~" and not is_zsh and source.regions.at(node.start_byte) is Kind.CODE:
            yield from reader.test(node)


class _Reader:
    def __init__(self, source: Source, root: Node, assignments: list[Node]) -> None:
        self._source, self._text, self._root = source, source.text, root
        self._values: dict[bytes, list[Node | None]] = {}
        for node in assignments:
            name = text_of(source.text, node.child_by_field_name("name"))
            appends = self._text.startswith(b"+", node.start_byte + len(name))
            self._values.setdefault(name, []).append(None if appends else node.child_by_field_name("value"))

    def command(self, node: Node) -> Iterator[Site]:
        spans = self._word_spans(node)
        names = [self._text[start:end].rpartition(b"/")[2].decode("latin-1") for start, end in spans[:8]]
        index = next((index for index, name in enumerate(names) if name in PROGRAMS), None)
        if index is None or (index and names[0] not in _WRAPPERS):
            return
        if re.search(
            rb"(?m)^\s*(?:alias %b=|(?:function )?%b *\(\))" % ((names[index].encode(),) * 2), self._text
        ):
            return
        if self._in_backticks(node):
            return
        words: list[Word] = []
        for start, end in spans[index + 1 :]:
            word = self._constant(start, end) or decode_word(self._text, start, end, node)
            if joined(word) == HOLE and self._may_hide_options(start, end, words):
                return
            words.append(word)
        yield from command_sites(names[index], words, self._text)

    def test(self, operator: Node) -> Iterator[Site]:
        start = match_end(_BLANKS, self._text, operator.end_byte)
        end = start + regex_word_length(self._text[start : line_end(self._text, start)][:_MAX_WORD])
        if end == start:
            return
        word = self._text[start:end]
        if _WHOLLY_QUOTED.fullmatch(word):
            text = Text(decode_word(self._text, start, end, self._root), self._text)
            if text.is_constant and text.value:
                yield Site(BASH, text, only_text=True)
        elif constant := self._constant(start, end):
            yield Site(BASH, Text(constant, self._text), in_shell=True)
        elif b"$(" not in word and b"`" not in word:
            inline = decode_word(self._text, start, end, self._root, as_regex=True)
            dialect = BASH._replace(shorthands="")  # their backslash does not get past the shell
            yield Site(
                dialect, Text(inline, self._text), extent_matters=b"BASH_REMATCH" in self._text, in_shell=True
            )

    def _word_spans(self, command: Node) -> list[tuple[int, int]]:
        """The grammar splits some words, and leaves others with the redirection before them."""
        parts = [*command.children_by_field_name("name"), *command.children_by_field_name("argument")]
        statement = command.parent
        if statement and statement.type == "redirected_statement":
            for redirect in statement.children_by_field_name("redirect"):
                parts += redirect.children_by_field_name("destination")[1:]
        spans: list[tuple[int, int]] = []
        for part in parts:
            touches = spans and not self._text[spans[-1][1] : part.start_byte].replace(b"\\\n", b"")
            spans.append((spans.pop()[0] if touches else part.start_byte, part.end_byte))
        return spans

    def _constant(self, start: int, end: int) -> Word | None:
        """The value of a variable that is assigned once, and set in no other way."""
        variable = _VARIABLE.fullmatch(self._text, start, end)
        name = variable and (variable[2] or variable[3])
        values = self._values.get(name or b"", [])
        if not name or len(values) != 1 or not (value := values[0]) or value.type == "array":
            return None
        if len(re.findall(rb"(?<![\w$#{-])%b\b" % name, self._text)) > 1 + self._declarations(name):
            return None
        word = decode_word(self._text, value.start_byte, value.end_byte, value)
        is_split = variable and not variable[1] and " " in joined(word) and not self._follows_operator(start)
        return None if is_split else word

    def _declarations(self, name: bytes) -> int:
        return len(
            re.findall(rb"(?m)^[ \t]*(?:#.*|(?:local|readonly)\b[\w \t-]*)\b%b\b(?!=)" % name, self._text)
        )

    def _follows_operator(self, start: int) -> bool:
        return self._text[max(start - 20, 0) : start].rstrip().endswith(b"=~")

    def _may_hide_options(self, start: int, end: int, before: list[Word]) -> bool:
        """A variable before the pattern may be options. After it, it is a file, unless it looks otherwise."""
        texts = [joined(word) for word in before]
        if "--" in texts:
            return False
        if all(text.startswith("-") for text in texts):
            return True
        word = self._text[start:end]
        values = self._values.get(word.strip(b'"${}'), [])
        holds_options = any(
            text_of(self._source.text, value).lstrip(b"\"'(").startswith(b"-") for value in values
        )
        return holds_options or (b"(" not in word and bool(_OPTION_LIKE.search(word)))

    def _in_backticks(self, node: Node) -> bool:
        """There the shell removes one more level of backslashes."""
        parent = node.parent
        while parent and parent.type != "command_substitution":
            parent = parent.parent
        doubled = re.search(rb"\\[\\$`]", text_of(self._source.text, node))
        return bool(parent and doubled and self._text.startswith(b"`", parent.end_byte - 1))
