"""A symbolic link that leads nowhere.

Its target was moved or removed, or only exists on its author's machine.

There is no fix: point it elsewhere, or remove it with `git rm`.
"""

from collections.abc import Iterator

from hygiene.core.finding import Finding
from hygiene.languages.source import Source
from hygiene.rules.rule import about_the_file

EXAMPLES = ()


def check(source: Source) -> Iterator[Finding]:
    if source.entry.broken_link is not None:
        yield about_the_file(f"Broken symlink: nothing is at `{source.entry.broken_link}`")
