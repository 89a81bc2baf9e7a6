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


def check(source: Source) -> Iterator[Finding]:
    size, limit = source.entry.size, source.style.max_file_size
    if size > limit:
        message = f"{ceil(size / 1024):,} KB is over the limit of {limit // 1024:,} KB (`max-file-kb`)"
        yield about_the_file(message)
