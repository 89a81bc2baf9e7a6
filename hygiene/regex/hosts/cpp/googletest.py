"""googletest's death tests, `MatchesRegex` and `ContainsRegex`.

They are read from the text, as no grammar for C++ expects a statement for an argument.
"""

import re
from collections.abc import Iterator
from itertools import zip_longest

from hygiene.languages.regions import Kind
from hygiene.languages.source import Source
from hygiene.regex.dialects import BASH, LITERAL, RE2, WORKS
from hygiene.regex.hosts.cpp.strings import literal
from hygiene.regex.site import Site
from hygiene.regex.text import Text

# The build chooses the engine: POSIX's extended one, RE2 with Abseil, or on Windows a small one of its own
# that has `\d` and no groups. The file does not tell which, so this accepts what any of them does.
_ANY_BUILD = RE2._replace(
    name="googletest",
    assertions=RE2.assertions + BASH.assertions,
    other_letters=LITERAL,
    back_references=WORKS,
    open_interval=WORKS,
    max_repeat=BASH.max_repeat,
    stacked_repeat=WORKS,
    lone_closer=LITERAL,
    takes_longest=True,
    replacement=None,
)
_CALL = re.compile(
    rb"(?:(?:EXPECT|ASSERT)_(?:(?:DEBUG_)?DEATH(?:_IF_SUPPORTED)?|EXIT)|(?:Matches|Contains)Regex) ?\("
)
_TOKEN = re.compile(rb'(?P<string>\w*+")|\w++|[^\s\\]')
_STRING = re.compile(rb'(?s)R"([^(\s]{0,16})\(.*?\)\1"|"(?:[^"\\\n]|\\.)*+"')


def sites(source: Source, judged: set[int]) -> Iterator[Site]:
    calls = [each for each in _CALL.finditer(source.text) if source.regions.at(each.start()) is Kind.CODE]
    for call, following in zip_longest(calls, calls[1:]):
        strings = _last_argument(source, call.end(), following.start() if following else len(source.text))
        judged.update(quote for quote, _ in strings)
        # An empty pattern is the idiom for any message.
        if characters := [each for span in strings for each in literal(source.text, *span)]:
            is_whole = call[0].startswith(b"Matches")
            yield Site(_ANY_BUILD, Text(characters, source.text), extent_matters=False, whole=is_whole)


def _last_argument(source: Source, position: int, limit: int) -> list[tuple[int, int]]:
    """Its string literals, from their quotes; none if it holds anything else, such as a matcher."""
    text = source.text
    strings: list[tuple[int, int]] = []
    depth, only_strings = 0, True
    while token := _TOKEN.search(text, position, limit):
        position, kind = token.end(), source.regions.at(token.end() - 1)
        if kind is Kind.COMMENT:
            continue
        if token["string"] and (
            string := _STRING.match(text, position - (2 if token[0][-2:] == b'R"' else 1))
        ):
            strings.append((position - 1, string.end()))
            position = string.end()
        elif kind is Kind.CODE and token[0] == b")" and not depth:
            return strings if only_strings else []
        elif kind is Kind.CODE and token[0] == b"," and not depth:
            strings, only_strings = [], True
        else:
            only_strings = False
            if kind is Kind.CODE and token[0] in b"([{":
                depth += 1
            elif kind is Kind.CODE and token[0] in b")]}":
                depth -= 1
    return []
