"""Shell, by tree-sitter.

With no error shown, the grammar ends a heredoc at `EOF` followed by a blank, and takes an escaped blank
and a CR for layout. So heredoc bodies are compared as text, and so are such blanks.
"""

import re
from collections.abc import Iterator

from tree_sitter import Node

from hygiene.core.encoding import decode
from hygiene.languages import syntax
from hygiene.verify.python import shebang
from hygiene.verify.tokens import CERTAIN, Meaning, Token

_WHOLE = ("expansion", "subscript", "heredoc_body", "heredoc_end", "regex", "extglob_pattern", "comment")
_QUOTED = ("string", "translated_string")
_CODE = ("command_substitution",)
_PLAIN_LINE = re.compile(rb"""(?:[^'"\\`$]|\\.|'[^']*+'|"[^"]*+"|\$(?![({])|\$\([^()]*+\)|\$\{[^{}]*+\})*""")
_DELIMITER = re.compile(rb"""(?:[^ \t\n;|&<>()'"\\]|\\.|'[^'\n]*+'|"[^"\n]*+")+""")
_GAP_MARK = re.compile(rb"\\\n|\\[ \t]|[ \t]?\r|\n|[^\s]+|[ \t]")


def read(data: bytes) -> Meaning:
    root = syntax.parse("shell", data)
    end = _payload_start(root, data)
    if end < len(data):
        root = syntax.parse("shell", data[:end])
    doubts = list(_known_faults(root, data[:end]))
    tokens = [*shebang(data), *_heredocs(root, data, doubts), *_words(root, data[:end])]
    if end < len(data):
        tokens.append(Token(decode(data[end:]), data.count(b"\n", 0, end) + 1, CERTAIN))
    return Meaning(tokens, doubts[0] if doubts else None)


def _known_faults(root: Node, data: bytes) -> Iterator[str]:
    if root.has_error:
        yield "the shell grammar rejects part of it"
    if re.search(rb"<<[ \t]*\r?\n", data):
        yield "the shell grammar takes a shift for a heredoc"
    for node in syntax.walk(root) if b"`" in data else ():
        text = data[node.start_byte : node.end_byte].strip() if node.type in _CODE else b""
        if text.startswith(b"`") and re.sub(rb"\\.", b"", text).count(b"`") > 2:
            yield f"the shell grammar misses a closing backtick on line {node.start_point.row + 1}"


def _payload_start(root: Node, data: bytes) -> int:
    for node in root.children:
        if node.type == "command" and re.match(rb"exit\b", data[node.start_byte : node.start_byte + 5]):
            start = data.find(b"\n", node.end_byte) + 1
            return start if start and data[start:].strip() else len(data)
    return len(data)


def _heredocs(root: Node, data: bytes, doubts: list[str]) -> Iterator[Token]:
    read_to = 0
    for node in syntax.walk(root):
        if node.type != "heredoc_start" or not node.parent:
            continue
        word = _DELIMITER.match(data, node.start_byte)
        word_end = word.end() if word else node.end_byte
        delimiter = data[node.start_byte : word_end].translate(None, b"'\"\\")
        tabs = (
            rb"\t*"
            if data[max(node.start_byte - 20, 0) : node.start_byte].rstrip(b" \t").endswith(b"-")
            else b""
        )
        line_end = data.find(b"\n", word_end)
        if line_end < 0 or not _PLAIN_LINE.fullmatch(data, word_end, line_end):
            doubts.append(f"it is not clear where the heredoc on line {node.start_point.row + 1} starts")
            return
        start = max(line_end + 1, read_to)
        terminator = re.compile(rb"(?m)^%b%b(?=\)|$)" % (tabs, re.escape(delimiter))).search(data, start)
        read_to = terminator.end() if terminator else len(data)
        closers = [each.end_byte for each in node.parent.children if each.type == "heredoc_end"]
        if closers != [read_to] or data.endswith(b"\\\n", 0, terminator.start() if terminator else 0):
            doubts.append(f"the shell grammar misreads the heredoc on line {node.start_point.row + 1}")
        if terminator:
            yield Token(decode(data[start:read_to]), data.count(b"\n", 0, start) + 1, CERTAIN)


def _leaves(root: Node, data: bytes) -> Iterator[tuple[Node, bool]]:
    """Each leaf, and whether the text between it and the one before is inside quotes."""
    pending = [(root, False, False)]
    while pending:
        node, gap_is_quoted, quoted = pending.pop()
        # Between backticks, a doubled backslash escapes what follows it.
        escapes = (
            data.startswith(b"`", node.start_byte) and data.find(b"\\\\", node.start_byte, node.end_byte) >= 0
        )
        if not node.children or node.type in _WHOLE or (escapes and node.type in _CODE):
            yield node, gap_is_quoted
        else:
            quoted = node.type in _QUOTED or (quoted and node.type not in _CODE)
            children = [
                (child, quoted if index else gap_is_quoted, quoted)
                for index, child in enumerate(node.children)
            ]
            pending += reversed(children)


def _words(root: Node, data: bytes) -> Iterator[Token]:
    position, separator, line = 0, "\n", 1
    started = False
    for node, gap_is_quoted in (*_leaves(root, data), (None, False)):
        start, end = (node.start_byte, node.end_byte) if node else (len(data), len(data))
        text = data[start:end]
        if node and not gap_is_quoted and node.type not in ("string_content", "heredoc_body"):
            text = text.lstrip(b" \t\n")  # some leaves take in layout
            start = end - len(text)
        gap = data[position:start]
        if gap_is_quoted:
            text = gap + text
        for mark in () if gap_is_quoted else _GAP_MARK.findall(gap):
            if mark in (b" ", b"\t", b"\n"):
                separator = "\n" if mark == b"\n" else separator or " "
            elif mark != b"\\\n":
                yield Token(decode(mark), line)
        line = node.start_point.row + 1 if node else line
        if node and text and node.type not in ("comment", "heredoc_body"):
            yield Token(decode(text), line, f"after {separator!r}" if started else "")
            separator, started = "", True
        position = max(position, end)
