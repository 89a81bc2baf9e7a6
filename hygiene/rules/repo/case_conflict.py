"""A path that differs from another only in case, such as `README.md` beside `Readme.md`.

macOS and Windows keep one file for the two, so a fresh clone there already has changes. Folders count too.

There is no fix: rename one of them with `git mv`.
"""

from collections.abc import Iterator

from hygiene.core.finding import Finding
from hygiene.languages.source import Source
from hygiene.rules.rule import about_the_file

EXAMPLES = ()


def check(source: Source) -> Iterator[Finding]:
    if others := source.entry.collides_with:
        names = ", ".join(f"`{name}`" for name in others)
        yield about_the_file(f"Collides with {names} where case is ignored, as on macOS and Windows")
