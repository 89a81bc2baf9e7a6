"""A file that starts with `#!`, and is not executable.

It cannot be run by its name, as its first line promises. The mode is git's, so that every machine agrees.
Test input is no finding, and nor is a line that names no program to run: `#!yaml`, `#!/bin/false`, or a
template's `#!@SHELL@`.

There is no fix. The message gives the command.
"""

import re
from collections.abc import Iterator

from hygiene.core.finding import Finding
from hygiene.languages.source import Source
from hygiene.rules.repo.shebang import chmod_advice, mode_matters
from hygiene.rules.rule import Example, LookAlike, about_the_file

EXAMPLES = (
    Example("not-executable.sh", "#!/bin/sh\nmake\n", "make\n"),
    LookAlike("lib.rs", "#![no_std]\n"),
    LookAlike("library.sh", "#!/bin/false\n"),
    LookAlike("functions.sh", "#!/hint/bash\n"),
    LookAlike("configure.in", "#!@SHELL@\n"),
)

_RUNS_A_PROGRAM = re.compile(
    rb"""
    \#! [ \t]*+ (?= / )
    (?! \S*/ (?: env [ \t]++ )? (?: false | true | nologin | echo ) (?!\S) )
    (?! /dev/null | /hint/ )  # these only tell an editor the language
    (?! .* (?: @\w+@ | \$[{(] | \{\{ | <% | %[({] ) )  # a template, from which the script is made
    """,
    re.VERBOSE,
)


def check(source: Source) -> Iterator[Finding]:
    if _RUNS_A_PROGRAM.match(source.data) and source.entry.executable is False and mode_matters(source):
        message = f"Has a `#!` line, but is not executable; remove it, or run {chmod_advice(source, '+x')}"
        yield about_the_file(message)
