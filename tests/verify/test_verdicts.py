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
        ("namespace a {\n} // a_b\n", "// a_b", "// namespace a", "same"),
        ("// f(first_argument, second_argument);\n", ", ", ",\n// ", "same"),
        ("// Says what it does at some length\n// [win]\n", "h\n//", "h", "unproven"),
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
        ("function f() { 1+2; }\nf.toString();\n", "+", " + ", "unproven"),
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
        ("package a\n//export F\nfunc F() {}\n", "F\n", "F\n\n", "unproven"),
        ("package a\n//export f\nfunc f() {}\n", "//", "// ", "unproven"),
        ("//go:build a\npackage b\n", "//", "// ", "unproven"),
        ('package a\n// int b;\nimport "C"\n', "int", "long", "unproven"),
        ("package a\nfunc Example() {\n\t// Output:\n\t// b\n}\n", "// b", "// c", "unproven"),
    ],
    "a.rs": [
        ("fn a(){b('\"');} \n", "(){b", "() { b", "same"),
        ('const A: &str = r"b \n";\n', "b ", "b", "changed"),
        ("/// One.\nfn a() {}\n", "One", "Two", "documentation"),
        ("/// ```\n/// a();\n/// ```\nfn a() {}\n", "a();", "b();", "unproven"),
        ("/// One.\n#[derive(clap::Parser)]\nstruct A;\n", "One", "Two", "unproven"),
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
        ("C$OMP BARRIER\n      X = 1\n", "C$", "C $", "unproven"),
        ("      X = 1 + 2\n", " + ", "\n     $ + ", "same"),
        ("      PRINT *, 'A B'\n", "A B", "AB", "changed"),
        ("      X = 1\n", "= ", "= " + " " * 70, "changed"),
        ("    1 FORMAT(3HA B)\n", "A B", "AB ", "unproven"),
    ],
    "entry.h": [
        ("#ifdef __ASSEMBLY__\nnop\nret\n#endif\nint a;\n", "p\nr", "p r", "unproven"),
        ("#ifdef __ASSEMBLY__\nnop\nret\n#endif\nint a;\n", "int ", "int\n", "same"),
        ("#ifndef __ASSEMBLER__\nint a;\n#else\nnop\nret\n#endif\n", "p\nr", "p r", "unproven"),
        ("#ifndef __ASSEMBLER__\nint a;\n#else\nnop\nret\n#endif\n", "int ", "int\n", "same"),
        ("\t.macro a\n\tnop;\n\t.endm \n", "a\n", "a ", "unproven"),
        ("\t.macro a\n\tnop;\n\t.endm \n", "m \n", "m\n", "same"),
        ("#define CODE *(.text .text.*)\n", "t .", "t.", "unproven"),
        ("#define ENTRY(a) .globl a; a:\n", ") .", ").", "unproven"),
        ("#define HERE . = ALIGN(8);\n", ". ", ".", "unproven"),
        ("#define ZERO xor %eax, %eax\n", "%", "% ", "unproven"),
        ("mov r0, r1\nbx lr\n", "1\n", "1 ", "unproven"),
        ("void f() {\n  __asm {\n    nop\n    ret\n  }\n}\n", "p\n", "p", "unproven"),
        ("void f() {\n#pragma asm\nnop\nret\n#pragma endasm\n}\n", "p\n", "p ", "unproven"),
        ("auto a = b\n  .c\n  .d();\nS e = {\n  .f = 1,\n  .g.h = 2};\n", "\n  ", "", "same"),
        ("#error see .config for more\nint a;\n", "int ", "int\n", "same"),
        ('#pragma comment(lib, "ab")\n', "ab", 'a" "b', "unproven"),
        ('#define P(a) _Pragma(a)\nP("b c")\n', "b ", 'b " "', "changed"),
        ('__pragma(section("ab")) f("cd");\n', "ab", 'a" "b', "unproven"),
        ('__pragma(section("ab")) f("cd");\n', "cd", 'c" "d', "same"),
        ("import a;\nint b;\n", ";\ni", "; i", "unproven"),
        ("void f() {\n  module.def(a);\n}\n", "\n ", "", "same"),
        ("#define AT __LINE__\n#define ID (AT)\nint a = ID;\n", "int", "\nint", "unproven"),
        ("#define AT __LINE__\nint a;\n", "int", "\nint", "same"),
        ("{% for a in b %}\nint {{ a }};\n{% endfor %}\n", "%}\nint", "%} int", "unproven"),
        ("% for a in b:\nint ${a};\n% endfor\n", ":\nint", ": int", "unproven"),
        ("int MAX_{{ a }} = 1;\n", "_{", "_ {", "unproven"),
        ("int a[1][1] = {{ b }};\n", "{ b }", "{b}", "same"),
        ('f(a,"{% if b %}");\n', ",", ", ", "same"),
        ("SECTIONS { /DISCARD/ : { *(COMMON) } }\n", "/D", "/ D", "unproven"),
        ("f:\n  li a0, 1 ; one\n  ret\n", "one\n", "one ", "unproven"),
        ("public:\n  int a;\n", ":\n ", ":", "same"),
        ("int a;\n<?php } ?>\n", "<?", "< ? ", "unproven"),
        ("@[for a in b]@\nint a;\n", "@[", "@ [", "unproven"),
        ("import <a/b.h>;\n", "/", " / ", "unproven"),
        ("#define Q(...) #__VA_OPT__(__VA_ARGS__)\nQ(a+b);\n", "+", " + ", "changed"),
        ("#define Q(x) #@x\nQ(a+b);\n", "+", " + ", "changed"),
        (STRINGIFY + "ID(S)(a+b);\n", "+", " + ", "unproven"),
        ("int a = std::source_location::current().line();\n", "int", "\nint", "unproven"),
        ("//usr/bin/cc $0 && exec ./a.out\nint a;\n", "//", "// ", "unproven"),
    ],
    "a.cmake.in": [
        ("#ifndef A\n#define A @A@\n#endif\n", "ndef A", "ndef B", "changed"),
        ("#ifndef A\n#define A @A@\n#endif\n", "A\n#d", "A\n\n#d", "unproven"),
        ("#ifndef A \n#define A @A@\n#endif\n", "A \n", "A\n", "same"),
        ("#define the options\nset(a  b)\n", "  ", " ", "same"),
    ],
    "tool.py": [
        ('"""Usage."""\nprint(__doc__)\n', "Usage", "Use", "changed"),
        ('def f():\n "A."\ndef g():\n "B."\ninspect.getdoc(f)\n', "A.", "C.", "changed"),
        ('def f():\n "A."\ndef g():\n "B."\ninspect.getdoc(f)\n', "B.", "C.", "documentation"),
        ('class K:\n "A."\n usage = __doc__\n', "A.", "C.", "changed"),
        ('def f():\n "A."\nfor g in h: print(g.__doc__)\n', "A.", "C.", "unproven"),
        ('def f(g):\n "A."\n h.__doc__ = g.__doc__\n', "A.", "C.", "documentation"),
        ('import os\ndef f():\n "A."\nprint(os.stat.__doc__)\n', "A.", "C.", "documentation"),
        ('def p_sum(p):\n "a : b"\n', "b", "c", "unproven"),
        (NEWER + 'def f():\n "A."\ng.__doc__\n', "A.", "C.", "unproven"),
        ("# Says hello.\nme = Path(__file__)\nprint(me.read_text())\n", "hello", "goodbye", "unproven"),
        ("# Says hello. \nme = Path(__file__)\nprint(me.read_text())\n", ". \n", ".\n", "same"),
        ("# Says hello.\nopen(Path(__file__).parent / 'a')\n", "hello", "goodbye", "same"),
        ("# Says hello.\nopen(join(dirname(__file__), 'a'))\n", "hello", "goodbye", "same"),
        ("# Says hello.\nopen(sys.argv[0], 'r')\n", "hello", "goodbye", "unproven"),
        ("# Says hello.\nunittest.main(__file__)\n", "hello", "goodbye", "same"),
        ("def f(): 1+2\ninspect.getsource(f)\n", "+", " + ", "unproven"),
        ("print(sys._getframe().f_lineno)\n", "print", "\nprint", "unproven"),
        ("'A.'\nglobals()['__doc__']\n", "A.", "C.", "changed"),
        ('@tool\ndef f():\n "A."\n', "A.", "C.", "unproven"),
        ('@tool\ndef f():\n " A. "\n', " A. ", "A.", "documentation"),
        ('@functools.cache\ndef f():\n "A."\n', "A.", "C.", "documentation"),
        ('import cmd\ndef do_f():\n "A."\n', "A.", "C.", "unproven"),
        ("def f():\n  {{ body }}\n", "  ", "    ", "unproven"),
        ("#if $a\nx = 1\n#end if\n", "#", "# ", "unproven"),
        ('0<0# : ^\n"""\npython %~f0\n"""\n', "python", "py", "unproven"),
        ("# Licensed to all\n# x = f(1)\n", "1", "2", "unproven"),
        ("# %% [markdown]\n# One line.\n\n# %%\nx = 1\n", "One", "Another", "documentation"),
        ("# %% [markdown]\n# One  \n# Two\n", "  \n", "\n", "unproven"),
        ("# [[[cog\n# print one\n# ]]]\n", "one", "two", "unproven"),
        ("# Databricks notebook source\n# MAGIC select one from two\n", "two", "three", "changed"),
        ("x = 1\n", "x", '# Under the License (the "License");\n# SOFTWARE.\nx', "same"),
        ("x = {{ a }}\n", "{{ a }}", "{ {a} }", "unproven"),
        ("# %%\n# %%sql\n# select one from two\n", "two", "three", "changed"),
        ("# %%\nx = 1\n#%%\ny = 2\n", "#%", "# %", "same"),
        ("# {% if a %} \nx = 1\n# {% endif %}\n", "} \n", "}\n", "changed"),
        ('"""Use {% load a %} \n"""\n', "} ", "}", "documentation"),
        ('#!/bin/sh\n"true" a\n"exec" "python" "$0"\n', '"true" a', "pass", "unproven"),
    ],
    "help.sh": [
        (
            '# Says hello.\nme=$(readlink -f "$0")\nshow() {\n  head "$1"\n}\nshow "$me"\n',
            "hello",
            "bye",
            "unproven",
        ),
        ('# Says hello.\nwhile read a; do :; done < "${BASH_SOURCE[0]}"\n', "hello", "bye", "unproven"),
        ('# Says hello.\nhere=$(dirname "$0")\ncat "$here/a"\n', "hello", "bye", "same"),
        ("# Says hello.\nawk '{ print $0 }' a\necho \"$0\" | sed 1q\n", "hello", "bye", "same"),
        ('# Says hello.\nless "$0"\n', "hello", "bye", "unproven"),
        ('# Says hello.\nexec 3<"$0"\n', "hello", "bye", "unproven"),
        ('# Says hello.\n: "${me:=$0}"; a=$me; grep b "$a"\n', "hello", "bye", "unproven"),
        ('# Says hello.\nme=$(basename "$0")\nhead "$here/$me"\n', "hello", "bye", "unproven"),
        ('# Says hello.\nme=$(basename "$0")\nhead "/run/$me.pid"\n', "hello", "bye", "same"),
        ('# Says hello.\nfail "usage: $0 a"\nexec sudo "$0"\n', "hello", "bye", "same"),
        ("# Says hello.\nawk '{\n  a = substr($0, 2)\n}'\n", "hello", "bye", "same"),
        ("a $((LINENO + 1))\n", "+", "+\\\n", "unproven"),
        ("a\n", "a", "#\n# [b]\na", "unproven"),
        ("let a=LINENO\n", "let", "\nlet", "unproven"),
        ("#!/bin/bash\na $[1]\n", "$[1]", "$((1))", "same"),
        ("a ;# 8\n", " ;", " ", "same"),
        ("{% if a %}\nb\n{% endif %}\n", "%}\nb", "%}; b", "unproven"),
        ("{if $a}\nb\n{/if}\n", "}\nb", "}; b", "unproven"),
        ("{if !a}b{/if} \nc\n", "} \n", "}\n", "unproven"),
        ("{if $a}\nb \n{/if}\n", "b \n", "b\n", "same"),
    ],
    "b.md": [
        ("{% blocktrans %}One \ntwo{% endblocktrans %}\n", "e \n", "e\n", "unproven"),
        ("Use \n`{% blocktrans %}` and `{% endblocktrans %}`.\n", "e \n", "e\n", "same"),
        (":::{note}\nOne word.\n:::\n", "One", "A", "documentation"),
        (":::{toctree}\none\n:::\n", "one", "two", "unproven"),
    ],
    "a.patch": [(" \n", " ", "", "changed")],
    "tests/data/a.py": [("x = 1 \n", " \n", "\n", "changed")],
    "node_modules/a/b.js": [("a; \n", " ", "", "same")],
    "a.min.js": [("a; \n", " ", "", "unproven")],
    "Makefile": [("A = b \n", "b ", "b", "unproven")],
}


