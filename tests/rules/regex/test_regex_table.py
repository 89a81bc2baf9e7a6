"""The triggers and the shell's screen save work, and hide nothing."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from regex_files import ask, cmake, cpp, egrep, found_with_or_without_triggers, grep, python, search, shell
from support import UNMEASURED, cases

PIECES = (
    *"asdb.*+?|()[]{}^$-/,2 \\:",
    *(
        r"\d",
        r"\s",
        r"\b",
        r"\.",
        r"\(",
        r"\)",
        r"\|",
        r"\+",
        r"\1",
        r"\t",
        r"\<",
        r"\\",
        "(?:",
        "(?<",
        "(?!",
    ),
    *(
        "[0-9]",
        "[^a-z]",
        "0-9",
        "[:digit:]",
        "{2}",
        "{1, 3}",
        ".*",
        "red",
        "green|",
        "(a)",
        "c++",
        "--",
        "(P<a>",
    ),
)
HOSTS = (
    *(search, ask, grep, egrep),
    lambda text: python(f're.sub(f"{{a}}{text}", r"\\1", s)'),
    lambda text: python(f're.findall(r"{text}", s, re.X)'),
    lambda text: shell(f"sed 's/{text}/&/' f"),
    lambda text: shell(f"awk '/{text}/' f; grep -P '{text}' f"),
    lambda text: shell(f"[[ $a =~ {text} ]]"),
    lambda text: cmake(f"string(REGEX MATCH [=[{text}]=] a b)"),
    lambda text: cpp(f'std::regex a(R"x({text})x");\nRE2 b(R"x({text})x");'),
    lambda text: (".clang-tidy", f"HeaderFilterRegex: '{text}'\n".encode()),
)


@pytest.mark.parametrize("case", [*cases("regex"), *cases("regex-wider"), *cases("regex-field")])
def test_no_trigger_hides_a_case(case):
    found_with_or_without_triggers(case["name"], case["source"], "regex,unportable-regex")


@given(st.sampled_from(HOSTS), st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map("".join))
def test_no_trigger_hides_a_fault(host, pattern):
    found_with_or_without_triggers(*host(pattern), "regex,unportable-regex")


@given(
    st.sampled_from(("grep", "sed", "awk", "$GREP", "git grep")),
    st.lists(
        st.sampled_from(
            (
                "-q",
                "-e",
                "-A",
                "-i",
                "3",
                "a",
                "'a b'",
                "'s/a/b/'",
                "'{print}'",
                "$f",
                ">f",
                r"'/\d/d'",
                "'['",
            )
        ),
        max_size=5,
    ).map(" ".join),
)
def test_no_shell_call_is_wrongly_taken_for_plain(program, arguments):
    found_with_or_without_triggers(*shell(f"{program} {arguments}"))


@pytest.mark.parametrize(
    ("file", "loaded", "waiting"),
    [
        (search(r"^v(\d+)\.[0-9]+$"), "hygiene.regex.site", "hygiene.regex.parser"),
        (search("red|green"), "hygiene.regex.parser", "hygiene.rules.regex.suspect_class"),
        (shell("# grep\ngrep -q 'a b' $f | sed 's/a/b/'"), "hygiene.regex.hosts.shell", "tree_sitter"),
        (cmake('if(a MATCHES "^b$")'), "hygiene.regex.hosts.cmake", "hygiene.regex.site"),
    ],
)
def test_a_module_waits_until_it_is_needed(file, loaded, waiting):
    program = (
        "import sys; from hygiene.languages.detect import detect\n"
        "from hygiene.languages.source import Source\n"
        "from hygiene.rules.regex.table import REGEX_RULES as rules, lint\n"
        f"name, data = {file!r}; source = Source(data, name, detect(name, data))\n"
        "rules[0].screen(source) and lint(source, rules[:-1]); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", program], text=True, env=UNMEASURED).split()
    assert loaded in modules and waiting not in modules
