"""What `.editorconfig` and `.gitattributes` turn off."""

import os

import pytest

from hygiene.files.editorconfig import Property
from hygiene.files.globs.editorconfig import editorconfig_wildcard
from hygiene.settings.opt_outs.editor_properties import read_properties
from hygiene.settings.opt_outs.whitespace_attribute import read_whitespace

TRIM = "trim_trailing_whitespace"


def properties(*pairs):
    file = os.path.abspath(".editorconfig")
    return read_properties(Property(*pair, file, line) for line, pair in enumerate(pairs, 1))


@pytest.mark.parametrize(
    ("glob", "matching", "others"),
    [
        ("*.py", "a.py .py d/e/a.py", "a.pyi py"),
        ("*.{c,h,}", "a.c d/a.h a.", "ac a.ch"),
        ("*.{c,{h,?p}}", "a.c a.h a.pp", "ah a.p a.ppp"),
        ("d/*", "d/a", "d/e/a e/d/a"),
        ("/a", "a", "d/a"),
        ("d/", "", "d d/a"),
        ("d/**/a", "d/a d/e/f/a", "da d/ea"),
        ("**/d/*", "d/a e/d/a", "ed/a"),
        ("d**.c", "d.c d/e/a.c e/d/a.c", "ed.c"),
        ("?.c", "a.c é.c", ".c ab.c"),
        ("[a-c*].h", "b.h *.h", "d.h"),
        ("[!a-c].h", "d.h", "b.h"),
        ("a[/]b", "a[/]b", "a/b"),
        ("{a,b/{c,d*},}.x", "a.x b/c.x b/dd.x .x", "b.x e/a.x"),
        ("{a}", "{a}", "a"),
        ("{a,b", "{a,b", "a b"),
        ("}a,b{", "}a,b{", "a"),
        ("{a\\,b,c}", "a,b c", "a b"),
        ("v{-2..10}0", "v-20 v00 v100", "v110 v010 v-30 v0"),
        ("a\\*#;", "a*#;", "ab#;"),
        ("*a" * 100 + "*b?", "", "a" * 250),
    ],
)
def test_editorconfig_globs(glob, matching, others):
    names = matching.split() + others.split()
    assert list(filter(editorconfig_wildcard(glob).matches, names)) == matching.split()


@pytest.mark.parametrize(
    ("values", "is_off", "warning"),
    [
        (["FALSE"], True, None),
        (["false", "true"], False, None),
        (["true", "unset"], True, None),
        (["true", "unset", "unset"], True, None),
        (["true", "unset", "true"], False, None),
        (["false", "unset"], False, None),
        (["unset"], False, None),
        (['"false"'], True, "cannot read"),
        (['"false"', "true"], False, None),
        (["false # fixtures"], True, "comment"),
        (["false#fixtures"], True, "comment"),
        (["true ; always"], False, "comment"),
    ],
)
def test_a_switch_in_editorconfig(values, is_off, warning):
    read = properties(*((TRIM, value) for value in values))
    assert ("trailing-whitespace" in read.off) == is_off
    assert [warning in each for each in read.warnings] == ([True] if warning else [])


@pytest.mark.parametrize(
    ("values", "indent_size", "tab_width"),
    [
        ({"indent_size": "2"}, 2, 2),
        ({"indent_size": "2", "tab_width": "8"}, 2, 8),
        ({"indent_size": "tab", "tab_width": "8"}, 8, 8),
        ({"indent_style": "tab", "tab_width": "8"}, 8, 8),
        ({"indent_size": "tab"}, None, None),
        ({"indent_size": "²", "tab_width": "0"}, None, None),
    ],
)
def test_sizes_in_editorconfig(values, indent_size, tab_width):
    read = properties(*values.items())
    assert (read.number("indent_size"), read.number("tab_width")) == (indent_size, tab_width)


def test_a_value_that_cannot_be_read_is_named_once(repo):
    editorconfig = f'\ufeff[*]\r\n{TRIM} = "false"\r\nother = "x" # y\r\n'
    repo.commit({".editorconfig": editorconfig, "a.py": "a \n", "d/b.py": "b \n"})
    done = repo.hygiene("fix", "--all", status=0)
    assert (
        done.err.count(".editorconfig:")
        == done.err.count(f'.editorconfig:2: cannot read `{TRIM} = "false"`')
        == 1
    )
    assert repo.read("a.py") == b"a \n"


def test_unset_in_an_inner_file(repo):
    repo.write({".editorconfig": f"[*]\n{TRIM} = true\n", "d/.editorconfig": f"[*.py]\n{TRIM} = unset\n"})
    repo.write(dict.fromkeys(["a.py", "d/a.py"], "a \n"))
    assert repo.paths() == ["a.py"]


