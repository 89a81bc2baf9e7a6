"""Jinja, Django and ERB templates, which go by the extension of what they produce."""

import re

from hygiene.languages.regions import Kind, Regions

_OPENERS = {b"%}": rb"\{%", b"#}": rb"(?<!\$)\{#", b"%>": rb"<%"}
# With Jinja's `trim_blocks` and ERB's trim modes, a tag swallows a newline that follows it at once.
# Jinja's `-%}` takes all blanks anyway.
_AFTER_TAG = re.compile(
    rb"""
    (?P<closer> (?<!-) [%\#] \} | %> )
    (?: (?P<blanks> [ \t]++ ) (?= [\r\n] | \Z )
      | \r?\n [ \t]*+ (?P<last_newline> \r?\n ) (?= \s*+ \Z )
    )
    """,
    re.VERBOSE,
)
# The text between two of these is the key of its translations.
_TRANSLATION_TAG = re.compile(
    rb"""
    (?<!`) \{% [-+]? \s*+ (?P<end> end )? (?: block )? trans (?: late )? \b
    (?P<arguments> (?: [^%{]++ | %(?!\}) | \{(?!%) )*+ ) %\}
    """,
    re.VERBOSE,
)


def mark(text: bytes, regions: Regions) -> None:
    # The shell's `${a%%}` and `${#}` end like a tag, and nothing opens them.
    first = {closer: re.search(opener, text) for closer, opener in _OPENERS.items()}
    for tag in _AFTER_TAG.finditer(text):
        if (opener := first[tag["closer"]]) and opener.start() < tag.start():
            regions.raise_to(Kind.DATA, *tag.span("blanks" if tag["blanks"] else "last_newline"))
    opener = None
    for tag in _TRANSLATION_TAG.finditer(text):
        if opener and tag["end"] and b"trimmed" not in opener["arguments"].split():
            regions.raise_to(Kind.DATA, opener.end(), tag.start())
        opener = None if tag["end"] else tag
