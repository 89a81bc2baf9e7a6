"""Python: `re`, `regex`, and the test assertions that take a pattern.

libcst takes seconds a megabyte. So the calls are first read from the text alone, and only a file in
which that finds a fault is parsed, to learn what its names really stand for.
"""

from hygiene.errors import Rejected
from hygiene.finding import Finding
from hygiene.regex.hosts.python_calls import CallReader
from hygiene.regex.hosts.python_names import CautiousNames, Names
from hygiene.regex.lint import inspect
from hygiene.source import Source


def findings(source: Source) -> list[Finding]:
    screen = CallReader(source, Names(source))
    suspects = [call for call in screen.calls() if inspect(screen.sites(*call))]
    cautious = CautiousNames(source)
    suspects = [(start, opener) for start, opener in suspects if cautious.is_code(start)]
    if not suspects:
        return []
    from hygiene.regex.hosts.python_scopes import ScopedNames

    try:
        names: Names = ScopedNames(source)
    except Rejected as reason:
        source.notes.append(f"the parser rejects this file ({reason}); its patterns were read from the text")
        names = cautious
    reader = CallReader(source, names)
    return inspect(site for call in suspects for site in reader.sites(*call))
