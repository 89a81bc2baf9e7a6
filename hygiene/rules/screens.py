"""Quick tests on a file's bytes. A rule runs only on the files that pass its screen."""

from hygiene.languages.source import Source


def odd_line_ends(source: Source) -> bool:
    data = source.data
    ends_well = len(data) > 4 and data[-1] == 0x0A and data[-2] > 0x20
    return not ends_well or source.has_cr or source.holds(b" \n") or source.holds(b"\t\n")


def wrong_line_endings(source: Source) -> bool:
    return source.has_cr or source.style.line_ending == b"\r\n"


def tabs(source: Source) -> bool:
    return 0x09 in source.data


def not_ascii(source: Source) -> bool:
    return not source.data.isascii()
