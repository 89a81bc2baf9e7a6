"""A text file that is executable, and does not start with `#!`.

Either the mode is an accident, often of a copy from Windows, or the system cannot tell what runs the file.
The mode is git's, so that every machine agrees.
Test input is no finding.

There is no fix. The message gives the command.
"""

from collections.abc import Iterator

from hygiene.core.finding import Finding
from hygiene.languages.source import Source
from hygiene.rules.repo.shebang import chmod_advice, mode_matters, starts_with_shebang
from hygiene.rules.rule import Example, LookAlike, about_the_file

EXAMPLES = (
    Example("executable.sh", "make\n", "#!/bin/sh\nmake\n"),
    LookAlike("not-executable.sh", "make\n"),
)


def check(source: Source) -> Iterator[Finding]:
    if source.entry.executable and not starts_with_shebang(source.data) and mode_matters(source):
        yield about_the_file(
            f"Executable, but has no `#!` line; add one, or run {chmod_advice(source, '-x')}"
        )
