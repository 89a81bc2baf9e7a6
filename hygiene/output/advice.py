"""What to do about the findings that a run has left, and lines of settings that are safe to paste."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from hygiene.files.paths import relative_name
from hygiene.files.tree import judged
from hygiene.settings.model import Settings

SettingsOf = Callable[[str], Settings]
"""Those that govern the file at a location."""

_MAX_FORMATS = 10


def languages_for(locations: Iterable[str], settings_of: SettingsOf) -> Iterator[str]:
    """For files in formats that we do not know, whose blanks may be data."""
    for path, files in _by_settings(locations, settings_of).items():
        counts: dict[str, int] = defaultdict(int)
        for location in files:
            base = os.path.basename(location)
            extension = os.path.splitext(base)[1]
            counts[f"*{_escaped(extension)}" if extension else _escaped(base)] += 1
        place, header, prefix = _place_for_languages(path)
        yield f'If blanks mean nothing in a format, call it "text", and if they do, "data". Put this {place}:'
        yield from header
        for pattern in sorted(counts, key=lambda each: (-counts[each], each))[:_MAX_FORMATS]:
            yield f'    {prefix}{_quoted(pattern)} = "data"'


def exclusions(locations: Iterable[str], settings_of: SettingsOf) -> Iterator[str]:
    """A folder's location ends in a separator."""
    for path, files in _by_settings(locations, settings_of).items():
        patterns = [_quoted("/" + _escaped(relative_name(each, os.path.dirname(path)))) for each in files]
        items = [f"    {pattern}," for pattern in patterns]
        if "exclude" in _settings_table(path):
            yield f"To leave them alone from now on, put this first in `exclude` in {_shown(path)}:"
            yield from items
        elif path.endswith("pyproject.toml") and not _has_line(path, "[tool.hygiene]"):
            yield f"To leave them alone from now on, put this at the end of {_shown(path)}:"
            yield from ("[tool.hygiene]", "exclude = [", *items, "]")
        else:
            yield f"To leave them alone from now on, put this {_top_of(path)}:"
            yield from ("exclude = [", *items, "]")


def _by_settings(locations: Iterable[str], settings_of: SettingsOf) -> dict[str, list[str]]:
    files: dict[str, list[str]] = defaultdict(list)
    for location in locations:
        settings = settings_of(location.rstrip(os.sep))
        files[settings.path or os.path.join(settings.folder, "hygiene.toml")].append(location)
    return dict(sorted(files.items()))


def _place_for_languages(path: str) -> tuple[str, list[str], str]:
    """Where new keys go, their table's header and their prefix. TOML lets a table be defined only one way."""
    header = "[tool.hygiene.languages]" if path.endswith("pyproject.toml") else "[languages]"
    if "languages" not in _settings_table(path):
        return f"at the end of {_shown(path)}", [f"    {header}"], ""
    if _has_line(path, header):
        return f"under {header} in {_shown(path)}", [], ""
    if _has_line(path, "languages."):
        return _top_of(path), [], "languages."
    return f"in the `languages` table of {_shown(path)}, with commas", [], ""


def _settings_table(path: str) -> dict[str, object]:
    from hygiene.settings.load import parse_toml

    table = parse_toml("\n".join(judged().lines(*os.path.split(path))), path)
    settings: dict[str, object] = table["tool"]["hygiene"] if path.endswith("pyproject.toml") else table
    return settings


def _has_line(path: str, start: str) -> bool:
    return any(re.sub(r"\s", "", line).startswith(start) for line in judged().lines(*os.path.split(path)))


def _top_of(path: str) -> str:
    is_shared = path.endswith("pyproject.toml")
    return f"under [tool.hygiene] in {_shown(path)}" if is_shared else f"at the top of {_shown(path)}"


def _shown(path: str) -> str:
    return relative_name(path, os.getcwd())


def _escaped(name: str) -> str:
    """As a gitignore pattern that matches only itself. TOML cannot hold a byte that is not UTF-8."""
    return re.sub("[\udc80-\udcff\n\r]", "?", re.sub(r"[\\*?\[\]]|^[!#]|\s\Z", r"\\\g<0>", name))


def _quoted(text: str) -> str:
    """As a TOML string that a terminal shows unchanged."""
    escaped = re.sub(r'["\\]', r"\\\g<0>", text)
    return '"' + "".join(each if each.isprintable() else f"\\U{ord(each):08x}" for each in escaped) + '"'
