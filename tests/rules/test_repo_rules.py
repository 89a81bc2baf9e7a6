"""The `repo` and `editorconfig` rules that read a file's text."""

import codecs
import json

import grammars
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from languages.test_generated_programs import LANGUAGES
from support import fixed, found, need, source_of

from hygiene.lint import engine
from hygiene.rules.registry import RULES

BOM = codecs.BOM_UTF8
CONFLICT = b"<<<<<<< HEAD\na\n=======\nb\n>>>>>>> topic\n"


@pytest.mark.parametrize(
    ("name", "text", "lines"),
    [
        *(
            (name, CONFLICT * 2, [1, 3, 5, 6, 8, 10])
            for name in ("a.py", "a.sh", "a.yml", "a.md", "a.csv", "a.rb")
        ),
        ("a.c", BOM + CONFLICT.replace(b"\n", b"\r\n").rstrip(), [1, 3, 5]),
        ("a.c", b"/*\n" + CONFLICT + b"*/\n", [2, 4, 6]),
        ("a.c", b"// @generated\n" + CONFLICT, [2, 4, 6]),
        ("a.py", b"<<<<<<< a\n1\n||||||| base\n2\n=======\n3\n>>>>>>> b\n", [1, 3, 5, 7]),
        ("a.py", b"<<<<<<<<<< a\n==========\n>>>>>>>>>> b\n", [1, 2, 3]),
        ("a.py", b"<<<<<<<\n=======\n>>>>>>>\n", [1, 2, 3]),
        ("a.py", b"a\n=======\nb\n", [2]),
        ("a.py", b"a\n>>>>>>> 1a2b3c4 (Subject)\n", [2]),
        ("a.yml", b"run: |\n  make\n" + CONFLICT, [3, 5, 7]),
        ("Makefile", b"all:\n\tcc\n" + CONFLICT, [3, 5, 7]),
        ("a.rst", b"<<<<<<< a\nInstall\n=======\n\nSome words.\n=======\n>>>>>>> b\n", [1, 6, 7]),
        ("a.sh", CONFLICT + b"cat <<END\n" + CONFLICT + b"END\n", [1, 3, 5]),
        ("a.cpp", b'auto s = R"(\n' + CONFLICT + b')";\n', []),
        ("a.md", b"Install\n=======\n\n```\n" + CONFLICT + b"```\n", []),
        ("a.c", b"/*\nInstall\n=======\n*/\n", []),
        ("README", b"<<<<<<< A banner >>>>>>>\n<<<<<<<<<<<<\n>>>>>> Quoted.\n>>>>>>> Quoted again.\n", []),
        ("tests/data/merge.txt", CONFLICT, []),
        ("pom.xml", b"<a>\n" + CONFLICT + b"</a>\n", [2, 4, 6]),
        ("a.xml", b"<a><![CDATA[\n" + CONFLICT + b"]]></a>\n", []),
        ("a.py", b'def f():\n    """Doc.\n' + CONFLICT + b'    """\n', [3, 5, 7]),
        ("a.py", b'"""A conflict looks like this:\n' + CONFLICT + b'"""\n', []),
    ],
)
def test_conflict_markers(name, text, lines):
    assert [each.line for each in found(name, text, "conflict-marker")] == lines


def test_a_document_that_shows_markers_can_ask_for_longer_ones(repo):
    repo.write(
        {".gitattributes": "*.adoc conflict-marker-size=9\n", "a.adoc": CONFLICT + b"c\n>>>>>>>>> b\n"}
    )
    assert repo.findings("--select=repo") == [("a.adoc", 7, "conflict-marker")]


def test_in_an_unmerged_file_a_conflict_is_real_wherever_it_stands(repo):
    def version(word):
        return {"a.py": f'x = """\n{word}\n"""\n', "tests/data/a.json": f'"{word}"\n'}

    repo.commit(version("base"))
    repo.git("checkout", "-qb", "other")
    repo.commit(version("theirs"))
    repo.git("checkout", "-q", "main")
    repo.commit(version("ours"))
    repo.run("git", "merge", "other")
    assert repo.paths("--all", "--select=repo") == ["a.py"] * 3 + ["tests/data/a.json"] * 3


