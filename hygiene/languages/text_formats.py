"""The rows of the table of languages for plain text, for data, and for formats that we do not know."""

from collections.abc import Callable

from hygiene.languages.language import CarriageReturn as Cr
from hygiene.languages.language import Language, Scanner
from hygiene.languages.regions import Kind, Regions


def _all_of(kind: Kind) -> Callable[[], Scanner]:
    scanner = Scanner(lambda text: Regions(len(text), kind))
    return lambda: scanner


_DATA = Language("data", _all_of(Kind.DATA), carriage_return=Cr.KEPT)


def verbatim(reason: str) -> Language:
    return _DATA._replace(verbatim=reason)


TEXT_FORMATS = (
    Language(
        "text",
        _all_of(Kind.CODE),
        extensions="txt text rst adoc json jsonc jsonl ipynb ini cfg conf flake8 pylintrc "
        "coveragerc cmakelintrc editorconfig gitattributes gitmodules mailmap keep gitkeep",
        file_names="manifest.in requirements.in go.mod go.sum",
        carriage_return=Cr.ENDS_LINE,
    ),
    Language("unknown", _all_of(Kind.UNKNOWN)),
    verbatim("data, by the `languages` setting"),
)