@pytest.mark.parametrize(
    "value",
    [
        *(
            "-trail",
            "-t",
            "-b",
            "-blank-at-eof",
            "-trailing-space,blank-at-eol",
            "blank-at-eol,-trailing-space",
        ),
        *(",,-s", "-,-trail", "-trailing-spaces", "-blank-at-eo,trailing", "-Trail", "tabwidth=2,-sp"),
    ],
)
def test_the_whitespace_attribute_as_git_reads_it(repo, value):
    repo.write({".gitattributes": f"a whitespace={value}\n", "a": "a \n \tb\n\n"})
    repo.git("add", "a")
    said = repo.run("git", "diff", "--cached", "--check").out
    messages = {
        "trailing-whitespace": "trailing whitespace",
        "extra-final-newlines": "new blank line at EOF",
        "space-before-tab": "space before tab",
    }
    assert messages.keys() & read_whitespace(value).off == {
        rule for rule in messages if messages[rule] not in said
    }


def test_tabs_in_the_whitespace_attribute():
    assert read_whitespace("tabwidth=2,tabwidth=8x,tabwidth=64").tab_width == 8
    assert "tab" in read_whitespace("ind").off and "tab" not in read_whitespace("ind,-ind").off


@pytest.mark.parametrize(
    ("attributes", "reason"),
    [
        ("-diff", "-diff"),
        ("linguist-vendored", "linguist-vendored"),
        ("linguist-generated=1", "linguist-generated"),
        ("linguist-vendored=false -linguist-generated diff=python", None),
    ],
)
def test_attributes_that_skip_a_file(repo, attributes, reason):
    repo.write({".gitattributes": f"a.py {attributes}\n", "a.py": "a \n"})
    done = repo.hygiene("check", "-v", "a.py", status=0 if reason else 1)
    assert reason is None or f"{reason} in .gitattributes" in done.err


@pytest.mark.parametrize(
    ("attributes", "setting", "wanted", "is_finding"),
    [
        ("text=auto", "core.eol=lf", "crlf", False),
        ("text", "core.eol=lf", "crlf", False),
        ("crlf=input", "core.autocrlf=true", "crlf", False),
        ("!text", "core.autocrlf=input", "crlf", False),
        ("text=auto", "core.eol=crlf", "lf", False),
        ("!text", "core.autocrlf=2", "lf", False),
        ("!text", "core.autocrlf=false", "crlf", True),
    ],
)
def test_an_ending_that_git_wrote_is_no_finding(repo, attributes, setting, wanted, is_finding):
    properties = f"[*.cs]\nend_of_line = {wanted}\n"
    repo.commit({".gitattributes": f"*.cs {attributes}\n", ".editorconfig": properties, "a.cs": "int a;\n"})
    repo.git("clone", "-q", "-c", setting, ".", "../clone")
    for staged in ([], ["--staged"]):
        assert repo.paths("--all", *staged, cwd="../clone") == (["a.cs"] if is_finding else [])


def test_lf_is_a_finding_where_git_keeps_the_crlf_that_it_has_stored(repo):
    repo.commit({".editorconfig": "[*.cs]\nend_of_line = crlf\n", "a.cs": "int a;\r\n"})
    repo.write({".gitattributes": "* text=auto\n", "a.cs": "int a;\n"})
    assert repo.findings("a.cs") == [("a.cs", 1, "line-ending")]


def test_a_later_line_takes_back_binary(repo):
    repo.commit({".gitattributes": "* binary\n*.py text diff\n", "a.py": "a \n", "b.c": "b \n"})
    assert repo.paths("--all") == ["a.py"]


@pytest.mark.parametrize(
    ("line", "is_true"),
    [("= yes", True), ("= On # why", True), ("", True), ('= "1"', True), ("= no", False), ("=", False)],
)
def test_ignorecase_is_read_as_git_reads_it(repo, line, is_true):
    repo.commit({".gitattributes": "*.PY -whitespace\n", "a.py": "a \n"})
    repo.write({".git/config": repo.read(".git/config") + f"[Core] ignoreCase {line}\n".encode()})
    assert (repo.git("config", "--bool", "core.ignorecase") == b"true\n") == is_true
    assert repo.paths("--all") == ([] if is_true else ["a.py"])


def test_autocrlf_does_not_hide_crlf_that_is_committed(repo):
    clean = {f"{number}.py": "a\n" for number in range(30)}
    repo.commit({".editorconfig": "[*]\nend_of_line = lf\n", "+.py": "a\r\n", "z.py": "a\r\n", **clean})
    repo.git("clone", "-q", "-c", "core.autocrlf=true", ".", "../clone")
    assert repo.read("../clone/0.py") == b"a\r\n"
    assert repo.paths("--all", cwd="../clone") == ["+.py", "z.py"]


def test_the_size_of_conflict_markers(repo):
    def conflict(size):
        return f"{'<' * size} ours\na\n{'=' * size}\nb\n{'>' * size} theirs\n"

    repo.write(
        {".gitattributes": "*.txt conflict-marker-size=12\n", "7.txt": conflict(7), "12.txt": conflict(12)}
    )
    assert set(repo.paths("--select=conflict-marker")) == {"12.txt"}