def test_no_screen_takes_a_rust_attribute_for_a_shebang(repo):
    repo.commit({"a.rs": "#![no_std]\n", "b.sh": "#!/bin/sh\n"})
    repo.git("update-index", "--chmod=+x", "a.rs", "b.sh")
    assert repo.paths("--all", "--select=repo") == ["a.rs"]


def test_conflict_markers_during_a_merge(repo):
    repo.commit({"a.py": "x = 0\n"})
    repo.git("checkout", "-qb", "topic")
    repo.commit({"a.py": "x = 1 \n"})
    repo.git("checkout", "-q", "main")
    repo.commit({"a.py": "x = 2\n"})
    repo.run("git", "merge", "topic")
    before = repo.read("a.py")
    for arguments in (["--all"], ["a.py"], []):
        findings = repo.findings("--select=repo,whitespace", *arguments)
        assert findings == [("a.py", line, "conflict-marker") for line in (1, 3, 5)]
    repo.hygiene("fix", "--select=repo,whitespace", "--all", status=1)
    assert repo.read("a.py") == before


@pytest.mark.parametrize(
    ("rule", "name", "before", "grade", "after"),
    [
        ("mixed-line-ending", "a.py", b"a\r\nb\nc\r\n", "safe", b"a\r\nb\r\nc\r\n"),
        ("mixed-line-ending", "a.py", b"a\r\nb\n", "safe", b"a\nb\n"),
        ("mixed-line-ending", "a.py", b"#!/bin/python\na\r\nb\r\n", "unsafe", b"#!/bin/python\r\na\r\nb\r\n"),
        ("mixed-line-ending", "a.sh", b"a=1\r\nb\nc\n", "unsafe", b"a=1\nb\nc\n"),
        ("mixed-line-ending", "a.toml", b"a = '''\nb\r\n'''\n", "unsafe", b"a = '''\nb\n'''\n"),
        ("broken-shebang", "a.sh", BOM + b"#!/bin/sh\r\na\r\n", "unsafe", b"#!/bin/sh\na\n"),
        ("space-before-tab", "a.c", b"{\n \t \t  a;\n}\n", "safe", b"{\n\t\t  a;\n}\n"),
        ("space-before-tab", "a.c", BOM + b"    \ta;\r\n", "safe", BOM + b"\t\ta;\r\n"),
        ("space-before-tab", "a.py", b"if a:\n \tb\n \tc\n", "safe", b"if a:\n\tb\n\tc\n"),
        ("space-before-tab", "a.py", b"if a:\n    \tb\n    \tif c:\n\t\td\n", "unsafe", None),
        ("space-before-tab", "Makefile", b"all:\n \tb = 1\n", "unsafe", b"all:\n\tb = 1\n"),
        ("byte-order-mark", "a.c", BOM + b"int a;\n", "safe", b"int a;\n"),
        ("byte-order-mark", "a.c", BOM + "// é\n".encode(), "unsafe", "// é\n".encode()),
        ("byte-order-mark", "a.py", BOM + b"#!/bin/python\n", "unsafe", b"#!/bin/python\n"),
        ("byte-order-mark", "a.sh", BOM + b"ls\n", "unsafe", b"ls\n"),
        ("smart-quote", "a.py", "# it\u2019s\n".encode(), "unsafe", b"# it's\n"),
        ("smart-quote", "a.py", 's = "it\u2019s"\n'.encode(), "unsafe", b's = "it\'s"\n'),
        ("smart-quote", "a.py", "s = 'it\u2019s'\n".encode(), None, None),
        ("smart-quote", "a.json", '{"a": "\u201cb\u201d"}\n'.encode(), None, None),
        ("smart-quote", "a.py", "s = \u201c中\u201d\n".encode(), "unsafe", 's = "中"\n'.encode()),
    ],
)
def test_how_fixes_are_graded(rule, name, before, grade, after):
    assert {each.fix for each in found(name, before, rule)} == {grade}
    assert fixed(name, before, rule) == (after if grade == "safe" else before)
    if after:
        assert fixed(name, before, rule, unsafe=True) == after


