"""The hosts' readers, held against real parsers and programs, and against a run without their screens."""

import re
import subprocess
import tomllib
from unittest import mock

import oracles
import pytest
import yaml
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support import fixed, found, need
from test_regex_places import LOOK_ALIKES, REPAIRS, STEP, WORKFLOW, versions

from hygiene.languages.detect import detect
from hygiene.languages.source import Source
from hygiene.regex import hosts
from hygiene.regex.hosts import cmake as cmake_hints
from hygiene.regex.hosts.cmake.commands import Commands
from hygiene.regex.hosts.python import calls as python_calls
from hygiene.regex.hosts.settings import table as settings_table
from hygiene.regex.hosts.settings import toml as document_toml
from hygiene.regex.hosts.settings import yaml as document_yaml
from hygiene.regex.text import joined, occurrences
from hygiene.rules.regex.table import inspect

NEVER = re.compile(b"(?!)")
MORE_EXAMPLES = settings(max_examples=max(settings().max_examples, 200))


def pieces(*choices, most=8):
    return st.lists(st.sampled_from(choices), max_size=most).map("".join)


def assert_screens_hide_nothing(name, data):
    source = Source(data, name, detect(name, data))
    with (
        mock.patch.object(python_calls, "_PLAIN_MESSAGE", NEVER),
        mock.patch.object(python_calls.CallReader, "asserts_a_literal", return_value=False),
        mock.patch.multiple(cmake_hints, _HARMLESS=NEVER, _ALTERNATIVES=NEVER),
    ):
        unscreened = inspect(hosts.sites(source, lambda site: True))
    assert sorted(each.rule for each in found(name, data, "regex")) == sorted(
        each.rule for each in unscreened
    )
    return unscreened


@MORE_EXAMPLES
@given(
    form=st.sampled_from(("import_os,_re", "import_re_,_os", "import_re_as_re", "from_re_import_(match)")),
    gap=st.sampled_from((" ", "\t", "  ", " \\\n ", "\f")),
    end=st.sampled_from(("\n", "\t# c\n", "#c\n", ";", " \r\n")),
)
def test_no_way_to_write_an_import_hides_a_finding(form, gap, end):
    call = "match" if "from" in form else "re.match"
    assert assert_screens_hide_nothing("a.py", f'{form.replace("_", gap)}{end}{call}("=s*", x)\n'.encode())


@MORE_EXAMPLES
@given(
    pieces(*"asd.*+?|()[]{}^$-/,2 ", "\\\\", "\\b", "\\.", "0-9", "a-f", "http", "os (tm)", "fn() a", most=5)
)
def test_no_expected_message_is_wrongly_passed_over_as_plain(message):
    assert_screens_hide_nothing("a.py", f'self.assertRegex(x, "{message}")\n'.encode())


@MORE_EXAMPLES
@given(
    row=st.sampled_from(REPAIRS + LOOK_ALIKES),
    at=st.integers(0, 200),
    noise=pieces(*" \t\n#\"'()\\$", most=2),
)
def test_no_screen_hides_a_finding_in_a_damaged_file(row, at, noise):
    data = versions(*row)[0]
    at %= len(data)
    damaged = data[:at] + noise.encode() + data[at:]
    # Without a syntax tree a variable is a hole, and then the screen's guess is the better reading.
    assume(row in REPAIRS or not row[0].endswith(".py") or oracles.python(damaged) is not None)
    assert_screens_hide_nothing(row[0], damaged)


@MORE_EXAMPLES
@given(
    form=st.sampled_from(
        ('if(a MATCHES "%s")', 'string(REGEX MATCH "%s" a b)', 'string(REGEX REPLACE "%s" "" a b)')
    ),
    pattern=st.sampled_from(("%s", "^%s$", "^(%s)$", "(%s)")).flatmap(
        lambda frame: pieces(*"a|-.+ ", "ab", "a|", "0-9", "\\\\.", "\\.", most=4).map(frame.__mod__)
    ),
    rest=st.sampled_from(("", "f(${CMAKE_MATCH_0})")),
)
def test_no_cmake_pattern_is_wrongly_passed_over_as_plain(form, pattern, rest):
    assert_screens_hide_nothing("a.cmake", f"{form % pattern}\n{rest}".encode())


def test_every_file_in_the_table_of_settings_passes_the_screen():
    for name in {name for setting in settings_table.SETTINGS for name in setting.files.split()}:
        assert hosts.may_hold_patterns(Source(b"", name, detect(name, b""))), name


