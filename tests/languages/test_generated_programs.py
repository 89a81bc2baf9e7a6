"""Generated programs keep their meaning, as each language's real tool sees it."""

import grammars
import oracles
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from support import fixed, found, need

from hygiene.languages.detect import detect
from hygiene.verify.judge import judge

LANGUAGES = {
    "a.py": (grammars.PYTHON, oracles.python, ()),
    "a.cpp": (grammars.CPP, oracles.preprocessed, ("g++",)),
    "a.cmake": (grammars.CMAKE, oracles.cmake_output, ("cmake",)),
    "a.bash": (grammars.SHELL, oracles.shell_output, ("bash",)),
    "Makefile": (grammars.MAKE, oracles.make_output, ("make",)),
    "a.yaml": (grammars.YAML, oracles.yaml_events, ()),
    "a.toml": (grammars.TOML, oracles.toml_values, ()),
    "a.md": (grammars.MARKDOWN, oracles.rendered, ()),
    ".gitignore": (grammars.GITIGNORE, oracles.ignored, ()),
}
OPTIONS = st.fixed_dictionaries(
    {
        "select": st.sampled_from(
            ["whitespace", "whitespace,tab", "trailing-whitespace", "missing-final-newline"]
        ),
        "line_ending": st.sampled_from([None, None, b"\n", b"\r\n"]),
    }
)


@pytest.mark.parametrize("name", LANGUAGES)
def test_a_fix_keeps_the_meaning_and_is_final(name):
    grammar, meaning, programs = LANGUAGES[name]
    need(*programs)

    @given(grammars.texts(grammar), OPTIONS)
    def check(before, options):
        after = fixed(name, before, **options)
        assert fixed(name, after, **options) == after
        assert not [finding for finding in found(name, after, **options) if finding.fix == "safe"]
        assume(after != before and (expected := meaning(before)) is not None)
        assert meaning(after) == expected

    check()


@pytest.mark.parametrize("name", ["a.py", "a.cpp", "a.cmake", "a.bash", "a.yaml", "a.toml"])
def test_verify_never_calls_a_damaged_file_the_same(name):
    grammar, meaning, programs = LANGUAGES[name]
    need(*programs)

    @given(grammars.texts(grammar))
    def check(before):
        blind = b"\n".join(line.rstrip(b" \t") for line in before.split(b"\n"))
        assume(blind != before and (expected := meaning(before)) is not None)
        if judge(name, detect(name, before), before, blind).verdict == "same":
            assert meaning(blind) == expected

    check()


@pytest.mark.parametrize("name", ["a.py", "a.cpp", "a.cmake", "a.bash", "a.yaml", "a.toml"])
def test_the_parsers_agree_with_the_scanners(name):
    grammar, meaning, programs = LANGUAGES[name]
    need(*programs)

    @given(grammars.texts(grammar))
    def check(before):
        assume(meaning(before) is not None)
        outcome = judge(name, detect(name, before), before, fixed(name, before, "whitespace"))
        assert outcome.verdict != "changed", outcome

    check()
