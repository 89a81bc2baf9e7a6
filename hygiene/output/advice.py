"""The lines of settings that settle what a run has left."""

import json
import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator

from hygiene.core.report import Report
from hygiene.files.paths import relative_name
from hygiene.output.text import plural, valid_unicode
from hygiene.settings.model import Settings

SettingsOf = Callable[[str], Settings]
"""Those that govern the file at a location."""

_ABOUT_BLANKS = frozenset(("trailing-whitespace", "missing-final-newline", "extra-final-newlines", "tab"))


class _Group:
    def __init__(self) -> None:
        self.rules: Counter[str] = Counter()
        self.locations: list[str] = []
        self.is_unknown_format = True


def advice(unfixable: Iterable[tuple[Report, Counter[str]]], settings_of: SettingsOf) -> Iterator[str]:
    """For the findings without a safe fix, which each report counts by rule."""
    by_settings: dict[str, dict[str, _Group]] = defaultdict(lambda: defaultdict(_Group))
    for report, rules in unfixable:
        base = os.path.basename(report.location)
        extension = os.path.splitext(base)[1]
        pattern = f"*{_escaped(extension)}" if extension else _escaped(base)
        group = by_settings[_settings_path(settings_of(report.location))][pattern]
        group.rules += rules
        group.locations.append(report.location)
        group.is_unknown_format &= report.is_unknown_format and rules.keys() <= _ABOUT_BLANKS
    for path, groups in sorted(by_settings.items()):
        yield f"  Without a safe fix, by file type. Edit them, or put the line {_place(path)}:"
        labels = {
            name: f"{plural(group.rules.total(), 'finding')} in {name}:" for name, group in groups.items()
        }
        width = max(map(len, labels.values()))
        for pattern in sorted(groups, key=lambda name: (-groups[name].rules.total(), name)):
            yield f"    {labels[pattern]:{width}}  {_line(pattern, groups[pattern], path)}"


def exclusions(locations: Iterable[str], settings_of: SettingsOf) -> Iterator[str]:
    by_settings: dict[str, list[str]] = defaultdict(list)
    for location in locations:
        by_settings[_settings_path(settings_of(location))].append(location)
    for path, held in by_settings.items():
        yield f"To leave them alone from now on, add to any `exclude` that you have, or put {_place(path)}:"
        yield "exclude = ["
        yield from (f"    {_quoted(_exactly(location, path))}," for location in held)
        yield "]"


def _line(pattern: str, group: _Group, settings_path: str) -> str:
    if group.is_unknown_format:
        return f'languages.{_quoted(pattern)} = "data"  # or "text", if blanks mean nothing in them'
    if len(group.locations) == 1:
        pattern = _exactly(group.locations[0], settings_path)
    return f"per-file-ignores.{_quoted(pattern)} = {json.dumps(sorted(group.rules))}"


def _settings_path(settings: Settings) -> str:
    return settings.path or os.path.join(settings.folder, "hygiene.toml")


def _place(path: str) -> str:
    shown = relative_name(path, os.getcwd())
    return f"under [tool.hygiene] in {shown}" if path.endswith("pyproject.toml") else f"at the top of {shown}"


def _exactly(location: str, settings_path: str) -> str:
    return "/" + _escaped(relative_name(location, os.path.dirname(settings_path)))


def _escaped(name: str) -> str:
    """As a gitignore pattern that matches only itself."""
    return re.sub(r"[\\*?\[\]]|^[!#]| $", r"\\\g<0>", name)


def _quoted(text: str) -> str:
    return json.dumps(valid_unicode(text), ensure_ascii=False)
