"""The parser calls a pattern invalid only if the real engine rejects it, and survives any text."""

import contextlib
import itertools
import re
import subprocess
import warnings

import pytest
import re2
import regex
from hypothesis import given, settings
from hypothesis import strategies as st
from support import fixed, found, need

from hygiene.core.errors import HygieneError
from hygiene.grep.sed import Script
from hygiene.regex import dialects
from hygiene.regex.parser import parse

SOUP = [
    *"aaabz1()()[][]{}*+?|^$.-,:\\ #",
    *(
        "(?:",
        "(?=",
        "(?<=",
        "(?<!",
        "(?P<n>",
        "(?<n>",
        "(?P=n)",
        "(?i)",
        "(?x)",
        "(?i:",
        "(?#",
        "(?(1)",
        "(?>",
        "[^",
        "[:alpha:]",
    ),
    *(
        r"\d",
        r"\s",
        r"\b",
        r"\1",
        r"\0",
        r"\12",
        r"\x4",
        r"\x41",
        r"\p{L}",
        r"\A",
        r"\Z",
        r"\(",
        r"\)",
        r"\{",
        r"\}",
        r"\+",
    ),
    *("{1}", "{1,2}", "{2,1}", "{,2}", r"\{1\}", r"\|", "a-z", r"\]", r"\n", r"\q", "[a]", "(a)"),
]
patterns = st.lists(st.sampled_from(SOUP), min_size=1, max_size=7).map("".join)


def compiles(module, *options):
    def accepts(pattern):
        with warnings.catch_warnings(action="ignore"), contextlib.suppress(Exception):
            return bool(module.compile(pattern, *options))
        return False

    return accepts


def runs(*command, successes=(0,)):
    need(command[0])

    def accepts(pattern):
        words = [word.replace("PATTERN", pattern) for word in command]
        return subprocess.run(words, input=b"", capture_output=True).returncode in successes

    return accepts


def quiet_re2():
    options = re2.Options()
    options.log_errors = False
    return compiles(re2, options)


def cmake(folder):
    (folder / "a.cmake").write_text(
        'string(LENGTH "${P}" n)\nmath(EXPR n "${n}-2")\n'
        'string(SUBSTRING "${P}" 1 ${n} P)\nif("" MATCHES "${P}")\nendif()\n'
    )
    return runs("cmake", "-DP=<PATTERN>", "-P", str(folder / "a.cmake"))


def std_regex(folder, grammar):
    need("g++")
    body = f"try {{ std::regex r(v[1], std::regex::{grammar}); }} catch (...) {{ return 1; }}"
    (folder / "a.cpp").write_text(f"#include <regex>\nint main(int, char** v) {{ {body} }}\n")
    subprocess.run(["g++", "a.cpp"], cwd=folder, check=True)
    return runs(str(folder / "a.out"), "PATTERN")


ENGINES = {
    "PYTHON": lambda folder: compiles(re),
    "RE2": lambda folder: quiet_re2(),
    "CMAKE": cmake,
    "ECMASCRIPT": lambda folder: std_regex(folder, "ECMAScript"),
    "STD_EXTENDED": lambda folder: std_regex(folder, "extended"),
    "STD_BASIC": lambda folder: std_regex(folder, "basic"),
    "GREP_BASIC": lambda folder: runs("grep", "-e", "PATTERN", successes=(0, 1)),
    "GREP_EXTENDED": lambda folder: runs("grep", "-E", "-e", "PATTERN", successes=(0, 1)),
    "SED_BASIC": lambda folder: runs("sed", "s/PATTERN//"),
    "SED_EXTENDED": lambda folder: runs("sed", "-E", "s/PATTERN//"),
    "BASH": lambda folder: runs("bash", "-c", "[[ a =~ $1 ]]", "-", "PATTERN", successes=(0, 1)),
}


