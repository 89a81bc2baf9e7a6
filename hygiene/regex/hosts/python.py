"""Python: `re`, `regex`, and the test assertions that take a pattern.

libcst takes seconds a megabyte. So the calls are first read from the text alone. A file is only parsed if
that finds a fault, and the fault depends on what a name stands for or on the statements around the call.
"""

from collections.abc import Callable

from hygiene.core.errors import Rejected
from hygiene.languages.source import Source
from hygiene.regex.hosts.python_calls import CallReader
from hygiene.regex.hosts.python_names import CautiousNames, Names
from hygiene.regex.site import Site


def sites(source: Source, is_faulty: Callable[[Site], bool]) -> list[Site]:
    screen = CallReader(source, Names(source))
    suspects = [call for call in screen.calls() if any(map(is_faulty, screen.sites(*call)))]
    names: Names = CautiousNames(source)
    suspects = [(start, opener) for start, opener in suspects if names.is_code(start)]
    if not suspects:
        return []
    from hygiene.regex.hosts.python_scopes import ScopedNames

    try:
        names = ScopedNames(source)
    except Rejected as reason:
        source.notes.append(f"the parser rejects this file ({reason}); its patterns were read from the text")
    return _sites(source, names, suspects)


def _sites(source: Source, names: Names, calls: list[tuple[int, int]]) -> list[Site]:
    reader = CallReader(source, names)
    return [site for call in calls for site in reader.sites(*call)]
