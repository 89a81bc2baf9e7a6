"""Reads the patterns of the settings that `table` lists."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from hygiene.languages.source import Source
from hygiene.regex.dialects import PYTHON
from hygiene.regex.hosts.settings.document import Document, Path, key_of
from hygiene.regex.hosts.settings.table import Form, Setting, settings_of
from hygiene.regex.hosts.shell.sed import sed_sites
from hygiene.regex.site import Site, Subject
from hygiene.regex.text import Character, Text, joined, with_fields

_LINE = re.compile(r"\S(?:.*\S)?")
_FILTER = re.compile(r"(?m)^[^:\n]*+:[ \t]*+(?P<message>[^:\n]*+)(?::[^:\n]*+:[ \t]*+(?P<module>[^:\n]*+))?")
_COVERAGE_VARIABLE = re.compile(r"\$(?:[A-Z_]\w+|\{\w+[^{}]*\})")
_GREP_FLAGS = {
    "--pattern": Form.GREP_RULE,
    "--allowlist-pattern": Form.GREP_RULE,
    "--replace-pattern": Form.SED_SCRIPT,
}
_RUNS_GREP = re.compile(rb"grep_linter(?:\.py)?$|hygiene grep$")


def sites(source: Source) -> Iterator[Site]:
    file = source.name.rpartition("/")[2]
    settings = settings_of(file)
    if not any(source.holds(key.rpartition(".")[2].encode()) for key in settings):
        return
    document = _read(source)
    for path, value in document.items():
        setting = next((settings[key] for key in settings if fnmatchcase(key_of(path), key)), None)
        if setting and setting.form is not Form.GREP_COMMAND:
            yield from _value_sites(setting, value.characters(), document, path, source.text)
        elif setting and path[-1] == 0:
            for form, characters in _grep_flags(document, path[:-1]):
                yield from _value_sites(setting._replace(form=form), characters, document, path, source.text)


def _read(source: Source) -> Document:
    if source.name.endswith(".toml"):
        from hygiene.regex.hosts.settings.toml import read
    elif source.name.endswith((".ini", ".cfg", "rc")):
        from hygiene.regex.hosts.settings.ini import read
    else:
        from hygiene.regex.hosts.settings.yaml import read
    return read(source.text)


def _value_sites(
    setting: Setting, characters: list[Character], document: Document, path: Path, data: bytes
) -> Iterator[Site]:
    if setting.table.endswith("report"):
        characters = with_fields(characters, _COVERAGE_VARIABLE)
    value = joined(characters)
    site = Site(
        setting.dialect, Text(characters, data), extent_matters=False, whole=False, subject=setting.subject
    )
    match setting.form:
        case _ if not value:
            return
        case Form.ONE:
            yield site
        case Form.VERBOSE_IF_MULTILINE:
            yield site._replace(verbose="\n" in value)
        case Form.ONE_A_LINE:
            for line in _LINE.finditer(value):
                yield site._replace(pattern=Text(characters[slice(*line.span())], data))
        case Form.WARNING_FILTERS:
            for fields in _FILTER.finditer(value):
                for name, subject in (("message", Subject.WARNING), ("module", Subject.MODULE)):
                    if field := (fields[name] or "").rstrip():
                        start = fields.start(name)
                        pattern = Text(characters[start : start + len(field)], data, reserved=":")
                        yield site._replace(pattern=pattern, subject=subject)
        case Form.PYGREP_ENTRY if document.beside(path, "language") == b"pygrep":
            yield site
        case Form.GREP_RULE if document.beside(path, "syntax") == b"python":
            yield site._replace(dialect=PYTHON)
        case Form.GREP_RULE if document.beside(path, "multiline") == b"true":
            yield site._replace(dialect=setting.dialect._replace(controls="nrt"))
        case Form.GREP_RULE if "\n" not in value:
            yield site
        case Form.SED_SCRIPT:
            yield from sed_sites(characters, data, extended=True)


def _grep_flags(document: Document, command: Path) -> Iterator[tuple[Form, list[Character]]]:
    """The patterns among the words of a command that runs `grep_linter`, or `hygiene grep`."""
    index, is_grep, previous = 0, False, b""
    while word := document.get((*command, index)):
        flag, equals, _ = word.raw.decode("latin-1").partition("=")
        if is_grep and (form := _GREP_FLAGS.get(previous.decode("latin-1"))):
            yield form, word.characters()
        elif is_grep and equals and flag in _GREP_FLAGS:
            yield _GREP_FLAGS[flag], word.characters()[len(flag) + 1 :]
        is_grep = is_grep or bool(_RUNS_GREP.search(previous + b" " + word.raw))
        index, previous = index + 1, word.raw
