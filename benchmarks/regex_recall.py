"""Removes one backslash at a time from the patterns in a tree's Python files, and counts what is found."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from hygiene.languages.source import Source
from hygiene.languages.table import LANGUAGES
from hygiene.regex.hosts.python_calls import CallReader
from hygiene.regex.hosts.python_names import Names
from hygiene.regex.site import Regex, Site
from hygiene.regex.text import Text
from hygiene.regex.tree import Type
from hygiene.rules.regex.inspection import inspect


def real_patterns(folders: list[str]) -> Iterator[tuple[Site, bytes]]:
    """Each distinct pattern that has no finding as it stands."""
    seen = set()
    for path in sorted(path for folder in folders for path in Path(folder).rglob("*.py") if path.is_file()):
        source = Source(path.read_bytes(), path.name, LANGUAGES["python"])
        reader = CallReader(source, Names(source))
        for site in (site for call in reader.calls() for site in reader.sites(*call)):
            if site.pattern.value not in seen and not inspect([site]):
                seen.add(site.pattern.value)
                yield site, source.text


def repeated_classes(site: Site) -> set[int]:
    """The backslash of each `\\s`, `\\d` or `\\w`, in either case, that has `*`, `+` or a count."""
    nodes = (place.node for place in Regex(site, bool(site.verbose)).places)
    return {node.start for node in nodes if node.atom.type is Type.CLASS and node.value[0] in "*+{"}


def main() -> None:
    tried: Counter[str] = Counter()
    found: Counter[str] = Counter()
    for site, data in real_patterns(sys.argv[1:]):
        characters, classes = site.pattern.characters, repeated_classes(site)
        for at in (escape.start() for escape in re.finditer(r"(?s)\\.", site.pattern.value)):
            mutant = site._replace(pattern=Text(characters[:at] + characters[at + 1 :], data))
            kind = "of a repeated class" if at in classes else "any other"
            tried[kind] += 1
            found[kind] += bool(inspect([mutant]))
    for kind, count in sorted(tried.items(), reverse=True):
        print(f"backslash {kind}: {found[kind]:,} of {count:,} found ({found[kind] / count:.1%})")


if __name__ == "__main__":
    main()
