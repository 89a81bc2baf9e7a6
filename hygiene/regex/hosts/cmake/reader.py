"""The sites of `string(REGEX)`, `MATCHES`, the commands that take a `REGEX`, and the properties of tests."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from hygiene.languages.source import Source
from hygiene.regex.dialects import CMAKE
from hygiene.regex.hosts.cmake import suspects
from hygiene.regex.hosts.cmake.arguments import Arguments
from hygiene.regex.hosts.cmake.commands import Command, Commands, Span
from hygiene.regex.site import Site
from hygiene.regex.text import Text, occurrences

_CONDITIONS = (b"if", b"elseif", b"while")
_LOGIC = (b"NOT", b"AND", b"OR")
_MAX_MENTIONS = 200
_TAKE_REGEX = {
    b"list": (b"FILTER", b"TRANSFORM"),
    b"file": (b"STRINGS", b"COPY", b"INSTALL"),
    b"install": (b"DIRECTORY",),
}
_TEST_PROPERTIES = (b"PASS_REGULAR_EXPRESSION", b"FAIL_REGULAR_EXPRESSION", b"SKIP_REGULAR_EXPRESSION")
_SETS_MATCH = re.compile(rb"\b(?:MATCHES|REGEX)\b")


class _Use(NamedTuple):
    position: int
    is_replaced: bool = False
    extent_matters: bool = False


def sites(source: Source) -> Iterator[Site]:
    text = source.text
    commands = Commands(text)
    arguments = Arguments(text, commands)
    group_reads = list(occurrences(text, b"CMAKE_MATCH_"))
    for command in commands.holding(sorted(suspects(source))):
        spans = command.spans
        is_read = command.name in _CONDITIONS and _is_match_read(command, commands, group_reads, text)
        for position, is_replaced, extent_matters in _uses(command, is_read):
            patterns = arguments.choices(spans[position])
            # Of several patterns, a replacement may be meant for only one.
            is_paired = is_replaced and len(patterns) == 1 and position + 1 < len(spans)
            replacement = Text(arguments.value(spans[position + 1]), text) if is_paired else None
            for pattern in patterns:
                has_alternatives = any(each.value == "|" for each in pattern)
                is_tested = has_alternatives and not group_reads and _is_only_tested(command, commands, text)
                yield Site(
                    CMAKE,
                    Text(pattern, text),
                    replacement,
                    extent_matters=extent_matters,
                    text_matters=not is_tested,
                    whole=False,
                    groups_are_read=bool(group_reads),
                )
        for span in _test_properties(command):
            for item in arguments.items(span):
                yield Site(CMAKE, Text(item, text, reserved=";"), extent_matters=False, whole=False)


def _is_match_read(command: Command, commands: Commands, group_reads: list[int], text: bytes) -> bool:
    """Whether a `CMAKE_MATCH_` follows before the next match, which would replace it."""
    index = bisect_left(group_reads, command.start)
    if index == len(group_reads):
        return False
    later = (each.start() for each in _SETS_MATCH.finditer(text, command.end, group_reads[index]))
    # `elseif` only runs if this one did not match. A command's arguments are expanded before it matches.
    return not any(
        each.name in (b"if", b"string") and each.end < group_reads[index] for each in commands.holding(later)
    )


def _is_only_tested(command: Command, commands: Commands, text: bytes) -> bool:
    """Whether it is a `string(REGEX MATCH)` whose variable is then only asked for its truth."""
    if command.name != b"string" or command.words[1] != b"MATCH" or len(command.words) < 4:
        return False
    variable = command.words[3]
    later = commands.holding(islice(occurrences(text, variable, command.end), _MAX_MENTIONS))
    is_tested = False
    for each in later:
        words = [b"AND", *each.words, b"AND"]
        for before, word, after in zip(words, words[1:], words[2:], strict=False):
            if word == variable and each.name in _CONDITIONS and before in _LOGIC and after in _LOGIC:
                is_tested = True
            elif b"${%b}" % variable in word:
                return False
            elif word == variable:
                return is_tested and each.words[:2] == command.words[:2]  # the next match replaces it
    return is_tested


def _uses(command: Command, reads_groups: bool) -> Iterator[_Use]:
    name, words = command.name, command.words
    if name in _CONDITIONS:
        yield from (_Use(at, extent_matters=reads_groups) for at in _after(b"MATCHES", words, first=1))
    elif name == b"source_group":
        yield from map(_Use, _after(b"REGULAR_EXPRESSION", words, first=1))
    elif len(words) < 3:
        return
    elif name == b"string" and words[0] == b"REGEX" and words[1] != b"QUOTE":
        yield _Use(2, is_replaced=words[1] == b"REPLACE", extent_matters=True)
    elif words[0] in _TAKE_REGEX.get(name, ()):
        if words[0] == b"TRANSFORM" and words[2] == b"REPLACE" and len(words) > 3:
            yield _Use(3, is_replaced=True, extent_matters=True)
        yield from map(_Use, _after(b"REGEX", words, first=2))


def _after(keyword: bytes, words: list[bytes], first: int) -> list[int]:
    return [at + 1 for at in range(first, len(words) - 1) if words[at] == keyword]


def _test_properties(command: Command) -> list[Span]:
    if command.name not in (b"set_tests_properties", b"set_property", b"gtest_discover_tests"):
        return []
    positions = [at for name in _TEST_PROPERTIES for at in _after(name, command.words, first=1)]
    if positions and command.name == b"set_property":
        return command.spans[positions[0] :]
    return [command.spans[at] for at in positions]
