"""The table of languages."""

from hygiene.languages.language import CarriageReturn as Cr
from hygiene.languages.language import Language
from hygiene.languages.regions import Kind

_CODE = (Kind.CODE,)
_ANYWHERE = tuple(Kind)
_PYTHON_HINTS = (
    b"import re",
    b"from re",
    b" re,",
    b",re",
    b" re\n",
    b" re\r",
    b", re ",
    b" re;",
    b"egex",
    b"pytest",
)
_FAMILIES = ("css", "csharp", "go", "java", "javascript", "kotlin", "lua", "perl", "ruby", "rust", "swift")


def verbatim(reason: str) -> Language:
    return Language("data", "uniform", Cr.KEPT, family="data", verbatim=reason)


LANGUAGES = {
    language.name: language
    for language in (
        Language("python", "python", Cr.ENDS_LINE, _CODE, _PYTHON_HINTS, has_quick_scan=True),
        Language(
            "cpp",
            "cpp",
            Cr.ENDS_LINE,
            _ANYWHERE,
            (b"regex", b"RE2"),
            continues_past_blanks=True,
            has_quick_scan=True,
        ),
        Language("cmake", "cmake", Cr.DROPPED, (), (b"REGEX", b"MATCHES")),
        Language("shell", "shell", Cr.KEPT, _CODE, (b"grep", b"sed", b"awk", b"=~")),
        Language("make", "make", Cr.DROPPED, _ANYWHERE),
        Language("yaml", "yaml", Cr.DROPPED),
        Language("toml", "toml", regex_hints=(b"--pattern", b"grep")),
        Language("markdown", "markdown", Cr.DROPPED, has_quick_scan=True),
        Language("dockerfile", "dockerfile", continues_in=(Kind.CODE, Kind.DATA), continues_past_blanks=True),
        Language("gitignore", "gitignore", Cr.DROPPED),
        Language("text", "uniform", Cr.ENDS_LINE, family="text"),
        Language("unknown", "uniform", family="unknown"),
        verbatim("data, by the `languages` setting"),
        *(Language(family, "cautious", continues_in=_CODE, family=family) for family in _FAMILIES),
    )
}
