"""The verdict on an edit. A row is a text, a part of it, what replaces that part, and the verdict."""

import parsers
import pytest
from languages.test_real_code import cmake_files, sample
from support import NOWHERE, cases

from hygiene.settings.identity import identify
from hygiene.settings.model import Settings
from hygiene.verify.judge import judge
from hygiene.verify.readers import cmake

NEWER = 'type A = t"{b}"\n'  # only libcst reads this, before Python 3.14
STRINGIFY = "#define S(x) #x\n"
SENTENCES = "The loader reads each file once, and keeps nothing.\nIt is quick to start.\n"

EDITS = {
    "a.py": [
        ("x = 1 # a \n\n", " \n\n", "\n", "same"),
        ('"""a \n"""\n', "a ", "a", "documentation"),
        ('"""\n>>> f()\na \n"""\n', "a ", "a", "changed"),
        ('"""\n>>> f(1)\n"""\n', "1", "'1'", "changed"),
        ('"""\n>>> f(1,2)\n"""\n', ",", ", ", "documentation"),
        ("x = 1\n", "1", "1.0", "changed"),
        ("del (a, b)\n", "(a, b)", "a, b", "same"),
        ("if a:\n b\nc\n", "c", " c", "changed"),
        ("x = 1 \\\n\n", "\n\n", "\n", "changed"),
        ("#!/usr/bin/python\n", "\n", "\r\n", "changed"),
        ("#!/usr/bin/python\r\nx = 1\r\n", "\r", "", "unproven"),
        ('print "a" \n', " \n", "\n", "unproven"),
        ("from a import b\n", "b", "b,", "changed"),
        ("import a #noqa\n", " #", "  # ", "same"),
        ("import a  # noqa\nimport b\n", "  # noqa\nimport b", "\nimport b  # noqa", "unproven"),
        ("f(a, b)  # noqa\n", "a, b", "\n    a, b\n", "unproven"),
        ("f(\n    a\n)  # noqa\n", ")  #", ")\n#", "unproven"),
        ("x = '# noqa'  # a\n", "# a", "# b", "same"),
        ("# cython: boundscheck=False\n", "False", "True", "unproven"),
        ("# newtool: strict\nx = 1\n", "strict", "lax", "unproven"),
        ("# TODO: tidy\nx = 1\n", "tidy", "tidy up", "same"),
        ("# shape: it has as many rows as the input\n", "rows", "columns", "same"),
        (NEWER + "a = 1 \n", "1 ", "1", "same"),
        (NEWER + "if a: b = 0XF\n", " b = 0XF", "\n    b = 0xF", "same"),
        (NEWER + "a[b]\n", "[b]", "[b,]", "changed"),
        (NEWER + "import a  # noqa\n", "  # noqa", "", "unproven"),
        (NEWER + 'c = t"""{b + \n1}"""\n', "+ ", "+", "changed"),
        (NEWER + 'c = """d \n"""\n', "d ", "d", "changed"),
        ('"""a \n"""\n' + NEWER, "a ", "a", "documentation"),
    ],
    "a.cpp": [
        ("API int a( ; // b \n#define C d \n#endif", " \n", "\n", "same"),
        ('#define A R"(b \\ \n)"\n', "\\ ", "\\", "changed"),
        ('auto a = R"(b\\\nc)";\n', "\\\n", "", "changed"),
        ("// a \\ \nint b;\n", "\\ ", "\\", "changed"),
        ("int a; ", "; ", "; \\", "changed"),
        ("in\\\nt b;\n", "\\\n", "", "same"),
        ("#define A (b)\n", "A ", "A", "changed"),
        ('f("ab cd");\n', "ab ", 'ab "\n  "', "same"),
        ('f("\\x12");\n', "1", '1" "', "changed"),
        ('f("\\x12");\n', "1", '1" "" "', "changed"),
        ('f("a" /* b c */ "d");\n', "/* b c */", "", "same"),
        ('f("%"PRIu64);\n', '"P', '" P', "same"),
        ("a = b >> c;\n", ">>", "> >", "changed"),
        ("a = b < c && d < e >> f;\n", ">>", "> >", "unproven"),
        ("A<B<C<d> > > e;\n", "> > >", ">>>", "same"),
        ("int a = __LINE__;\n", "int", "\nint", "unproven"),
        ("#include <b>\n#include <a>\n", "<b>\n#include <a>", "<a>\n#include <b>", "unproven"),
        ("using b::c; using a::d;\n", "b::c; using a::d", "a::d; using b::c", "same"),
        ("using b::a; using a::d;\n", "b::a; using a::d", "a::d; using b::a", "changed"),
        ("// SIZE: as many as there are rows in it\n", " in", "\n// in", "same"),
        ("// SIZE: as many as there are rows in it\n", "rows", "columns", "unproven"),
        ("// RUN: a\n// SIZE: as many as there are rows in it\n", " in", "\n// in", "unproven"),
        ("# error a,b\n", "# ", "#", "same"),
        ("# error a,b\n", ",", ", ", "unproven"),
        ("#include <a//b.h>\n", "b.h", "c.h", "changed"),
        ("#if __has_include(<a/b.h>)\n#endif\n", "/", " / ", "changed"),
        (STRINGIFY + "S(a+b)\n", "(a+b)", "( a+b )", "same"),
        (STRINGIFY + "#define T(a, b) S(b), a\nT(1+2, 3-4)\n", "1+2", "1 + 2", "same"),
        (STRINGIFY + "#define T(a, b) S(b), a\nT(1+2, 3-4)\n", "3-4", "3 - 4", "changed"),
        (STRINGIFY + "#define T(a) S(a)\n#define V 1+2\nT(V)\n", "1+2", "1 + 2", "unproven"),
        (STRINGIFY + "#define EACH(m) m(1+2)\nEACH(S)\n", "1+2", "1 + 2", "unproven"),
        ("C10_STRINGIZE(a+b);\n", "+", " + ", "unproven"),
        ("assert(a==b);\n", "==", " == ", "unproven"),
        ("// NOLINTNEXTLINE\nint a;\n", "E\n", "E\n\n", "unproven"),
        ("f(/*keep=*/true, 1);\n", ", ", ",\n  ", "same"),
        ("/** @param a the count */\n", "count", "number", "same"),
        ("${body}\n", "${body}", "$ { body }", "changed"),
    ],
    "a.h.in": [("#define A -@B@\n", "-", "- ", "unproven"), ("int a; \n@B@ \n", " \n", "\n", "same")],
    "a.cmake": [
        ("#[[a \n]]\nset(a b) ", " \n", "\n", "same"),
        ("set(a [[b \n]])\n", "b ", "b", "changed"),
        ("set(a b\\ \n)\n", "\\ ", "\\", "changed"),
        ("IF (a AND(b))\nENDIF ()\n", "IF (a AND", "if(\n  a # c\n  AND ", "same"),
        ('set(a -Db="c d")\n', '="', '= "', "changed"),
        ("set(a [[b]] c)\n", "] ", "]", "changed"),
        ("set(a b)\n", "a", "A", "changed"),
        ("@PACKAGE_INIT@\nset(a b) \n", ") ", ")", "same"),
    ],
    "a.sh": [
        ('a="$(b \n)" \n', " \n", "\n", "same"),
        ('echo "`a  \\`b\\``"\n', "`a  \\`b\\``", "$(a $(b))", "same"),
        ("""a "`b 'c'`" "'d'." \ne="f ` g 'h'`"\n""", " \n", "\n", "same"),
        ('echo "a \n$b \n"\n', "b ", "b", "changed"),
        ("cat <<A\nA \nb\nA\n", "A ", "A", "changed"),
        ("cat <<A |\nb \nA\ncat\n", "b ", "b", "changed"),
        ("cat <<A ${b:-)\nc} \nA\n", "} ", "}", "same"),
        ("cat <<A\n$(b|c)\nA\n", "|", " | ", "same"),
        ("cat <<'A'\n$(b|c)\nA\n", "|", " | ", "changed"),
        ("a \\ \nb\n", "\\ ", "\\", "changed"),
        ("a \r\n", " ", "", "changed"),
        ("echo 2>f\n", "2", "2 ", "changed"),
        ("a=b c\n", " ", "\n", "changed"),
        ("a $(b)c\n", ")", ") ", "changed"),
        ("a $((1+2))\n", "+", " + ", "same"),
        ("a ${b[c+1]}\n", "+", " + ", "unproven"),
        ("b=(1 2); a ${b[c+1]}\n", "+", " + ", "same"),
        ("declare -A b; b=(1 2); a ${b[c+1]}\n", "+", " + ", "unproven"),
        ("a ${b/c}\n", "c", "c/", "same"),
        ("a ${b/c/d}\n", "d", "d/", "changed"),
        (">f a 2>&1\n", ">f a", "a >f", "same"),
        (">f a 2>&1\n", ">f a 2>&1", "a 2>&1 >f", "changed"),
        ("case a in b) for c in d; do e; done; esac\n", "c in", "c\nin", "unproven"),
        ("[[ -h a ]]\n", "-h", "-L", "same"),
        ("case a in (b) c; esac\n", "(b) c; ", "\nb) c ;;\n", "same"),
        ("[[ a =~ (b c) ]]\n", "b c", "b  c", "changed"),
        ("if a; then b; fi\n", "; then", " then", "changed"),
        ("exit 0\nb \n", "b ", "b", "changed"),
        ("exit 0\n# a\n", "# a", "# b", "same"),
        ('# usage: a b c d e\ngrep "^#" "$0"\n', "a b", "b a", "unproven"),
        ("#SBATCH -n 1\na\n", "#S", "# S", "unproven"),
        ("# Default-Start: 2 3 4 5\n", " 5", "", "unproven"),
        ("# shellcheck disable=SC1\na\n", "SC1", "SC2", "unproven"),
        ("alias a=b\na\n", "b\n", "b; ", "unproven"),
    ],
    "a.yml": [
        ("a: |\n  b \n", "b ", "b", "changed"),
        ("a: [b, c]\n", "[b, c]", "\n  - b\n  - 'c'", "same"),
        ("a: 1\n", "1", "'1'", "changed"),
        ("a: 1e3\n", "1e3", "'1e3'", "changed"),
        ("a: 1\n", "\n", "\nb: 2\n", "unproven"),
        ("a: 1\n", "\n", "\na: 2\n", "changed"),
        ("a: [b]\n", "b", "b, c", "changed"),
        ("a: ${{ b }} # c\n", "# c", "# d", "same"),
        ("a: ${B}\n", "${B}", "'${B}'", "unproven"),
        ("#%RAML 1.0\na: b\n", "1.0", "0.8", "unproven"),
        ("a: '{{ b }}'\n", "'", '"', "unproven"),
    ],
    "a.toml": [
        ("a = 1 \n", "1 ", "1", "same"),
        ("a = 1\n", "1", "2", "changed"),
        ("a = 1\nb = 2\n", "b = 2\n", "", "changed"),
        ("a = 1\n", "\n", "\nb = 2\n", "unproven"),
        ("a = 1\nb = 2\n", "a = 1\nb = 2", "b = 2\na = 1", "unproven"),
        ("[[a]]\nb = 1\n", "1\n", "1\n[[a]]\nb = 2\n", "unproven"),
        ("a = [1]\n", "1", "1, 2", "changed"),
        ("#:schema a.json\nb = 1\n", "a.json", "c.json", "unproven"),
    ],
    "a.json": [
        ('{"a":  "b c"}', "b c", "b  c", "changed"),
        ('{"a": [[1], 2]}', "[1], 2", "[1, 2]", "changed"),
        ('{"a": 1, "a": 2}', "1", "3", "changed"),
        ('{"a": 0.10000000000000000001}', "1}", "2}", "changed"),
        ('{"a": 1}', "1", "1,", "unproven"),
        ('{"a": 1, // b \n}', "b ", "c", "same"),
        ("1 \n2\n", " ", "", "same"),
        ("1\n2\n", "1\n2", "[1, 2]", "changed"),
    ],
    "a.jsonl": [('{"a": 1}\n', " ", "\n", "changed")],
    "setup.cfg": [("[a]\nb = c d\n", "c d", "c  d", "changed"), ("[a]\nb =\n  c\n", "  c", "    c", "same")],
    "requirements.txt": [("a \\ \nb\n", "\\ ", "\\", "changed"), ("a==1  # b\n", "  # b", "", "same")],
    "a.md": [
        ("a  \nb\n", "  ", "", "changed"),
        ("a \nb", " \nb", "\nb\n", "same"),
        ("a\n", "a", "b", "documentation"),
        ("```\na \n```\n", "a ", "a", "changed"),
        ("[a](b)\n", "(b)", "(c)", "unproven"),
        ("---\na: 1\n---\n", "1", "2", "changed"),
        ("<!-- a b -->\n", "b", "c", "same"),
        ("{% include a.html %}\n", "a.html", "b.html", "unproven"),
    ],
    "a.rst": [
        ("Run::\n\n  a\n    b\n", "    b", "  b", "changed"),
        (".. note::\n\n   Some words.\n", "Some", "More", "documentation"),
        (".. include:: a.rst\n", "a.rst", "b.rst", "unproven"),
        (">>> f()\na \n", "a ", "a", "changed"),
    ],
    "README": [
        (SENTENCES, ".\n", ". \r\n", "same"),
        (SENTENCES, "quick", "fast", "documentation"),
        (SENTENCES + "    if a:\n        b\n", "        b", "    b", "unproven"),
        (SENTENCES + "-- \nA\n", "-- ", "--", "unproven"),
    ],
    ".gitattributes": [("a -text \n", " \n", "\n", "unproven"), ("a -text\n", "-", "", "changed")],
    "a.xml": [
        ('<a b="c"  d="e"></a> ', '"c"  d="e"></a> ', "'c'\n d='e'/>\n", "same"),
        ("<a>b </a>", "b ", "b", "changed"),
        ("<a> <b/></a>", " ", "\n", "unproven"),
        ("<a><!-- b --></a>", "b", "c", "same"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', '"c"', '"d"', "changed"),
    ],
    "a.html": [
        ('<html><a \nb="c">d</a></html> ', " ", "", "same"),
        ('<a b="c \n">', "c ", "c", "changed"),
        ("<!DOCTYPE html> \n<html><br/>", " \n<html><br", "\n<html><br ", "same"),
        ("<a b=c/>", "/", " /", "changed"),
        ("<pre>a \n</pre>", "a ", "a", "changed"),
        ("<b>a</b> <b>c</b>", " ", "", "unproven"),
        ("<!--[if IE]><script src=a></script><![endif]-->", "=a", "=b", "unproven"),
    ],
    "a.js": [
        ("f(a, 'b'); // c \n", "a, 'b'); // c ", '\n\ta,\n\t"b"\n); // d', "same"),
        ("a = `b \n${c}`;\n", "b ", "b", "changed"),
        ("a = `${b \n}`;\n", "b ", "b", "same"),
        ("function f() { return a; }\n", "return ", "return\n", "changed"),
        ("a = / b/;\n", "/ ", "/", "changed"),
        ("a = <p>b \n  c</p>;\n", "b ", "b", "same"),
        ("a = <p>{b} {c}</p>;\n", "} {", "}{", "changed"),
        ("a = [b,,];\n", ",,", ",", "changed"),
        ("a(); // eslint-disable-line\n", " // eslint-disable-line", "", "unproven"),
        ("a = /*#__PURE__*/ b();\n", "/*#__PURE__*/", "", "unproven"),
        ("a(;\n", ";", "; ", "unproven"),
    ],
    "a.ts": [("let a = <b>c; \n", "; ", ";", "same"), ("let a: `b ${c}`;\n", "b ", "b", "changed")],
    "a.tsx": [("let a: b = <p/>; \n", "; ", ";", "same")],
    "a.go": [
        ("package a \nvar b = `c`\n", "a ", "a", "same"),
        ("package a\nvar b = `c \n`\n", "c ", "c", "changed"),
        ("package a\nvar b = f(c)\n", "c)", "c\n)", "unproven"),
        ("//go:build a\n\npackage b\n", "\n\n", "\n", "unproven"),
        ("//go:build a\npackage b\n", "//", "// ", "unproven"),
        ('package a\n// int b;\nimport "C"\n', "int", "long", "unproven"),
        ("package a\nfunc Example() {\n\t// Output:\n\t// b\n}\n", "// b", "// c", "unproven"),
    ],
    "a.rs": [
        ("fn a(){b('\"');} \n", "(){b", "() { b", "same"),
        ('const A: &str = r"b \n";\n', "b ", "b", "changed"),
        ("/// One.\nfn a() {}\n", "One", "Two", "documentation"),
        ("/// ```\n/// a();\n/// ```\nfn a() {}\n", "a();", "b();", "unproven"),
        ("fn a() { stringify!(b+c); }\n", "+", " + ", "unproven"),
    ],
    "A.java": [
        ("class A{int b;} \n", "{int", " {\n  int", "same"),
        ('class A { String b = "c d"; }\n', "c d", "c  d", "changed"),
        ("class A { // b\n}\n", "b\n", "\\u000a int b;\n", "unproven"),
    ],
    "a.rb": [
        ("def a \n  b\nend\n", "a \n  ", "a\n\t", "same"),
        ("a = <<~B\n  c \nB\n", "c ", "c", "changed"),
        ('a = "b" \\\n\t"c"\n', "\t", "  ", "same"),
        ("a -1\n", "-", "- ", "changed"),
        ("# frozen_string_literal: true\n", "true", "false", "unproven"),
        ("a\n__END__\nb \n", "b ", "b", "changed"),
    ],
    "a.f90": [
        ("program p \nx=1\nend program\n", " \nx=1", "\n  x = 1", "same"),
        ("program p\nprint *, 'a '\nend program\n", "a '", "a'", "changed"),
        ("program p\n!$omp barrier\nend program\n", "!$", "! $", "unproven"),
    ],
    "a.f90.in": [("program p\n@A@ \nend program\n", "@ ", "@", "same")],
    "a.f": [
        ("C a \n      X = 1 \n", " \n", "\n", "same"),
        ("      X = 1 + 2\n", " + ", "\n     $ + ", "same"),
        ("      PRINT *, 'A B'\n", "A B", "AB", "changed"),
        ("      X = 1\n", "= ", "= " + " " * 70, "changed"),
        ("    1 FORMAT(3HA B)\n", "A B", "AB ", "unproven"),
    ],
    "a.patch": [(" \n", " ", "", "changed")],
    "tests/data/a.py": [("x = 1 \n", " \n", "\n", "changed")],
    "node_modules/a/b.js": [("a; \n", " ", "", "same")],
    "a.min.js": [("a; \n", " ", "", "unproven")],
    "Makefile": [("A = b \n", "b ", "b", "unproven")],
}


def outcome_of(name, old, new):
    language, role = identify(f"{NOWHERE}/{name}", name, old, Settings(NOWHERE))
    return judge(name, language, old, new, role)


@pytest.mark.parametrize(
    ("name", "text", "part", "replacement", "verdict"),
    [(name, *row) for name, rows in EDITS.items() for row in rows],
)
def test_verdict(name, text, part, replacement, verdict):
    assert part in text
    outcome = outcome_of(name, text.encode(), text.replace(part, replacement).encode())
    assert outcome.verdict == verdict, outcome


@pytest.mark.parametrize("case", [case for case in cases("verify") if "renamed_to" not in case.values[0]])
def test_case(case):
    # A file with `RUN:` lines below a test folder is test input, where every edit is a change.
    verdict = "changed" if case["id"] == "cpp-filecheck" else case["verdict"]
    assert outcome_of(case["name"], case["before"], case["after"]).verdict == verdict


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.sh", b"$(" * 5000),
        ("a.sh", b"a " + b"${a:-" * 5000),
        ("a.sh", b"f() " * 5000),
        ("a.cpp", b"/* " * 50_000),
        ("a.cpp", STRINGIFY.encode() + b"S(" * 20_000 + b")" * 20_000 + b"/*"),
        ("a.cmake", b"a(" + b"[[ " * 50_000),
        ("a.json", b"[" * 50_000),
        ("a.py", b"(" * 5000),
    ],
    ids=lambda value: value[:8] if isinstance(value, str) else len(value),
)
def test_hostile_input_is_unproven(name, text):
    assert outcome_of(name, b"\n" * 200 + text, text + b"\n").verdict == "unproven"


def test_the_cmake_reader_finds_the_arguments_that_tree_sitter_does():
    modules = sample(cmake_files())
    assert modules
    for path in modules:
        data = path.read_bytes()
        ours = [token for token in cmake.read(data) if token.kind in ("bracket", "quoted", "unquoted")]
        if nodes := parsers.nodes("cmake", data + b"\n"):
            # The grammar splits a legacy argument such as a"b", so the texts are compared as one.
            theirs = [
                node.text
                for node in nodes
                if node.type.endswith("ed_argument") or node.type == "bracket_argument"
            ]
            assert "".join(token.value for token in ours).encode() == b"".join(theirs), path