def test_new_lines_take_the_ending_of_the_old_ones(repo):
    repo.commit({"a.py": "a\n"})
    repo.write({"a.py": "a\nb\r\nc\r\n"})
    assert repo.findings("--select=repo", "--changed-lines") == [("a.py", 2, "mixed-line-ending")]
    repo.hygiene("fix", "--select=repo", "--changed-lines", status=0)
    assert repo.read("a.py") == b"a\nb\nc\n"


def test_the_configured_ending_wins_over_the_commoner():
    assert fixed("a.py", b"a\r\nb\r\nc\n", "mixed-line-ending", line_ending=b"\n") == b"a\nb\nc\n"


@pytest.mark.parametrize(
    ("rule", "name", "text"),
    [
        ("space-before-tab", "Makefile", b"all:\n\t \tcc\n"),
        ("space-before-tab", "a.py", b's = """\n \ta\n"""\nb = 1 \t+ 2\n \t\n'),
        ("broken-shebang", "a.ps1", BOM + b"#!/usr/bin/env pwsh\n"),
        ("broken-shebang", "a.sh", b"#!/bin/sh\necho a\r\n"),
        ("smart-quote", "a.c", b"// \xe2\x80\x99 \xff\n"),
    ],
)
def test_look_alikes(rule, name, text):
    assert found(name, text, rule) == []


def test_crlf_that_git_wrote_breaks_no_shebang(repo):
    repo.commit({"a.sh": "#!/bin/sh\nls\n"})
    repo.git("config", "core.autocrlf", "true")
    (repo.path / "a.sh").unlink()
    repo.git("checkout", ".")
    assert b"\r" in repo.read("a.sh") and repo.findings("--all", "--select=repo") == []


TABS, SPACES = "indent_style = tab", "indent_style = space\nindent_size = 2"
GNU = "indent_style = tab\nindent_size = 2\ntab_width = 8"
WIDE = codecs.BOM_UTF16_LE + "é = 1\n".encode("utf-16le")


@pytest.mark.parametrize(
    ("properties", "name", "before", "findings", "after"),
    [
        (SPACES, "a.c", b"{\n\ta;\tb;\n}\n", [(2, "safe")], b"{\n  a;\tb;\n}\n"),
        (SPACES, "a.sh", b"cat <<-END\n\ta\n\tEND\n", [], None),
        (
            TABS,
            "a.py",
            b"if a:\n    if b:\n        c\n",
            [(2, "safe"), (3, "safe")],
            b"if a:\n\tif b:\n\t\tc\n",
        ),
        (TABS, "a.py", b"if a:\n  if b:\n    c\n", [(2, None), (3, "unsafe")], None),
        (TABS, "a.js", b"f(function () {\n    a;\n});\n", [(2, "safe")], b"f(function () {\n\ta;\n});\n"),
        (TABS, "a.c", b"{\n    // a\n}\n", [(2, "safe")], b"{\n\t// a\n}\n"),
        (TABS, "a.c", b"/*\n * a\n   b\n */\n{\n\tf(a,\n\t  b);\n}\n", [], None),
        (TABS, "a.c", b"{\n    f(a,\n      b);\n}\n", [(2, "safe"), (3, "safe")], b"{\n\tf(a,\n\t  b);\n}\n"),
        (TABS, "a.pl", b"/\\(a/;\nif (a) {\n\tb;\n}\n    c;\n", [(5, "unsafe")], None),
        (TABS, "a.ini", b"[a]\n  b = 1\n    2\n", [(2, None), (3, "unsafe")], None),
        (TABS, "a.yml", b"a:\n    b: 1\n", [], None),
        (GNU, "a.c", b"{\n  a;\n\t  b;\n          c;\n}\n", [(4, "safe")], b"{\n  a;\n\t  b;\n\t  c;\n}\n"),
        ("max_line_length = 5", "a.c", BOM + "ééé\t;\r\nabcde;\r\n".encode(), [(2, None)], None),
        ("max_line_length = 5", "a.c", b'f(\n"abcdef"\n);\n', [(2, None)], None),
        ("max_line_length = off", "a.c", b"abcdef;\n", [], None),
        ("charset = utf-8", "a.c", b"a;\n// \xe9\n", [(2, None)], None),
        ("charset = UTF-8", "a.py", WIDE, [(1, "unsafe")], "é = 1\n".encode()),
        ("charset = utf-8", "a.ps1", BOM + "'é'\n".encode(), [], None),
        ("charset = utf-8", "a.mp3", b"\xff\xfe\0\0\1\2\3", [], None),
        ("charset = utf-8", "a.png", b"\x89PNG\0\xff", [], None),
        ("charset = utf-8", "tests/data/a.txt", WIDE, [], None),
        ("charset = utf-8-bom", "a.c", b"a;\n", [(1, "safe")], BOM + b"a;\n"),
        ("charset = utf-8-bom", "a.sh", b"#!/bin/sh\n", [(1, None)], None),
        ("charset = latin1", "a.c", "// é\n".encode(), [(1, None)], None),
        ("charset = latin1", "a.c", b"// \xe9\n", [], None),
        ("charset = utf-16le", "a.rc", WIDE, [], None),
        ("charset = utf-16le", "a.rc", "é = 1\n".encode(), [(1, "unsafe")], WIDE),
    ],
)
def test_editorconfig(repo, properties, name, before, findings, after):
    repo.write({".editorconfig": f"[*]\n{properties}\n", name: before})
    assert repo.findings("--select=editorconfig", name, fields=("line", "fix")) == findings
    if after:
        repo.hygiene("fix", "--select=editorconfig", "--unsafe-fixes", name, status=0)
        assert repo.read(name) == after


