"""The delimiters that are too many or too few in a sed script."""

import re

from hygiene.regex.sed_syntax import Command, NeverClosed, addresses_at
from hygiene.regex.site import BrokenScript
from hygiene.regex.text import Text
from hygiene.regex.tree import HOLE

# After `/a/`, more of a path and no command. Anything may follow a command that takes text or a file.
_REST_OF_ADDRESS = re.compile(
    rf"""(?![aicrRwWe]|[sy][^\w{HOLE}])
    (?P<rest>(?:[\w.^*$-]|\\.) (?:[\w./^*$={HOLE}-]|\\.)*)
    /(?P<command>[ ]?!?[dp][ ]*+(?![^;\n}}]))?""",
    re.VERBOSE,
)
_FLAGS = re.compile(rf"[gpiImMe\d \t\r]*+(?:\Z|[w{HOLE}])")
_ADDRESS_WITHOUT_OPENER = re.compile(r"[dDgGhHnNpPx]\w\w[^/]*+/[ ]?[dp]\s*")
_OTHER_DELIMITER = re.compile(r"([|#@%,;])(?:(?!\1)[^\n])++\1[ ]?!?(?:[dp][ ]*+(?![^;\n])|\{|s\1)")
_STRAY = (
    "an unescaped `{}` ends this part of the script early, so sed rejects it; "
    "escape those inside it, or use another delimiter"
)


def at_start(script: Text) -> BrokenScript | None:
    """As in `|/opt|d`. With `#` the script is a comment, and does nothing."""
    if not _OTHER_DELIMITER.match(script.value):
        return None
    delimiter = script.value[0]
    cause = f"an address between `{delimiter}` needs a backslash before the first"
    edit = script.edit(0, 1, "\\" + delimiter)
    return BrokenScript(*script.span(0, 1), cause, (edit,) if edit else ())


def in_address(script: Text, position: int) -> BrokenScript | None:
    """As in `/^/opt/x/d`. If a plain command ends it, the last `/` is the one that was meant."""
    addresses, _ = addresses_at(script.value, position)
    regex = addresses[-1].regex if addresses else None
    tail = _REST_OF_ADDRESS.match(script.value, regex.end + 1) if regex and regex.delimiter == "/" else None
    if not regex or not tail:
        return None
    inner = re.compile(r"\\.|/").finditer(script.value, regex.end, tail.end("rest"))
    edits = [script.edit(*each.span(), "\\/") for each in inner if each[0] == "/"]
    repair = tuple(filter(None, edits)) if tail["command"] and all(edits) else ()
    return BrokenScript(*script.span(regex.end, regex.end + 1), _STRAY.format("/"), repair)


def in_command(script: Text, command: Command) -> BrokenScript | None:
    """As in `s/a//usr/bin/`, where the flags hold the rest of the replacement, or in `1d;word/d`."""
    if _ADDRESS_WITHOUT_OPENER.fullmatch(command.name + command.flags) and not command.addresses:
        start = command.end - len(command.flags) - 1
        cause = "this address lacks its first `/`, so sed rejects the script"
        return BrokenScript(*script.span(start, start + 1), cause)
    if command.name == "\\" and command.addresses:
        start = command.end - len(command.flags) - 1
        return BrokenScript(
            *script.span(start, start + 1), "sed takes this backslash for a command, and rejects it"
        )
    if not command.replacement:
        return None
    _, end, delimiter = command.replacement
    if _FLAGS.match(command.flags) or not _is_usual(delimiter):
        return None
    return BrokenScript(*script.span(end, end + 1), _STRAY.format(delimiter))


def never_closed(script: Text, error: NeverClosed) -> BrokenScript | None:
    """A variable near the end may hold the rest of the command."""
    rest = script.value[error.opener : error.end].rstrip("\n")
    if not _is_usual(rest[:1]) or HOLE in rest[-2:] or script.value.startswith("[", error.end):
        return None
    if not script.is_before_a_quote(error.opener + len(rest) - 1):
        return None  # without quotes, the blanks of a template's `{{ name }}` cut the script short
    cause = f"no `{rest[0]}` closes this part of the script, so sed rejects it"
    return BrokenScript(*script.span(error.opener, error.opener + 1), cause)


def _is_usual(delimiter: str) -> bool:
    """With another, the word is more likely a file's name that was taken for the script."""
    return len(delimiter) == 1 and delimiter in "/|#,:@%!~;=+"
