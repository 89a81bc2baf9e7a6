"""The patterns in a sed script."""

import re
from collections.abc import Iterator

from hygiene.core.errors import HygieneError
from hygiene.regex.dialects import SED_BASIC, SED_EXTENDED
from hygiene.regex.hosts.shell.sed_delimiters import at_start, in_address, in_command, never_closed
from hygiene.regex.sed_syntax import Delimited, NeverClosed, commands
from hygiene.regex.site import Site
from hygiene.regex.text import Character, Text, joined
from hygiene.regex.tree import HOLE

_EMPTY_PATTERN = re.compile(r"s([/|#,@!:;%~])\1")
"""It stands for the last one."""


def sed_sites(characters: list[Character], data: bytes, extended: bool) -> Iterator[Site]:
    script = joined(characters)
    dialect = SED_EXTENDED if extended else SED_BASIC

    def part(delimited: Delimited) -> Text:
        return Text([characters[at] for at in delimited.kept_offsets(script)], data, delimited.delimiter)

    may_be_reused = bool(_EMPTY_PATTERN.search(script))
    whole_script = Text(characters, data)
    try:
        broken = at_start(whole_script) or in_address(whole_script, 0)
        for command in () if broken else commands(script):
            if command.name == HOLE or (broken := in_command(whole_script, command)):
                break
            for address in command.addresses:
                if address.regex and _is_plain(script, address.regex):
                    yield Site(dialect, part(address.regex), extent_matters=may_be_reused, whole=False)
            if command.regex and command.replacement and _is_plain(script, command.regex):
                yield Site(dialect, part(command.regex), part(command.replacement), whole=False)
            if broken := in_address(whole_script, command.end):
                break
    except NeverClosed as error:
        broken = never_closed(whole_script, error)
    except HygieneError:  # the commands before the one that cannot be read still count
        return
    if broken:
        yield Site(dialect, Text([], data), broken_script=broken)


def _is_plain(script: str, regex: Delimited) -> bool:
    """seds disagree on an escaped delimiter that is also an operator."""
    return regex.delimiter != HOLE and not (
        regex.delimiter in "|+?.*^$(){}[]" and "\\" + regex.delimiter in script[regex.start : regex.end]
    )
