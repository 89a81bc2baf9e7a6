"""Names that leave the language open, and what is data in the text formats."""

import configparser
import doctest
import json

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from support import fixed, found

from hygiene.languages.detect import detect, why_not_text
from hygiene.languages.names import SETTLED
from hygiene.languages.table import LANGUAGES

SAME = None

UNIFIED = b"--- a\n+++ b\n@@ -1,2 +1,2 @@\n \n-a \n+a\n"


@pytest.mark.parametrize(
    ("name", "data", "language"),
    [
        ("common.txt", b"# flags\r\nSET(A b)\r\n", "cmake"),
        ("a.txt", b"Project (draft)\n", "text"),
        ("a.txt", b"import duties\n", "text"),
        ("a.txt", b"#!/bin/sh\n", "shell"),
        ("setup.py.txt", b"", "python"),
        ("Makefile.txt", b"", "make"),
        ("help.pl.txt", b"", "text"),
        ("dev-requirements.in", b"", "requirements"),
        ("requirements/base.txt", b"", "requirements"),
        ("lit.site.cfg.in", b"", "python"),
        ("master.cfg", b"\xef\xbb\xbf# bot\nfrom a import b\n", "python"),
        ("a.cfg", b"; note\n[a]\nb = 1\n", "ini"),
        ("a.conf", b"[ -f a ] && . a\n", "unknown"),
        ("a.conf", b"# vim: ft=sh\nA=1\n", "unknown"),
        ("a.inc", b"if (a)\n  b();\n", "cpp"),
        ("a.inc", b"{1, 2},\n{3, 4},\n", "cpp"),
        ("a.inc", b"# the flags\nA = b;\n", "unknown"),
        ("a.inc", b"// a\n<?php b(); ?>\n", "unknown"),
        ("Makefile.inc", b"int a;\n", "make"),
        ("a.ts", b'\xef\xbb\xbf<?xml version="1.0"?>\n', "xml"),
        ("a.ts", b"<T>a;\n", "javascript"),
        ("check", b"# helpers -*- shell-script -*-\n", "shell"),
        ("build", b"a = 1\n" * 99 + b"# vim: set ft=python:\n", "python"),
        ("c", b"", "unknown"),
        ("test_patch.py", b'DIFF = """\n' + UNIFIED + b'"""\n', "python"),
        ("a.lua", b"--- Adds two numbers.\n", "lua"),
    ],
)
def test_language(name, data, language):
    assert detect(name, data).name == language


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("fix.c", UNIFIED),
        ("fix.py", b"diff --git a/a b/a\n" + UNIFIED),
        ("files/patch-src_main.cpp", b"Mends the build.\n\n" + UNIFIED),
        ("files/extra-patch-setup.py", b"Index: a\n@@ -1 +1 @@\n-a \n+a\n"),
        ("debian/patches/build.sh", b"Description: mends the build\n" + UNIFIED),
        ("files/patch-Makefile.in", b"*** a\n--- b\n***************\n*** 1,2 ****\n  \n- a \n--- 1 ----\n"),
    ],
)
def test_a_patch_is_one_under_any_suffix(name, data):
    assert detect(name, data).verbatim == "patch"
    assert fixed(name, data, "whitespace") == data


