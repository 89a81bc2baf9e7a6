"""Coverage-guided fuzzing of the scanners, the pattern parser and the sed parser. Needs atheris.

python tests/fuzz.py -max_total_time=600 -timeout=20 CORPUS_FOLDER
"""

import contextlib
import sys

import atheris

with atheris.instrument_imports(include=["hygiene"]):
    from support import fixed, found
    from test_limits import NAMES

    from hygiene.core.errors import HygieneError
    from hygiene.languages.source import Source
    from hygiene.languages.table import LANGUAGES
    from hygiene.regex import dialects
    from hygiene.regex.hosts import (  # noqa: F401 (to instrument them)
        cmake,
        cpp,
        python,
        shell,
        shell_embedded,
        tool_settings,
        workflows,
    )
    from hygiene.regex.site import Site
    from hygiene.regex.text import Text, plain, verbatim
    from hygiene.rules.grep import GrepRule
    from hygiene.rules.regex.inspection import inspect

    for language in LANGUAGES.values():
        language.scan(b"")

FILES = [*NAMES, ".lintrunner.toml", "a.pl", "a.cs", "a.swift", "a.kt", "a.go"]
DIALECTS = [each for each in vars(dialects).values() if isinstance(each, dialects.Dialect)]
RULES = "whitespace,tab,regex,invisible-character"


def run(data):
    """The first byte chooses what reads the rest."""
    choice, text = data[0] if data else 0, data[1:]
    try:
        if choice < 128:
            name = FILES[choice % len(FILES)]
            after = fixed(name, text, RULES)
            assert after.translate(None, b" \t\r\n") == text.translate(None, b" \t\r\n")
            assert not [finding for finding in found(name, after, RULES) if finding.fix == "safe"]
        elif choice < 208:
            parts = [Text(plain(text, 0, len(part), verbatim), text) for part in (text, text[:9])]
            inspect([Site(DIALECTS[choice % len(DIALECTS)], *parts)])
        else:
            script = text.decode(errors="surrogateescape")
            flags = {"pattern": script} if choice % 2 else {"pattern": "a", "replacement": script}
            with contextlib.suppress(HygieneError):
                GrepRule("x", **flags).check(
                    Source(b'a b\t"a\xc3\xa9 \n\xff" ab \n', "a.py", LANGUAGES["python"])
                )
    except HygieneError as error:
        assert "limit" in str(error), error


if __name__ == "__main__":
    atheris.Setup(sys.argv, run)
    atheris.Fuzz()
