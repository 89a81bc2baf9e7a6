"""The patterns in a sed script."""

from collections.abc import Iterator

from hygiene.core.errors import HygieneError
from hygiene.regex.dialects import SED_BASIC, SED_EXTENDED
from hygiene.regex.sed_syntax import Delimited, commands
from hygiene.regex.site import Site
from hygiene.regex.text import Character, Text, joined
from hygiene.regex.tree import HOLE


def sed_sites(characters: list[Character], data: bytes, extended: bool) -> Iterator[Site]:
    script = joined(characters)
    dialect = SED_EXTENDED if extended else SED_BASIC

    def part(delimited: Delimited) -> Text:
        return Text([characters[at] for at in delimited.kept_offsets(script)], data, delimited.delimiter)

    try:
        for command in commands(script):
            if command.name == HOLE:
                return
            for address in command.addresses:
                if address.regex and _is_plain(script, address.regex):
                    yield Site(dialect, part(address.regex), extent_matters=False)
            if command.regex and command.replacement and _is_plain(script, command.regex):
                yield Site(dialect, part(command.regex), part(command.replacement))
    except HygieneError:
        return  # the commands before this one have been read


def _is_plain(script: str, regex: Delimited) -> bool:
    """seds disagree on an escaped delimiter that is also an operator."""
    return regex.delimiter != HOLE and not (
        regex.delimiter in "|+?.*^$(){}[]" and "\\" + regex.delimiter in script[regex.start : regex.end]
    )
