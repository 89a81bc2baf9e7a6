"""Coverage-guided fuzzing of the scanners, the regex hosts, verify's readers, the baseline and the patterns.

Needs atheris: python tests/fuzz.py -max_total_time=600 -timeout=20 CORPUS_FOLDER
"""

import contextlib
import importlib
import pkgutil
import sys

import atheris

with atheris.instrument_imports(include=["hygiene"]):
    from support import NOWHERE, fixed, found, source_of

    import hygiene
    from hygiene.core.errors import HygieneError
    from hygiene.files.globs.editorconfig import editorconfig_wildcard
    from hygiene.files.globs.git import git_wildcard
    from hygiene.languages.detect import detect
    from hygiene.languages.table import LANGUAGES
    from hygiene.lint.baseline.file import Baseline, render
    from hygiene.regex import dialects
    from hygiene.regex.site import Site
    from hygiene.regex.text import Text, plain, verbatim
    from hygiene.rules.grep import GrepRule
    from hygiene.rules.regex.table import REGEX_RULES, inspect
    from hygiene.verify.judge import judge

    # What is imported later, on first need, would not be instrumented.
    for module in pkgutil.walk_packages(hygiene.__path__, "hygiene."):
        importlib.import_module(module.name)

FILES = [f"a.{language.extensions.split()[0]}" for language in LANGUAGES.values() if language.extensions]
FILES += ["meson.build", "requirements.txt", "a.tsx", "a.conf", "a.inc", ".lintrunner.toml", "pyproject.toml"]
FILES += ["setup.cfg", ".clang-tidy", ".pre-commit-config.yaml", ".github/workflows/a.yml"]
DIALECTS = [each for each in vars(dialects).values() if isinstance(each, dialects.Dialect)]
RULES = "whitespace,tab,regex,unportable-regex,invisible-character,repo"


def read_a_file(name, text):
    after = fixed(name, text, RULES)
    assert after.translate(None, b" \t\r\n") == text.translate(None, b" \t\r\n")
    assert not [finding for finding in found(name, after, RULES) if finding.fix == "safe"]
    return judge(name, detect(name, text), text, after)


def read_a_pattern(dialect, text):
    parts = [Text(plain(text, 0, len(part), verbatim), text) for part in (text, text[:9])]
    inspect([Site(dialect, *parts)], REGEX_RULES)


def read_a_grep_rule(**flags):
    with contextlib.suppress(HygieneError):
        GrepRule("x", **flags).check(source_of("a.py", b'a b\t"a\xc3\xa9 \n\xff" ab \n'))


def read_a_glob(glob):
    for wildcard in filter(None, (git_wildcard(glob), editorconfig_wildcard(glob))):
        wildcard.matches("a/b1/a.c")


def read_a_baseline(text):
    try:
        baseline = Baseline(NOWHERE, b"# hygiene baseline, format 1\n" + text)
    except HygieneError as error:
        assert ": line " in str(error), error
        return
    files = {name: baseline.entries(name) for name in baseline.names}
    assert baseline.count(files, ()) >= sum(entries.total() for entries in files.values())
    again = Baseline(NOWHERE, render(files).encode())
    assert {name: again.entries(name) for name in again.names} == files


def run(data):
    """The first byte chooses what reads the rest."""
    choice, text = data[0] if data else 0, data[1:]
    script = text.decode(errors="surrogateescape")
    try:
        if choice < 16:
            read_a_baseline(text)
        elif choice < 192:
            read_a_file(FILES[choice % len(FILES)], text)
        elif choice < 232:
            read_a_pattern(DIALECTS[choice % len(DIALECTS)], text)
        elif choice < 240:
            read_a_grep_rule(pattern=script)
        elif choice < 248:
            read_a_grep_rule(pattern="a", replacement=script)
        else:
            read_a_glob(script)
    except HygieneError as error:
        assert "limit" in str(error), error


if __name__ == "__main__":
    atheris.Setup(sys.argv, run)
    atheris.Fuzz()