PROSE = """
Read it once, and keep nothing.
sum of both
Helpers
Uses `Path::new()`.
TODO(ann): use parse_all() here
Calls load_file() for each entry in the list.
See https://example.org/a?b=c
https://example.org/a
---- Options ----
- the first item
Copyright (c) 2020-2024 Example, Inc. <a@example.org>
SPDX-License-Identifier: Apache-2.0
THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND
Vérifie que le fichier existe
读取文件
Fixes #123 on the GPU
""".strip().split("\n")
NOT_PROSE = """
[win]
only needed there [not linux]
!make all
%matplotlib inline
+kubebuilder:validation:Optional
x = compute(1)
return a;
rm -rf build
nocheck
keep
prettier-ignore
istanbul ignore next
newlint: skip
checkov:skip=CKV_1:the bucket is meant to be public
the limit is set here for good  # newlint=off
this one has been looked at by us NOSONAR
@flow
NOTREACHED
{{ header }}
$Id$
@ if enabled:
~ ERROR cannot find the value
(String) -> void
c8 ignore next 3
coverity[leak] the caller frees this one later
USER CODE BEGIN Init
E: the argument has another type than it should
want "is never used in this file"
ENUM(red, green, blue)
@Param id path int true "The id"
PRQA S 0303
""".strip().split("\n")


