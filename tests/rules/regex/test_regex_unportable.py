"""`unportable-regex` reports what real engines disagree on, and its repairs make them agree."""

import os
import string
import subprocess

import pytest
from support import cases, fixed, found, need

RULE = "unportable-regex"


def script(command):
    return "a.sh", f"{command}\n".encode()


def run(*command, text=""):
    # Debian's grep keeps this warning to itself unless it is asked.
    environment = {**os.environ, "DEB_GREP_ENABLE_STRAY_BACKSLASH_WARN": "1", "LC_ALL": "C"}
    return subprocess.run(command, input=text, capture_output=True, text=True, env=environment)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (r"grep '^\s\S\w\W' a", "grep '^[[:space:]][^[:space:]][[:alnum:]_][^[:alnum:]_]' a"),
        (r"sed 's/a\+b\?//' a", r"sed 's/a\{1,\}b\{0,1\}//' a"),
        ("grep -E 'ba{,2}' a", "grep -E 'ba{0,2}' a"),
        ("grep -E 'a:{[^}]*}' a", "grep -E 'a:[{][^}]*}' a"),
        (r"grep '\-a\-b\/' a", "grep '[-]a-b/' a"),
        (r"grep 'a\|b' a", None),
        (r"grep '\<a' a", None),
        (r"sed 's/[ \t]//' a", None),
        ("awk '/a{2}/' a", None),
    ],
)
def test_repair(before, after):
    assert {finding.rule for finding in found(*script(before), RULE)} == {RULE}
    assert fixed(*script(before), RULE, unsafe=True) == script(after or before)[1]
    assert not found(*script(before)) and not found(*script(before), "regex")


@pytest.mark.parametrize(
    "command",
    [
        *(r"gsed 's/\s\+//' a", r"gawk '/\s{2}/' a", r"grep -P '\s\-' a", r"grep -F '\s' a"),
        *(r"sed 's/\/a\n\.\{2\}//' a", r"grep -E 'a\+\{\}b{2}' a", 'grep -E "a{$n}" a', r"awk '/[ \t]/' a"),
    ],
)
def test_look_alike(command):
    assert not found(*script(command), RULE)


@pytest.mark.parametrize("case", [*cases("regex"), *cases("regex-wider")])
def test_it_changes_no_other_finding(case):
    both = found(case["name"], case["source"], f"regex,{RULE}")
    assert [each for each in both if each.rule != RULE] == found(case["name"], case["source"], "regex")


@pytest.mark.parametrize("option", ["-G", "-E"])
def test_a_backslash_is_stray_where_grep_warns_of_it(option):
    if "stray" not in run("grep", r"a\!").stderr:
        pytest.skip("this grep is older than 3.8")
    for character in string.punctuation.replace("'", "") + " ":
        pattern = f"a\\{character}b"
        findings = found(*script(f"grep {option} '{pattern}' log"), RULE)
        warns = "stray" in run("grep", option, pattern).stderr
        assert any("stray" in finding.message for finding in findings) == warns, pattern


@pytest.mark.parametrize(
    ("pattern", "text"), [(r"^a\sb", "a b"), (r"^\w\W\S", "a b"), (":{", ":{"), ("^a[[:space:]]b", "a b")]
)
def test_the_awks_agree_on_a_pattern_once_it_is_repaired(pattern, text):
    need("mawk", "busybox")

    def agree(program):
        return {run(*awk, program, text=text).stdout for awk in (["mawk"], ["busybox", "awk"])} == {
            f"{text}\n"
        }

    file = script(f"awk '/{pattern}/'")
    assert bool(found(*file, RULE)) != agree(f"/{pattern}/")
    assert agree(fixed(*file, RULE, unsafe=True).decode().split("'")[1])


def test_a_pattern_is_reported_where_libcxx_rejects_it(tmp_path):
    need("g++")
    headers = "/usr/include/c++/v1"
    if not os.path.isdir(headers):
        pytest.skip("libc++ is not installed")
    body = "try { std::regex r(v[1]); } catch (...) { return 1; }"
    (tmp_path / "a.cpp").write_text(f"#include <regex>\nint main(int, char** v) {{ {body} }}\n")
    build = ["g++", "-nostdinc++", "-isystem", headers, "a.cpp", "-lc++", "-lc++abi"]
    subprocess.run(build, cwd=tmp_path, check=True)
    for pattern in ("a+*", "(a)**", "a{2}{3}", "a+?", "a]", r"a\]", "a}", r"a\_", r"a\-\/", r"[\w-]"):
        file = "a.cpp", f'#include <regex>\nstd::regex r(R"x({pattern})x");\n'.encode()
        assert bool(found(*file, RULE)) == bool(run(str(tmp_path / "a.out"), pattern).returncode), pattern
