"""Decodes a shell word that tree-sitter has found."""

import re

from tree_sitter import Node

from hygiene.regex.site import QUOTED
from hygiene.regex.text import Character, doubling_backslashes, hole, plain, unescape, without
from hygiene.regex.tree import HOLE

_PART = re.compile(
    rb"""'(?P<single>[^']*+)'|\$'(?P<ansi>(?:[^'\\]|\\.)*)'|\$?"(?P<double>(?:[^"\\]|\\.)*)"|(?:\\.|[^'"\\$]|\$(?!['"]))+""",
    re.DOTALL,
)
_VARIABLE = r"\$(?:\d|\w+|[@*#?$!-]|\{[^{}]*\})|@[A-Za-z_]\w*@"
_IN_DOUBLE = re.compile(r'\\[$`"\\\n]|' + _VARIABLE)
_UNQUOTED = re.compile(r"(?s)\\.|" + _VARIABLE)
_IN_ANSI = re.compile(r"(?s)\\(?:[0-7]{1,3}|[xuU][0-9A-Fa-f]+|c.|.)")
_BRACED = re.compile(rb"(?<!\\)\$\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+(?:\}|.*+)")
_SINGLE = without("'")
_PATH_WITH_WILDCARD = re.compile(rb"(?!s/)(?=.*/)[\w./*-]++")
_WILDCARD = re.compile(r"\*")
_MASK = re.compile(r"\0+")
_EXPANSIONS = ("expansion", "command_substitution", "arithmetic_expansion", "process_substitution")


def _double(text: str) -> str:
    # `\s` survives double quotes as it is, and reads better so.
    return re.sub(r'\\(?![A-Za-z0-9.+?{}()-])|[$`"]', r"\\\g<0>", text)


def _bare(text: str) -> str:
    return re.sub(r"[^\w.,:/+-]", r"\\\g<0>", text)


def _bare_regex(text: str) -> str | None:
    return None if re.search(r"\s|\\\w", text) else text


def _value(match: re.Match[str]) -> str:
    return match[0][1].replace("\n", "") if match[0].startswith("\\") else HOLE


def _quoted_for_regex(character: Character) -> Character:
    is_operator = character.value in "\\^$.[]|()*+?{}-"
    return character._replace(value=chr(QUOTED + ord(character.value))) if is_operator else character


def decode_word(text: bytes, start: int, end: int, node: Node, *, as_regex: bool = False) -> list[Character]:
    """`as_regex` is for the right side of `=~`, where whatever is quoted is plain text."""
    word = bytearray(text[start:end])
    # The grammar does not look into a regex.
    holes = (
        [each.span() for each in _BRACED.finditer(text, start, end)]
        if as_regex
        else _expansions(node, start, end)
    )
    for left, right in holes:  # so that their quotes do not count
        word[left - start : right - start] = b"\0" * (right - left)
    masked = bytes(word)
    characters: list[Character] = []
    position = 0
    while position < len(word):
        part = _PART.match(word, position)
        if not part:
            return [hole(start, end)]
        position = part.end()
        kind = part.lastgroup
        left, right = part.span(kind or 0)
        quoting = {"single": _SINGLE, "ansi": doubling_backslashes, "double": _double}.get(kind or "")
        raw = plain(masked, left, right, quoting or (_bare_regex if as_regex else _bare))
        raw = [each._replace(start=each.start + start, end=each.end + start) for each in raw]
        decoded = unescape(raw, _MASK, lambda match: HOLE)
        if not kind and not as_regex and _PATH_WITH_WILDCARD.fullmatch(masked):
            decoded = unescape(decoded, _WILDCARD, lambda match: HOLE)  # the shell puts file names there
        if kind == "ansi":
            decoded = unescape(decoded, _IN_ANSI, lambda match: HOLE)
        elif kind != "single":
            decoded = unescape(decoded, _IN_DOUBLE if kind else _UNQUOTED, _value)
        if as_regex:
            decoded = [
                _quoted_for_regex(each) if kind or each.end - each.start > 1 else each for each in decoded
            ]
        characters += decoded
    return characters


def _expansions(node: Node, start: int, end: int) -> list[tuple[int, int]]:
    found, pending = [], [node.descendant_for_byte_range(start, end) or node]
    while pending:
        node = pending.pop()
        if node.type in _EXPANSIONS and start <= node.start_byte and node.end_byte <= end:
            found.append((node.start_byte, node.end_byte))
        elif node.start_byte < end and start < node.end_byte:
            pending += node.children
    return found
