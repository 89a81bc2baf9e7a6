"""A file over the size that `max-file-kb` allows: 500 KB, unless it is set.

Once committed, it stays in every clone for good. Files that Git LFS stores are no finding.

There is no fix.
"""

from collections.abc import Iterator
from math import ceil

from hygiene.core.finding import Finding
from hygiene.languages.source import Source
from hygiene.rules.rule import about_the_file

EXAMPLES = ()


def size_of(source: Source) -> int:
    """The bytes at hand can be those of the index or of stdin. A huge file is never read."""
    return len(source.data) or source.entry.size


def check(source: Source) -> Iterator[Finding]:
    size, limit = size_of(source), source.style.max_file_size
    if size > limit:
        message = f"{ceil(size / 1024):,} KB is over the limit of {limit // 1024:,} KB (`max-file-kb`)"
        yield about_the_file(message)