def test_a_settled_suffix_gives_what_a_full_look_does():
    stems = ["a", *(name for language in LANGUAGES.values() for name in language.file_names.split())]
    for name in stems + [stem + suffix for stem in stems for suffix in SETTLED]:
        for data in (b"#!/bin/sh\n", b"<?xml"):
            # Only a suffix in lower case is looked up at once.
            assert detect(name, data) is detect(name.upper(), data), name


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"\x08\x07\x12\x07pytorch\x1a\x032.1:a long name of a graph \n", "binary"),
        (b"\n\x1cthe name of the first weight\x10\x9a\x99\x19> \n", "binary"),
        (b'marks = "\x01\x02" \n', None),
        (b"\x1b[1mbold\x1b[0m\n\x0c\ncaf\xe9 \n\x1a", None),
    ],
)
def test_a_binary_without_nul(data, reason):
    assert why_not_text(data) == reason


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.rst", b"\xef\xbb\xbf>>> a \r\nb \r\n \r\nc \r\n", b"\xef\xbb\xbf>>> a \r\nb \r\n\r\nc\r\n"),
        ("a.rst", b">>> a\nb ", b">>> a\nb \n"),
        ("a.rst", b"a \n>>>>> \n", b"a\n>>>>>\n"),
        ("README", b"a -- \r\n-- \r\n--  \r\n", b"a --\r\n-- \r\n--\r\n"),
        ("requirements.txt", b"a \\ \nb # c \\ \n# d \\ \n", b"a \\ \nb # c \\ \n# d \\\n"),
        ("requirements.txt", b"a \\\n\n\n", b"a \\\n\n"),
        ("a.ini", b'[a] \nb = \nc = "d" \n; "e \nf = g h \n', b'[a]\nb =\nc = "d"\n; "e\nf = g h\n'),
        ("a.ini", b"a = 'b \nc' \nd = '''e' \n''' \n", b"a = 'b \nc'\nd = '''e' \n'''\n"),
        ("a.ini", b'a = 1 ; 5" \nb = "c \nd" \n', b'a = 1 ; 5"\nb = "c \nd"\n'),
        ("a.ini", b"a = b\\  \nc = it's \n", b"a = b\\  \nc = it's\n"),
        ("a.json", b'{"a": "\\"", \n"b": 1} \n\n', b'{"a": "\\"",\n"b": 1}\n'),
        ("a.json", b'// " \n["a \nb"] ', b'// "\n["a \nb"]\n'),
        ("a.json", b'[1, \n"a \n\n', b'[1,\n"a \n\n'),
    ],
)
def test_default_fix(name, before, after):
    assert fixed(name, before) == after


@pytest.mark.parametrize(
    ("name", "width", "before", "safe", "unsafe"),
    [
        ("a.rst", 4, b"a::\n\n\tb\n", SAME, b"a::\n\n        b\n"),
        ("a.rst", 8, b"a::\n\n\tb\n", b"a::\n\n        b\n", b"a::\n\n        b\n"),
        ("a.go", 4, b"\ta()\n", SAME, b"    a()\n"),
        ("a.txt", 4, b"a\tb\n", SAME, b"a   b\n"),
        ("a.ini", 4, b"[a]\n\tb\t= c\td\n", b"[a]\n    b   = c\td\n", b"[a]\n    b   = c\td\n"),
        ("a.ini", 4, b"[a]\n  b=1\n\tc=2\n", SAME, b"[a]\n  b=1\n    c=2\n"),
        ("a.json", 4, b'[\t"\t"]\n', b'[   "\t"]\n', b'[   "\t"]\n'),
    ],
)
def test_tab(name, width, before, safe, unsafe):
    assert fixed(name, before, "tab", tab_width=width) == (before if safe is SAME else safe)
    assert fixed(name, before, "tab", unsafe=True, tab_width=width) == unsafe


@pytest.mark.parametrize(
    ("name", "text", "fix"),
    [
        ("a.conf", b"A=1\n", "unsafe"),
        ("a.txt", b"a\tb\n", "unsafe"),
        ("a.ini", b'a = "b\nc"\n', "unsafe"),
        ("a.ini", b'a = "b"\n', "safe"),
        ("a.json", b"[\n]\n", "safe"),
    ],
)
def test_line_ending(name, text, fix):
    assert [finding.fix for finding in found(name, text, line_ending=b"\r\n")] == [fix]


def _ini_values(text):
    parser = configparser.ConfigParser(interpolation=None, strict=False, allow_no_value=True)
    parser.read_string(text)
    return {name: dict(section) for name, section in parser.items()}


def _doctests(text):
    return [(example.source, example.want) for example in doctest.DocTestParser().get_examples(text)]


def _lenient_json(text):
    return json.loads(text, strict=False)


@pytest.mark.parametrize(
    ("name", "read", "frame", "lines"),
    [
        (
            "a.ini",
            _ini_values,
            "[s]\nk = v\n%s",
            ["a = b\tc", "d:", "e\tf = 1", "g = 'h", 'i = "', "; j", ""],
        ),
        ("a.rst", _doctests, "%s", [">>> a", ">>> b\t+ '''", "... c", "d\te", ""]),
        ("a.json", _lenient_json, "[%s 0]", ["1,", '"a\tb",', '"c \n",', '"\\"/*",', ""]),
    ],
)
@given(st.data())
def test_the_real_reader_sees_no_change(name, read, frame, lines, data):
    line = st.tuples(*map(st.sampled_from, (["", "", "  ", "\t"], lines, ["\n", " \n", "\t\n"])))
    text = frame % "".join(data.draw(st.lists(line.map("".join), max_size=5)))
    try:
        before = read(text)
    except (ValueError, AttributeError, configparser.Error):
        assume(False)
    assert read(fixed(name, text.encode(), "whitespace,tab").decode()) == before