@pytest.mark.parametrize("text", PROSE + NOT_PROSE)
@pytest.mark.parametrize(("name", "code", "mark"), [("a.yml", "a: b", "#"), ("a.c", "int a;", "//")])
def test_only_prose_may_come_or_go(name, code, mark, text):
    with_comment = (f"{code}  {mark} {text}\n", f"{mark} {text}\n{code}\n")
    for new in with_comment:
        verdict = outcome_of(name, f"{code}\n".encode(), new.encode()).verdict
        assert verdict == ("same" if text in PROSE else "unproven")
        assert outcome_of(name, new.replace("\n", " \n").encode(), new.encode()).verdict == "same"
    moved = outcome_of(name, *(each.encode() for each in with_comment))
    assert moved.verdict == ("same" if text in PROSE else "unproven")


@pytest.mark.parametrize(
    ("name", "old", "new", "shown"),
    [
        ("a.py", "x = 1\nfrom a import b\n", "x = 1\nimport a\n", (2, "from a import b", "import a")),
        ("a.py", "f(\n a,\n)\n", "f(\n a,\n b,\n)\n", (3, ")", " b,")),
        ("a.py", 'x = r"""\na\nb"""\n', 'x = """\na\nc"""\n', (3, 'b"""', 'c"""')),
        ("a.toml", "a = [\n 1,\n 2,\n]\n", "a = [\n 1,\n 3,\n]\n", (3, " 2,", " 3,")),
        ("a.yml", "a:\n  b: 1\n", "a:\n  b: [1]\n", (2, "  b: 1", "  b: [1]")),
        ("a.yml", "a: b  # [win]\n", "a: b\n", (1, "a: b  # [win]", "a: b")),
        ("a.c", "int a;\nint b;\n", "int a;\n", (1, "int b;", "")),
        ("a.patch", "a\n", "a\r\n", (1, "a\n", "a\r\n")),
    ],
)
def test_the_two_source_lines_are_shown(name, old, new, shown):
    outcome = outcome_of(name, old.encode(), new.encode())
    assert (outcome.line, outcome.before, outcome.after) == shown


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
        ("a.yml", b"[" * 3000 + b"]" * 3000),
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