@pytest.mark.parametrize(
    ("rule", "added"),
    [
        ("conflict-marker", b">>>>>>> b\n"),
        ("mixed-line-ending", b"a;\r\n"),
        ("space-before-tab", b" \ta;\n"),
        ("indent-style", b"\ta;\n"),
        ("line-length", b"a" * 21 + b"\n"),
        ("charset", b"// \xe9\n"),
        ("smart-quote", "// \u2019\n".encode()),
    ],
)
def test_changed_lines_and_lintrunner(repo, rule, added):
    old = b"int a;\nint b;\n" + added + b"int c;\n"
    properties = "[*.c]\nindent_style = space\nmax_line_length = 20\ncharset = utf-8\n"
    repo.commit({".editorconfig": properties, "hygiene.toml": f"select = {json.dumps([rule])}\n", "a.c": old})
    assert {(each["name"], each["line"]) for each in repo.messages("lintrunner", "a.c")} == {(rule, 3)}
    repo.write({"a.c": old + added})
    assert repo.findings("--changed-lines") == [("a.c", 5, rule)]
    repo.hygiene("fix", "--changed-lines", "--unsafe-fixes")
    assert repo.read("a.c").startswith(old)


FIXERS = [
    RULES[name] for name in ("mixed-line-ending", "space-before-tab", "indent-style", "byte-order-mark")
]
NEWLINES = [b"\n"] * 8 + [b"\r\n", b"\n\t", b"\n \t", b"\n    "]


@pytest.mark.parametrize("name", LANGUAGES)
def test_safe_fixes_keep_the_meaning_and_settle(name):
    grammar, meaning, programs = LANGUAGES[name]
    need(*programs)

    @settings(max_examples=settings.default.max_examples // 2)
    @given(grammars.texts(grammar), st.sampled_from([None, "tab", "space"]), st.randoms(use_true_random=True))
    def check(text, indent_style, random):
        first, *others = text.split(b"\n")
        before = (
            random.choice([b"", b"", BOM])
            + first
            + b"".join(random.choice(NEWLINES) + each for each in others)
        )
        result = engine.fix(source_of(name, before, indent_style=indent_style), FIXERS, unsafe=False)
        assert not result.endless
        if result.counts and (expected := meaning(before)) is not None:
            assert meaning(result.source.data) == expected

    check()
