"""Our entries in `.lintrunner.toml` that have `--only`. lintrunner runs us in the folder of that file."""

from itertools import pairwise
from typing import NamedTuple

from hygiene.files.globs.patterns import FileSet, Globs
from hygiene.files.reading import read_config_text
from hygiene.rules.selection import rule_names
from hygiene.settings.load import parse_toml
from hygiene.settings.table import Table

CONFIG = ".lintrunner.toml"


class OnlyEntry(NamedTuple):
    rules: set[str]
    files: FileSet


def only_entries() -> list[OnlyEntry]:
    """In the order in which they may patch a file: the formatters first, as they also run alone."""
    config = Table(parse_toml(read_config_text(CONFIG), CONFIG), "")
    tables = [Table(each, "linter") for each in config.get("linter", list) or ()]
    entries = []
    for table in sorted(tables, key=lambda each: not each.flag("is_formatter")):
        words = table.strings("command")
        lists = [word.removeprefix("--only=") for word in words if word.startswith("--only=")]
        lists += [value for flag, value in pairwise(words) if flag == "--only"]
        if lists and any("hygiene" in word for word in words):
            include, exclude = (Globs(table.strings(f"{key}_patterns")) for key in ("include", "exclude"))
            entries.append(OnlyEntry(rule_names(lists), FileSet((include,), (exclude,))))
    return entries
