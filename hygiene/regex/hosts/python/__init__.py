"""Python: `re`, `regex`, and the test assertions that take a pattern.

Parsing every file would take longer than all the rest. So each call is first read with `Guesses` from the
text. One that seems faulty is read again with `Scopes` from the syntax tree, and only that reading counts.
"""

import re
from collections.abc import Container, Iterator

from hygiene.core.errors import Rejected
from hygiene.core.lazy import load
from hygiene.languages.source import Source
from hygiene.regex.hosts import IsFaulty
from hygiene.regex.hosts.evident import evident_site, evident_strings
from hygiene.regex.hosts.python.calls import Call, CallReader, suspected_calls
from hygiene.regex.hosts.python.guesses import Guesses, LiteralsOnly, Names
from hygiene.regex.hosts.python.strings import StringReader
from hygiene.regex.hosts.python.tokens import Token, Tokenizer
from hygiene.regex.site import Site

_MAX_PARSED_BYTES = 2 * 1024 * 1024
_TOO_MUCH_WORK = "some patterns not read: following them takes too much work"
_EVIDENT_STRING = rb"""(?x) (?P<prefix>[bBuU]?[rR]?|[rR][bB])
    (?: (?P<triple>'''|\"\"\") \s*+ \(\?x\) (?s:.*) (?P=triple)  # any other may be a program
      | (?P<quote>["']) (?:(?!(?P=quote))[^\\\n]|\\.)*+ (?P=quote)
    )"""


def sites(source: Source, is_faulty: IsFaulty) -> Iterator[Site]:
    tokenizer = Tokenizer(source.scannable)
    guesses = Guesses(source, tokenizer)
    reader = CallReader(source, tokenizer, guesses)
    suspects = []
    judged: set[int] = set()  # the starts of the strings that a known call takes
    for call in suspected_calls(tokenizer.text, guesses):
        reader.strings.literals.clear()
        faulty = next(filter(is_faulty, reader.sites(call)), None)
        # No import, binding or expected error bears on such a fault, and tests are the longest files.
        if faulty and reader.asserts_a_literal(call) and is_faulty(faulty._replace(expects_error=True)):
            yield faulty
        elif faulty:
            suspects.append(call)
            continue
        judged |= reader.strings.literals
    if suspects:
        yield from _confirmed(source, suspects, judged)
    yield from _evident_sites(source, reader.strings, judged)
    _warn_if_spent(source, tokenizer)


def _confirmed(source: Source, suspects: list[Call], judged: set[int]) -> Iterator[Site]:
    tokenizer = Tokenizer(source.scannable)  # with a budget of its own
    names = _sure_names(source, tokenizer)
    reader = CallReader(source, tokenizer, names)
    for call in suspects:
        for site in reader.sites(call):
            # A helper's caller, where the pattern is written, may be the one that expects the error.
            places = [call.name.start, *(each.start for each in site.pattern.characters[:1])]
            yield site._replace(expects_error=any(map(names.expects_error, places)))
    judged |= reader.strings.literals
    _warn_if_spent(source, tokenizer)


def _warn_if_spent(source: Source, tokenizer: Tokenizer) -> None:
    if not tokenizer.spend(0) and _TOO_MUCH_WORK not in source.warnings:
        source.warnings.append(_TOO_MUCH_WORK)


def _sure_names(source: Source, tokenizer: Tokenizer) -> Names:
    consequence = "so its variables are not followed to their patterns"
    if len(source.text) > _MAX_PARSED_BYTES:
        source.warnings.append(
            f"larger than the parser's limit of {_MAX_PARSED_BYTES >> 20} MiB, {consequence}"
        )
        return LiteralsOnly(source, tokenizer)
    try:
        names: Names = load("hygiene.regex.hosts.python.scopes:Scopes")(source, tokenizer)
    except Rejected as reason:
        source.notes.append(f"the parser rejects this file ({reason}), {consequence}")
        return LiteralsOnly(source, tokenizer)
    return names


def _evident_sites(source: Source, strings: StringReader, judged: Container[int]) -> Iterator[Site]:
    text = source.scannable
    for evident in evident_strings(source, judged):
        start, end, name, _ = evident
        if string := re.fullmatch(_EVIDENT_STRING, text[start:end]):
            characters = strings.literal(Token("string", start, end, string["prefix"].lower(), []))
            # The file may build a longer pattern from a variable.
            is_whole = name is not None and not (name["variable"] and strings.is_read(name["variable"]))
            yield evident_site(source, evident, characters, is_whole)
