"""The rows of the table of languages for plain text, for data, and for formats that we do not know."""

from hygiene.languages.language import CarriageReturn as Cr
from hygiene.languages.language import Language, Scanner
from hygiene.languages.regions import Kind, Regions


def _all_of(kind: Kind) -> Scanner:
    return Scanner(lambda text: Regions(len(text), kind))


_DATA = Language("data", _all_of(Kind.DATA), carriage_return=Cr.KEPT)


def verbatim(reason: str) -> Language:
    return _DATA._replace(verbatim=reason)


TEXT_FORMATS = (
    Language(
        "text",
        "prose",
        extensions="txt text adoc gitattributes mailmap keep gitkeep",
        file_names="manifest.in go.mod go.sum",
        carriage_return=Cr.ENDS_LINE,
    ),
    Language("rst", "prose", extensions="rst", carriage_return=Cr.ENDS_LINE),
    Language(
        "ini",
        "ini",
        extensions="ini flake8 pylintrc coveragerc cmakelintrc editorconfig gitmodules",
        file_names="setup.cfg",
        continues_in=(Kind.CODE, Kind.DATA),
    ),
    Language("json", "json", extensions="json jsonc jsonl ipynb"),
    Language("requirements", "requirements", carriage_return=Cr.ENDS_LINE, continues_in=(Kind.CODE,)),
    Language("unknown", _all_of(Kind.UNKNOWN)),
    verbatim("data, by the `languages` setting"),
)
