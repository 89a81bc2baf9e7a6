"""Shell inside other files, whose own language has decoded it first."""

from collections.abc import Iterable, Iterator

from hygiene.core.lazy import load
from hygiene.languages.source import Source
from hygiene.regex.hosts.shell import may_be_at_fault
from hygiene.regex.hosts.shell.script import EmbeddedScript
from hygiene.regex.site import Site


def script_sites(source: Source, scripts: Iterable[EmbeddedScript]) -> Iterator[Site]:
    suspects = [script for script in scripts if may_be_at_fault(script.spelling(0, len(script.text)))]
    if suspects:
        yield from load("hygiene.regex.hosts.shell.reader:embedded_sites")(source, suspects)
