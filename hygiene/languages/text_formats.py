"""The rows of the table of languages for plain text, for data, and for formats that we do not know."""

from collections.abc import Callable
from functools import cache

from hygiene.languages.language import CarriageReturn as Cr
from hygiene.languages.language import Language, Scanner
from hygiene.languages.regions import Kind, Regions


def _all_of(kind: Kind) -> Callable[[], Scanner]:
    scanner = Scanner(lambda text: Regions(len(text), kind))
    return lambda: scanner


@cache
def _prose() -> Scanner:
    from hygiene.languages.scanners.prose import scan

    return Scanner(scan)


@cache
def _ini() -> Scanner:
    from hygiene.languages.scanners.ini import scan

    return Scanner(scan)


@cache
def _json() -> Scanner:
    from hygiene.languages.scanners.json import scan, scan_line_ends

    return Scanner(scan, scan_line_ends)


@cache
def _requirements() -> Scanner:
    from hygiene.languages.scanners.requirements import scan

    return Scanner(scan)


_DATA = Language("data", _all_of(Kind.DATA), carriage_return=Cr.KEPT)


def verbatim(reason: str) -> Language:
    return _DATA._replace(verbatim=reason)


TEXT_FORMATS = (
    Language(
        "text",
        _prose,
        extensions="txt text adoc gitattributes mailmap keep gitkeep",
        file_names="manifest.in go.mod go.sum",
        carriage_return=Cr.ENDS_LINE,
    ),
    Language("rst", _prose, extensions="rst", carriage_return=Cr.ENDS_LINE),
    Language(
        "ini",
        _ini,
        extensions="ini flake8 pylintrc coveragerc cmakelintrc editorconfig gitmodules",
        file_names="setup.cfg",
        continues_in=(Kind.CODE, Kind.DATA),
    ),
    Language("json", _json, extensions="json jsonc jsonl ipynb"),
    Language("requirements", _requirements, carriage_return=Cr.ENDS_LINE, continues_in=(Kind.CODE,)),
    Language("unknown", _all_of(Kind.UNKNOWN)),
    verbatim("data, by the `languages` setting"),
)
