"""Quick tests on a file's bytes. A rule runs only on the files that pass its screen."""

from hygiene.core.encoding import BOM
from hygiene.languages.source import Source

_EMPTY_LINE_WITH_BOM = BOM + b"\n"
_SHEBANG_WITH_BOM = BOM + b"#!"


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
    return (
        source.holds(b"<<<<<<<")
        or source.holds(b">>>>>>>")
        or source.holds(b"|||||||")
        or source.holds(b"\n=======\r\n" if source.has_cr else b"\n=======\n")
    )


def carriage_returns(source: Source) -> bool:
    return source.has_cr


def bom(source: Source) -> bool:
    return source.data.startswith(BOM)


def shebang(source: Source) -> bool:
    return source.data.startswith((b"#!", _SHEBANG_WITH_BOM))


def space_then_tab(source: Source) -> bool:
    return source.holds(b" \t")


def executable(source: Source) -> bool:
    return bool(source.entry.executable)


def too_large(source: Source) -> bool:
    return source.entry.size > source.style.max_file_size


def odd_path(source: Source) -> bool:
    return source.entry.broken_link is not None or bool(source.entry.collides_with)


def wrong_indentation(source: Source) -> bool:
    wanted = source.style.indent_style
    if wanted == "tab":
        return source.holds(b" ")
    return wanted == "space" and tabs(source)


def wrong_charset(source: Source) -> bool:
    wanted = source.style.charset
    return wanted is not None and not (wanted == "utf-8" and source.data.isascii())


def long_lines(source: Source) -> bool:
    limit = source.style.max_line_length
    return limit is not None and max(map(len, source.data.split(b"\n"))) > limit
