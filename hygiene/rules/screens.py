"""Quick tests on a file's bytes. A rule runs only on the files that pass its screen."""

import re

from hygiene.core.encoding import BOM
from hygiene.languages.source import Source
from hygiene.rules.long_lines import has_line_over
from hygiene.rules.prose import is_prose

_EMPTY_LINE_WITH_BOM = BOM + b"\n"
_SHEBANGS = (b"#!", BOM + b"#!")
_BEFORE_FIRST_ROW = (b"=", BOM)
_MAX_DIGITS = 9


def odd_line_ends(source: Source) -> bool:
    data = source.data
    if not data:
        return False
    ends_well = len(data) > 1 and data[-1] == 0x0A and data[-2] > 0x20 and data != _EMPTY_LINE_WITH_BOM
    return not ends_well or source.has_cr or source.holds(b" \n") or source.holds(b"\t\n")


def wrong_line_endings(source: Source) -> bool:
    return source.has_cr or source.may_want_crlf()


def tabs(source: Source) -> bool:
    return 0x09 in source.data


def not_ascii(source: Source) -> bool:
    return not source.data.isascii()


def markers(source: Source) -> bool:
    if source.holds(b"<<<<<<<") or source.holds(b">>>>>>>") or source.holds(b"|||||||"):
        return True
    # Longer rows of `=` are everywhere, so the line's ends are part of the test wherever they are plain.
    data = source.data
    has_plain_ends = not source.has_cr and data.endswith(b"\n") and not data.startswith(_BEFORE_FIRST_ROW)
    return source.holds(b"\n=======\n" if has_plain_ends else b"=======") and not is_prose(source)


def carriage_returns(source: Source) -> bool:
    return source.has_cr


def bom(source: Source) -> bool:
    return source.data.startswith(BOM)


def shebang(source: Source) -> bool:
    return source.data.startswith(_SHEBANGS)


def odd_shebang(source: Source) -> bool:
    return source.data.startswith(BOM) or (source.has_cr and source.data.startswith(b"#!"))


def space_then_tab(source: Source) -> bool:
    return source.holds(b" \t")


def odd_path(source: Source) -> bool:
    return source.may_be_odd_path()


def too_large(source: Source) -> bool:
    return (len(source.data) or source.entry.size) > source.style.max_file_size


def wrong_indentation(source: Source) -> bool:
    wanted = source.may_be_given("indent_style")
    if wanted == "tab":
        # A space in some indentation, other than before the `*` of a block comment.
        return bool(re.search(rb"\n\t*+ (?!\*)", b"\n" + source.text.removeprefix(BOM)))
    return wanted is not None and tabs(source)


def wrong_charset(source: Source) -> bool:
    wanted = source.may_be_given("charset")
    return wanted is not None and not (wanted in ("utf-8", "latin1") and source.data.isascii())


def long_lines(source: Source) -> bool:
    limit = source.may_be_given("max_line_length")
    if limit is None or not limit.isdecimal() or len(limit) > _MAX_DIGITS:
        return False
    return has_line_over(source.data, int(limit))


NEED_EDITORCONFIG = (wrong_indentation, wrong_charset, long_lines)
"""No file passes these unless an `.editorconfig` speaks of it."""
