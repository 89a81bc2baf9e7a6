"""The patterns in a sed script, and the delimiters that are too many or too few."""

import re
from collections.abc import Iterator

from hygiene.core.errors import HygieneError
from hygiene.core.finding import Edit
from hygiene.regex.dialects import SED_BASIC, SED_EXTENDED
from hygiene.regex.sed_syntax import Command, Delimited, NeverClosed, addresses_at, commands
from hygiene.regex.site import HostFault, Site
from hygiene.regex.text import Character, Text, hole, joined
from hygiene.regex.tree import HOLE

_EMPTY_PATTERN = re.compile(r"s([/|#,@!:;%~])\1")
"""It stands for the last one."""
# After `/a/`, more of a path and no command. Anything may follow a command that takes text or a file.
_REST_OF_ADDRESS = re.compile(
    rf"""(?![aicrRwWe]|[sy][^\w{HOLE}])
    (?P<rest>(?:[\w.^*$-]|\\.) (?:[\w./^*$={HOLE}-]|\\.)*)
    /(?P<command>[ ]?!?[dp][ ]*+(?![^;\n}}]))?""",
    re.VERBOSE,
)
_FLAGS = re.compile(rf"[gpiImMe\d \t\r]*+(?:\Z|[w{HOLE}])")
_OTHER_DELIMITER = re.compile(r"([|#@%,;])(?:(?!\1)[^\n])++\1[ ]?!?(?:[dp][ ]*+(?![^;\n])|\{|s\1)")
_STRAY = (
    "an unescaped `{}` ends this part of the script early, so sed rejects it; "
    "escape those inside it, or use another delimiter"
)


def sed_sites(
    characters: list[Character], data: bytes, extended: bool, to_extended: Edit | None = None
) -> list[Site]:
    found = list(_sites(characters, data, extended))
    return [found[0]._replace(to_extended=to_extended)] if len(found) == 1 else found


def _sites(characters: list[Character], data: bytes, extended: bool) -> Iterator[Site]:
    script = joined(characters)
    dialect = SED_EXTENDED if extended else SED_BASIC

    def part(delimited: Delimited) -> Text:
        return Text([characters[at] for at in delimited.kept_offsets(script)], data, delimited.delimiter)

    def pattern(regex: Delimited) -> Text:
        unknown = hole(characters[regex.start - 1].start, characters[regex.end].end)
        return part(regex) if _is_plain(script, regex) else Text([unknown], data)

    may_be_reused = bool(_EMPTY_PATTERN.search(script))
    whole_script = Text(characters, data)
    try:
        broken = _broken_at_start(whole_script) or _broken_in_address(whole_script, 0)
        for command in () if broken else commands(script):
            if command.name == HOLE or (broken := _broken_in_command(whole_script, command)):
                break
            for address in command.addresses:
                if address.regex:
                    yield Site(dialect, pattern(address.regex), extent_matters=may_be_reused, whole=False)
            if command.regex and command.replacement:
                yield Site(dialect, pattern(command.regex), part(command.replacement), whole=False)
            if broken := _broken_in_address(whole_script, command.end):
                break
    except NeverClosed as error:
        broken = _never_closed(whole_script, error)
    except HygieneError:  # the commands before the one that cannot be read still count
        return
    if broken:
        yield Site(dialect, Text([], data), broken_script=broken)


def _is_plain(script: str, regex: Delimited) -> bool:
    """seds disagree on an escaped delimiter that is also an operator."""
    return regex.delimiter != HOLE and not (
        regex.delimiter in "|+?.*^$(){}[]" and "\\" + regex.delimiter in script[regex.start : regex.end]
    )


def _broken_at_start(script: Text) -> HostFault | None:
    """As in `|/opt|d`. With `#` the script is a comment, and does nothing."""
    if not _OTHER_DELIMITER.match(script.value):
        return None
    delimiter = script.value[0]
    cause = f"an address between `{delimiter}` needs a backslash before the first"
    edit = script.edit(0, 1, "\\" + delimiter)
    return HostFault(*script.span(0, 1), cause, (edit,) if edit else ())


def _broken_in_address(script: Text, position: int) -> HostFault | None:
    """As in `/^/opt/x/d`. If a plain command ends it, the last `/` is the one that was meant."""
    addresses, _ = addresses_at(script.value, position)
    regex = addresses[-1].regex if addresses else None
    tail = _REST_OF_ADDRESS.match(script.value, regex.end + 1) if regex and regex.delimiter == "/" else None
    if not regex or not tail:
        return None
    inner = re.compile(r"\\.|/").finditer(script.value, regex.end, tail.end("rest"))
    edits = [script.edit(*each.span(), "\\/") for each in inner if each[0] == "/"]
    repair = tuple(filter(None, edits)) if tail["command"] and all(edits) else ()
    return HostFault(*script.span(regex.end, regex.end + 1), _STRAY.format("/"), repair)


def _broken_in_command(script: Text, command: Command) -> HostFault | None:
    """As in `s/a//usr/bin/`, where the flags hold the rest of the replacement."""
    if command.name == "\\" and command.addresses:
        start = command.end - len(command.flags) - 1
        return HostFault(
            *script.span(start, start + 1), "sed takes this backslash for a command, and rejects it"
        )
    if not command.replacement:
        return None
    _, end, delimiter = command.replacement
    if _FLAGS.match(command.flags) or not _is_usual(delimiter):
        return None
    return HostFault(*script.span(end, end + 1), _STRAY.format(delimiter))


def _never_closed(script: Text, error: NeverClosed) -> HostFault | None:
    """A variable near the end may hold the rest of the command."""
    rest = script.value[error.opener : error.end].rstrip("\n")
    if not _is_usual(rest[:1]) or HOLE in rest[-2:] or script.value.startswith("[", error.end):
        return None
    if not script.is_before_a_quote(error.opener + len(rest) - 1):
        return None  # without quotes, the blanks of a template's `{{ name }}` cut the script short
    cause = f"no `{rest[0]}` closes this part of the script, so sed rejects it"
    return HostFault(*script.span(error.opener, error.opener + 1), cause)


def _is_usual(delimiter: str) -> bool:
    """With another, the word is more likely a file's name that was taken for the script."""
    return len(delimiter) == 1 and delimiter in "/|#,:@%!~;=+"