@MORE_EXAMPLES
@given(
    value=pieces(*"aé'\"\\ #:[", "\n", "\n ", "b c d e ", most=12),
    style=st.sampled_from((None, "'", '"', "|", ">")),
    newline=st.sampled_from(("\n", "\r\n")),
)
def test_yaml_is_decoded_as_pyyaml_does(value, style, newline):
    text = yaml.dump(
        {"é": [{"b": value}]}, default_style=style, width=12, allow_unicode=True, line_break=newline
    )
    (read,) = document_yaml.read(text.encode()).values()
    # Not `value`: PyYAML folds some lines that it does not unfold.
    assert joined(read.characters()) == yaml.safe_load(text)["é"][0]["b"]


@MORE_EXAMPLES
@given(pieces(*"aé'\" #=\n", "\\\\", "\\n", "\\u00e9", "\\\n "), st.sampled_from(("'", '"', "'''", '"""')))
def test_toml_is_decoded_as_tomllib_does(body, quote):
    text = f"[[a]]\nb = 1979-05-27 07:32:00\n[[a]]\n'c'.d = [{{}}, {{e = {quote}{body}{quote}}}]\n"
    document = document_toml.read(text.encode())
    try:
        expected = tomllib.loads(text)["a"][1]["c"]["d"][1]["e"]
    except tomllib.TOMLDecodeError:
        return
    assert joined(document["a", 1, "c", "d", 1, "e"].characters()) == expected


def test_cmake_arguments_are_split_as_cmake_does(tmp_path):
    need("cmake")
    arguments = ("a", '"a ) #"', '"a\\" (\n"', "[[ ) ]]", '[=[ ]] " ]=]', 'a"b c"d', "a\\ \\)", "a[[", '""')
    gaps = (" ", "\n", ' # ) " f(\n', " #[[ ) ]] ")
    calls = [f"f({first}{gap}{second})\n" for first in arguments for second in arguments for gap in gaps]
    text = 'function(f)\nmessage("${ARGC}")\nendfunction()\n' + "".join(calls)
    (tmp_path / "a.cmake").write_text(text)
    done = subprocess.run(
        ["cmake", "-P", "a.cmake"], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    data = text.encode()
    commands = [each for each in Commands(data).holding(occurrences(data, b"f(")) if each.name == b"f"]
    assert [str(len(each.words)) for each in commands] == done.stderr.split()


@pytest.mark.parametrize("pattern", ["'^a=s*\\d+$$'", '"^a=s*\\d+$$"'])
def test_a_repaired_recipe_works_in_make(pattern, tmp_path):
    need("make", "grep")
    before = f"a:\n\t@echo 'a= 12' | grep -E {pattern}\n".encode()
    for makefile, matches in ((before, False), (fixed("Makefile", before, "regex", unsafe=True), True)):
        (tmp_path / "Makefile").write_bytes(makefile)
        assert (subprocess.run(["make"], cwd=tmp_path, capture_output=True).returncode == 0) == matches


@pytest.mark.parametrize("style", [None, "'", '"', "|", ">"])
@pytest.mark.parametrize("pattern", ["'^a=s*\\d+$'", '"^a=s*\\d+$"'])
def test_a_repaired_step_works_in_bash(pattern, style):
    need("bash", "grep")
    step = {"run": f"echo 'a= 12' | grep -E {pattern}"}
    before = yaml.dump({"jobs": {"a": {"steps": [step]}}}, default_style=style).encode()
    for workflow, matches in ((before, False), (fixed(WORKFLOW, before, "regex", unsafe=True), True)):
        script = yaml.safe_load(workflow)["jobs"]["a"]["steps"][0]["run"]
        assert (subprocess.run(["bash", "-c", script], capture_output=True).returncode == 0) == matches


def test_no_repair_is_offered_that_would_end_a_plain_scalar():
    data = (STEP.replace("run: ", "{run: grep -E '\\d+' f}\n")).encode()
    assert [each.fix for each in found(WORKFLOW, data, "regex")] == [None]


@pytest.mark.parametrize(
    ("name", "text", "unwanted"),
    [
        ("a.py", "import re, pytest\nre.escape(a)\nwith pytest.raises(E): regex_count += 1", "hosts.python"),
        ("a.py", 'import re\nP = r"(\\w+)=\\d+"\nre.match(P, a)', "hosts.python.scopes"),
        ("a.py", 'self.assertRegex(a, "=s*")', "hosts.python.scopes"),
        ("a.cxx", "// (.*)\nint regex_count;", "hosts.cpp"),
        ("a.cxx", 'Engine e("(.*)"); EXPECT_DEATH(f(), "a");', "hosts.cpp.libraries"),
    ],
)
def test_a_file_loads_only_the_readers_that_it_needs(repo, name, text, unwanted):
    repo.write({name: text + "\n"})
    imported = repo.run("hygiene", "check", name, env={"PYTHONVERBOSE": "1"}).err
    assert "import 'hygiene.regex.hosts'" in imported
    assert f"import 'hygiene.regex.{unwanted}'" not in imported