@pytest.mark.parametrize("name", ENGINES)
def test_no_valid_pattern_is_called_invalid(name, tmp_path):
    accepts = ENGINES[name](tmp_path)
    assert accepts("a") and not accepts("[a")

    @given(patterns)
    def check(pattern):
        problems = parse(pattern, getattr(dialects, name)).problems
        assert not (problems and accepts(pattern)), problems

    check()


@pytest.mark.parametrize(
    ("name", "pattern"),
    [
        *(("RE2", pattern) for pattern in ("x*(?i)?", "x+(?i)*", "x**")),
        *(("PYTHON", pattern) for pattern in ("x*(?#a)*", "(?x)x* *")),
        *(("GREP_EXTENDED", f"{start}{{2,1}}") for start in ("", "+", "*?", "^*", "a|+", "a*", "+{1}")),
    ],
)
def test_one_quantifier_after_another(name, pattern, tmp_path):
    assert ENGINES[name](tmp_path)(pattern) == (not parse(pattern, getattr(dialects, name)).problems)


@given(patterns)
def test_the_regex_package_is_judged_leniently(pattern):
    source = f"import regex\nregex.compile({pattern!r})\n".encode()
    assert not (found("a.py", source, "regex-invalid") and compiles(regex)(pattern))


@given(st.lists(st.sampled_from([*SOUP, *"s//;\n!y&", "s/", "/g", "1,"]), max_size=12).map("".join))
def test_any_sed_script_loads_or_is_refused_with_a_cause(script):
    try:
        Script(script)
    except HygieneError as error:
        assert str(error).startswith(f"bad sed script `{script}`: ")


PIECES = [*"aab|||()?*^$", "(?:", "ab", "[ab]", "[^a]", r"\b", "+?"]
choices = st.lists(st.sampled_from(PIECES), min_size=2, max_size=8).map("".join)
TEXTS = ["".join(letters) for length in range(5) for letters in itertools.product("ab ", repeat=length)]


@settings(max_examples=max(settings().max_examples, 600))
@given(choices)
def test_python_never_chooses_a_shadowed_alternative(pattern):
    call = f'found = re.findall(r"{pattern}", s)'
    for finding in found("a.py", f"import re\n{call}\n".encode(), "regex-shadowed-alternative"):
        start, end = (column - call.index('"') - 2 for column in (finding.column, finding.end_column))
        marked = re.compile(f"{pattern[:start]}(?P<hidden>{pattern[start:end]}){pattern[end:]}")
        assert not any(match["hidden"] for text in TEXTS if (match := marked.search(text)))


@settings(max_examples=max(settings().max_examples, 300))
@given(choices)
def test_what_is_said_to_match_any_text_does(pattern):
    source = f'import re\nassert re.search(r"{pattern}", s)\n'.encode()
    if any("any text" in each.message for each in found("a.py", source, "regex-matches-everything")):
        assert all(re.search(pattern, text) for text in TEXTS)


SLIPS = ["[a|b|c]", "[+-/]", "[,->]", "(0-9)+", "/*.c", "arm*", "g++", "go() a", "[ERROR]", "|", "<|<=", "on"]


@pytest.mark.parametrize(
    ("name", "engine", "line"),
    [
        ("a.py", "PYTHON", "import re; found = re.findall(r'''{}''', s)"),
        ("a.sh", "GREP_BASIC", "grep -e '{}' log"),
        ("a.sh", "GREP_EXTENDED", "grep -E -e '{}' log"),
    ],
)
def test_repairs_settle_and_keep_a_valid_pattern_valid(name, engine, line, tmp_path):
    accepts = ENGINES[engine](tmp_path)
    before, after = line.split("{}")
    pieces = [piece for piece in (*SOUP, *SLIPS * 4) if piece != "{2,1}"]  # no repair can make that a count

    @given(st.lists(st.sampled_from(pieces), min_size=1, max_size=5).map("".join))
    def check(pattern):
        repaired = fixed(name, line.format(pattern).encode(), "regex,unportable-regex", unsafe=True).decode()
        repaired = repaired.removeprefix(before).removesuffix(after)
        assert repaired == pattern or accepts(repaired) or not accepts(pattern)

    check()
