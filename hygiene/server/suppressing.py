"""Writes the comment that silences a finding, on a line of its own, where it cannot change the program."""

import re

from hygiene.core.finding import Edit, Finding
from hygiene.languages.lines import line_end, line_start
from hygiene.languages.regions import Kind
from hygiene.languages.source import Source

_LANGUAGES_BY_FORM = {
    "# {}": "python cmake shell make yaml toml dockerfile gitignore perl ruby meson r ini requirements",
    "// {}": "cpp javascript csharp go java kotlin rust scala swift",
    "/* {} */": "css",
    "<!-- {} -->": "markdown xml html",
    "-- {}": "lua",
    "! {}": "fortran fortran-fixed",
}
_FORMS = {language: form for form, languages in _LANGUAGES_BY_FORM.items() for language in languages.split()}
_NEVER_INDENTED = ("make", "gitignore", "ini", "fortran-fixed", "markdown")
# A `#!` line, a declared encoding, a parser directive and front matter must keep their place.
_HEADERS = (b"#", b"<?", b"---", b"+++")
_YAML_KEY = re.compile(rb" *(?:- +)*[\w.-]+:\s")  # a plain scalar cannot go on with this


def suppression(source: Source, finding: Finding, for_the_file: bool) -> list[Edit]:
    """Nothing where the language has no comments, or no room for one."""
    form, text = _FORMS.get(source.language.name), source.text
    if form is None:
        return []
    own_line = line_start(text, finding.start)
    first, last = own_line, line_end(text, finding.start)
    while first and _runs_on(source, first - 1):
        first = line_start(text, first - 1)
    while last < len(text) and _runs_on(source, last):
        last = line_end(text, last + 1)
    line = text[first : line_end(text, first)]
    indent = b"" if source.language.name in _NEVER_INDENTED else line[: len(line) - len(line.lstrip(b" \t"))]

    def comment(offset: int, verb: str) -> Edit:
        words = form.format(f"hygiene: {verb}[{finding.rule}]").encode()
        return Edit(
            offset, offset, (b"" if for_the_file or not line.strip() else indent) + words + source.newline
        )

    if for_the_file:
        has_room = text.endswith(b"\n") and not _runs_on(source, len(text) - 1)
        return [comment(len(text), "ignore-file")] if has_room else []
    if source.line_number(first) <= 2 and line.startswith(_HEADERS) and source.language.name != "cpp":
        return []
    if not _is_between_parts(source, first) or (
        first != own_line and not _is_between_parts(source, last + 1)
    ):
        return []
    if first == own_line:
        return [comment(first, "ignore-next-line")]
    return [comment(first, "off"), comment(last + 1, "on")] if last < len(text) else []


def _runs_on(source: Source, newline: int) -> bool:
    """Whether a line after this line ending would land inside a statement's text, a literal or a comment."""
    return source.is_continued(newline) or source.regions.at(newline) > Kind.CODE


def _is_between_parts(source: Source, start: int) -> bool:
    """In these languages, a comment on a line of its own can still cut a value, a tag or a block in two."""
    before = source.text[line_start(source.text, start - 1) : start].strip() if start else b""
    match source.language.name:
        case "markdown":
            return not before and not source.text.startswith((b" ", b"\t"), start)
        case "xml" | "html":
            return not start or source.text[:start].rstrip().endswith(b">")
        case "yaml":
            return bool(_YAML_KEY.match(source.text, start))
    return True
