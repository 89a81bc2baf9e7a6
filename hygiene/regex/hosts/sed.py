"""The patterns in a sed script."""

import re
from collections.abc import Iterator
from contextlib import suppress

from hygiene.core.errors import HygieneError
from hygiene.regex.dialects import SED_BASIC, SED_EXTENDED
from hygiene.regex.sed_syntax import Command, Delimited, addresses_at, commands
from hygiene.regex.site import Site, StrayDelimiter
from hygiene.regex.text import Character, Text, joined
from hygiene.regex.tree import HOLE

# After `/a/`, more of a path and no command. Anything may follow a command that takes text or a file.
_REST_OF_ADDRESS = re.compile(
    rf"""(?![aicrRwWe]|[sy][^\w{HOLE}])
    (?P<rest>(?:[\w.^*$-]|\\.) (?:[\w./^*$={HOLE}-]|\\.)*)
    /(?P<command>[ ]?!?[dp][ ]*+(?![^;\n}}]))?""",
    re.VERBOSE,
)


def sed_sites(characters: list[Character], data: bytes, extended: bool) -> Iterator[Site]:
    script = joined(characters)
    dialect = SED_EXTENDED if extended else SED_BASIC

    def part(delimited: Delimited) -> Text:
        return Text([characters[at] for at in delimited.kept_offsets(script)], data, delimited.delimiter)

    whole_script = Text(characters, data)
    with suppress(HygieneError):  # the commands before the one that cannot be read still count
        stray = _in_address(whole_script, 0)
        for command in () if stray else commands(script):
            if command.name == HOLE or (stray := _in_substitution(whole_script, command)):
                break
            for address in command.addresses:
                if address.regex and _is_plain(script, address.regex):
                    yield Site(dialect, part(address.regex), extent_matters=False, whole=False)
            if command.regex and command.replacement and _is_plain(script, command.regex):
                yield Site(dialect, part(command.regex), part(command.replacement), whole=False)
            if stray := _in_address(whole_script, command.end):
                break
        if stray:
            yield Site(dialect, Text([], data), stray_delimiter=stray)


def _in_address(script: Text, position: int) -> StrayDelimiter | None:
    """As in `/^/opt/x/d`. If a plain command ends it, the last `/` is the one that was meant."""
    addresses, _ = addresses_at(script.value, position)
    regex = addresses[-1].regex if addresses else None
    tail = _REST_OF_ADDRESS.match(script.value, regex.end + 1) if regex and regex.delimiter == "/" else None
    if not regex or not tail:
        return None
    inner = re.compile(r"\\.|/").finditer(script.value, regex.end, tail.end("rest"))
    edits = [script.edit(*each.span(), "\\/") for each in inner if each[0] == "/"]
    repair = tuple(filter(None, edits)) if tail["command"] and all(edits) else ()
    return StrayDelimiter(*script.span(regex.end, regex.end + 1), "/", repair)


def _in_substitution(script: Text, command: Command) -> StrayDelimiter | None:
    """As in `s/a//usr/bin/`, where the flags hold the delimiter once more."""
    if not command.replacement:
        return None
    _, end, delimiter = command.replacement
    before, found, _ = command.flags.partition(delimiter)
    # `w` takes a file's name, and a variable may hold the end of the command.
    if not found or delimiter.isalnum() or not set(before).isdisjoint(("w", " ", HOLE)) or delimiter == HOLE:
        return None
    return StrayDelimiter(*script.span(end, end + 1), delimiter, ())


def _is_plain(script: str, regex: Delimited) -> bool:
    """seds disagree on an escaped delimiter that is also an operator."""
    return regex.delimiter != HOLE and not (
        regex.delimiter in "|+?.*^$(){}[]" and "\\" + regex.delimiter in script[regex.start : regex.end]
    )
