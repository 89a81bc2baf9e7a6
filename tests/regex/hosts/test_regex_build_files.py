"""Make, autoconf and CMake's lists, held against the real programs."""

import subprocess

import pytest
from support import fixed, found, need


def rules(name, text):
    return [(each.line, each.rule.removeprefix("regex-")) for each in found(name, text.encode(), "regex")]


def prints(tmp_path, name, data, command):
    (tmp_path / name).write_bytes(data)
    return subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True).stdout.split()


@pytest.mark.parametrize(
    ("makefile", "line", "rule"),
    [
        ("V := $(shell echo yes.x | sed 's/\\.x$//')\na:\n\t@echo $(V)", 1, "sed-delimiter"),
        ("V != echo yes | grep 's$'\na:\n\t@echo $(V)", 1, "string-escape"),
        ("V = $(strip ${shell echo yes | grep -E '(s$|x)'})\na:\n\t@echo $(V)", 1, "string-escape"),
        ("ifdef WIN32\nelse\nV != echo yes | grep 's$'\nendif\na:\n\t@echo $(V)", 3, "string-escape"),
        ("a:\n\t@echo yes | grep -E 's$|\\.h$$'", 2, "string-escape"),
        ("A = a\n$(A): ; @echo yes | grep 's$'", 2, "string-escape"),
        ('Q = @\na:\n\t$(Q)echo yes | \\\n\tgrep "s$"', 4, "string-escape"),
        ("define F\n@echo yes | grep 's$'\nendef\na:\n\t$(F)", 2, "string-escape"),
        ("define F\n@echo yes1 | sed -E 's/\\d$$//'\nendef\na:\n\t$(F)", 2, "wrong-dialect"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_makefile_works_once_it_is_repaired(makefile, line, rule, newline, tmp_path):
    need("make")
    assert rules("Makefile", (makefile + "\n").replace("\n", newline)) == [(line, rule)]
    before = makefile.encode() + b"\n"
    assert prints(tmp_path, "Makefile", before, "make") != [b"yes"]
    assert prints(tmp_path, "Makefile", fixed("Makefile", before, "regex", unsafe=True), "make") == [b"yes"]


def test_a_define_that_eval_may_read_has_no_repair():
    (finding,) = found("a.mk", b"define F\na:\n\tgrep 's$' $$<\nendef\n", "regex")
    assert finding.fix is None


@pytest.mark.parametrize(
    "makefile",
    [
        "/ := /\na:\n\tsed 's|a$/|b|' f",
        "a:\n\tsed 's|a$/b|c|' f",
        "# $(shell grep 'a$' f)\nV = a # $(shell grep 'a$' f)",
        "define F\ngrep 'a$' f\nendef\nexport G = $(value F)",
        "define F\na:\n\tgrep -E '^$$@ |$$(B)$$$$' f\n\tsed 's%a$$%b%; s@c$$@d@' f\nendef",
        "ifeq ($(OS),Windows_NT)\nifdef A\nendif\nV = $(shell sed 's/a/b')\nendif",
        "ifndef WIN32\nelse # cmd\nV = $(shell sed 's/a/b')\nendif",
        "a: V = b; grep -E '(' f\nW := a:b; grep -E '(' f\n$(info a: b; grep -E '(' f)",
        "V = $$(shell grep '(' -E f)",
    ],
)
def test_a_look_alike_in_make(makefile):
    assert rules("Makefile", makefile + "\n") == []


@pytest.mark.parametrize(
    ("body", "rule"),
    [
        ("echo yes | grep '^[a-z]*$'", "string-escape"),
        ("echo yes1 | sed 's/[[:digit:]]//'", "string-escape"),
        ("echo yes2 | sed 's/[123]//'", "string-escape"),
        ("echo y-e_s | sed 's/[-_]//g'", "string-escape"),
        ("echo yes.1 | sed 's/[.].*//'", "string-escape"),
        ("AS_IF([true], [echo yes | $EGREP '^[^ ]+$'])", "string-escape"),
        ("AS_IF(true, echo yes | grep '^[[a-z]]*$')", "string-escape"),
        ("AC_DEFUN([A_B], [echo $1 | grep '^[Yy]es'])A_B([yes])", "string-escape"),
        ("AS_IF([true], [echo yes1 | sed 's/\\d//'])", "wrong-dialect"),
    ],
)
def test_a_configure_script_works_once_it_is_repaired(body, rule, tmp_path):
    need("autoconf")
    before = f"AC_INIT([a], [1])\nEGREP='grep -E'\n{body}\n"
    assert rules("configure.ac", before) == [(3, rule)]
    after = fixed("configure.ac", before.encode(), "regex", unsafe=True)
    assert prints(tmp_path, "configure.ac", before.encode(), "autoconf -f && ./configure") != [b"yes"]
    assert prints(tmp_path, "configure.ac", after, "autoconf -f && ./configure") == [b"yes"]


@pytest.mark.parametrize(
    "body",
    [
        "AS_IF([true], [grep '^[[0-9]]*[[[:space:]]]' f])",
        "AS_IF([true], [[grep '^[0-9]' f]])",
        "grep ['^[0-9]*$'] f; sed 's/[#]//; s/[$]//' f; grep '[^a$]' f",
        "grep '^#[0-9]' f",
        "grep '$[1] [__]a [../]b [./]c' f",
        "dnl grep '[0-9]' f",
        "changequote(<<, >>)\ngrep '[0-9]' f\nchangequote([, ])",
        "AC_DEFUN([A_B], [grep -E '^$1 ' f; sed 's/[[^m4_cr_Letters]]//' f])",
        "AC_MSG_ERROR([grep -E '(' fails])",
        "A_B([grep '[0-9]' f",
    ],
)
def test_a_look_alike_in_autoconf(body):
    assert rules("configure.ac", body + "\n") == []


def test_only_the_m4_files_of_autoconf_are_read():
    assert rules("a.m4", "AC_DEFUN([A], [grep '[0-9]' f])\n") == [(1, "string-escape")]
    assert rules("a.m4", "define(`a', `\ngrep '[0-9]' f\n')\n") == []


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        ('set(A "(")\nlist(APPEND A "a" ")")', [1, 2]),
        ('set(A "(" a)\nset(A a b)', []),
        ('set(B a "(")\nset(A ${B} b)\nset(A "${A};c")', [1]),
        ('set(A "(a" "b)")\nstring(REPLACE ";" "|" A "${A}")', []),
        ('set(A a "b" CACHE STRING "(")', []),
    ],
)
def test_a_list_that_reaches_a_test_property(body, lines):
    text = body + '\nset_tests_properties(t PROPERTIES FAIL_REGULAR_EXPRESSION "${A}")\n'
    assert rules("a.cmake", text) == [(line, "invalid") for line in lines]
