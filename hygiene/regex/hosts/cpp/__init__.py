"""C and C++. Only a file that uses a regex library waits for the grammar."""

from collections.abc import Iterator

from hygiene.core.lazy import load
from hygiene.languages.source import Source
from hygiene.regex.hosts import uses_a_cpp_library, uses_googletest_patterns
from hygiene.regex.hosts.cpp.strings import evident_sites
from hygiene.regex.site import Site


def sites(source: Source) -> Iterator[Site]:
    judged: set[int] = set()  # the opening quotes of the strings that a known call takes
    if uses_a_cpp_library(source):
        yield from load(f"{__name__}.libraries:sites")(source, judged)
    if uses_googletest_patterns(source):
        yield from load(f"{__name__}.googletest:sites")(source, judged)
    yield from evident_sites(source, judged)
