"""Tables of bytes in and bytes out."""

import re

import grammars
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import fixed, found, source_of

from hygiene.languages.regions import Kind

SAME = None


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("notes.txt", b" \n\n", b""),
        ("notes.txt", b"\xef\xbb\xbf", SAME),
        ("notes.txt", b"\xef\xbb\xbf\n\n", b"\xef\xbb\xbf"),
        ("notes.txt", b"a \rb\t\r\r", b"a\rb\r"),
        ("notes.txt", b"a\r \nb \n", b"a\r \nb\n"),
        ("notes.txt", b"a\n  ", b"a\n"),
        ("A.PY", b's = """a \n""" \n', b's = """a \n"""\n'),
        ("a.py", b'print "a" \nprint ur"""b \n""" \n', b'print "a"\nprint ur"""b \n"""\n'),
        ("a.py", b'x = 1 \ny = "a \nz = 2 \n\n', b'x = 1\ny = "a \nz = 2 \n\n'),
        ("a.py", b'x = \\\n"""a \n"""\n', SAME),
        ("a.py", b'def f(): """a \n"""\nx: """b \n"""\n', b'def f(): """a\n"""\nx: """b \n"""\n'),
        ("a.py", b'f(")",  # )\n"""a \n"""\n)\n', SAME),
        ("a.py", b'x = 1\nf"""a \n"""\nb"""a \n"""\n', SAME),
        ("a.py", b"# coding: utf-7\nx = +ACIAIgAi- \n+ACIAIgAi-\n", SAME),
        ("a.cpp", b'int a; \nauto s = "b \nint c; \n', b'int a;\nauto s = "b \nint c; \n'),
        ("a.cpp", b"int a; \n/* b \n\n", b"int a;\n/* b \n\n"),
        ("a.cpp", b'// a \\ \nR"(b \n)"; \n', SAME),
        ("a.c", b"// a ??/ \nint b; \n", b"// a ??/ \nint b;\n"),
        ("a.h", b"#define A \\ ", SAME),
        ("a.h.in", b'auto a = R"(@A@ \n)"; \n', b'auto a = R"(@A@ \n)";\n'),
        ("config.inc", b"FLAGS = -O2 \n", SAME),
        ("a.sh", b"cat <<<\\ \r\n  ", b"cat <<<\\ \r\n"),
        ("a.sh", b"echo a\r\necho b", SAME),
        ("a.sh", b"a || exit 1 \nif b; then exit; fi \nc \n", b"a || exit 1\nif b; then exit; fi\nc\n"),
        ("a.sh", b"exit 0 \n\n\n", b"exit 0\n"),
        ("a.sh", b"exec 2>&1 \nexec tclsh $0 \nputs {a \n}\n", b"exec 2>&1\nexec tclsh $0\nputs {a \n}\n"),
        ("a.sh", b"tail $0 && exit \n__ARCHIVE__\na \n", b"tail $0 && exit\n__ARCHIVE__\na \n"),
        ("a.sh", b'echo \x95\\"a \nb" \n', SAME),
        ("a.sh", b"echo \"${a:-'}\" \necho 'b \n'\n", SAME),
        ("a.sh", b"#!/usr/bin/perl\nprint <<A;\nb \nA\n", SAME),
        ("Makefile", b"all:\n\t\n", SAME),
        ("Makefile", b"X = \nY = a # b \n", b"X =\nY = a # b\n"),
        ("Makefile", b".RECIPEPREFIX = >\nall:\n>echo 'a \n", SAME),
        ("a.yml", b"a: |-\n  b", b"a: |-\n  b\n"),
        ("a.yml", b"a: |\n  b\n\n\n", b"a: |\n  b\n"),
        ("a.md", b"---\na: |\n  b \nc: 1 \n---\n# d \n", b"---\na: |\n  b \nc: 1\n---\n# d\n"),
        ("a.md", b"- a  \n- b  \n  c\n\n  ``` \n  d \n  ``` \n", b"- a\n- b  \n  c\n\n  ```\n  d \n  ```\n"),
        ("a.md", b"<pre>\n</pre> \n\na\\ \nb \n", b"<pre>\n</pre> \n\na\\ \nb\n"),
        (
            "Dockerfile.gpu",
            b"RUN echo '<<A' \nRUN <<-A \n\tb \n\tA\n\n",
            b"RUN echo '<<A'\nRUN <<-A\n\tb \n\tA\n",
        ),
        ("a.go", b'a := "`" \nb := `c \n` \n', b'a := "`"\nb := `c \n`\n'),
        ("a.rs", b'fn f<\'a>() { \n r#"a" \n"#; \'"\'; \n} \n', b'fn f<\'a>() {\n r#"a" \n"#; \'"\';\n}\n'),
        ("a.js", b"a = b / 2; \nc = `d \n${e}` \n", b"a = b / 2;\nc = `d \n${e}`\n"),
        ("a.js", b"a = /`/; \nb = `c \n`\n", b"a = /`/;\nb = `c \n`\n"),
        ("a.jsx", b'a = <b/><c d="e \nf"/>\n', SAME),
        ("A.java", b'a = """\n b \\s \n"""; \n', b'a = """\n b \\s \n""";\n'),
        ("a.rb", b"a = 1 \nb = <<~C \n d \nC\n", b"a = 1\nb = <<~C \n d \nC\n"),
        ("a.pl", b"use a; \nprint q{b \n};\n", b"use a;\nprint q{b \n};\n"),
        ("a.lua", b"a = 1 \nb = [[c \n]]\n", b"a = 1\nb = [[c \n]]\n"),
        ("a.cs", b'a = @"b"" \n"; \n', b'a = @"b"" \n";\n'),
        ("a.yml", b"a: 1\rb: |\r  c \n", SAME),
        ("a.md", b"a\r```\nb \n```\n", SAME),
        ("a.md", b"> a\n\t> ~~~\n>b \nc\n", SAME),
        ("a.md", b">   >   - \ta  \n", SAME),
        ("a.xyz", b"a \n\n", SAME),
        ("LICENSE", b"a \n\n", b"a\n"),
        ("fix.txt", b"--- a\n+++ b\n@@ -1 +1 @@\n a \n", SAME),
        ("tests/golden/a.cpp", b"a \n", SAME),
        ("tests/testdata/a.txt", b"a \n", SAME),
        ("expected_output.txt", b"a \n", SAME),
        ("notes.txt", b"%PDF-1.4 \n", SAME),
        ("notes.txt", b"version https://git-lfs.github.com/spec/v1\nsize 1 \n", SAME),
    ],
)
def test_default_fix(name, before, after):
    assert fixed(name, before) == (before if after is SAME else after)


def test_docstrings_can_be_kept():
    assert fixed("a.py", b'"""a \n""" \n', keep_docstrings=True) == b'"""a \n"""\n'


@pytest.mark.parametrize(
    ("name", "text", "findings"),
    [
        ("a.py", b"x = 1 + \\ \n  2\n", [("space-after-backslash", "unsafe")]),
        ("a.sh", b"a \\ \nb\n", [("space-after-backslash", "unsafe")]),
        ("a.cpp", b"// a\\ \nb\n", [("space-after-backslash", "unsafe")]),
        ("Makefile", b"A = b \\ \n", [("space-after-backslash", "unsafe")]),
        ("a.cpp", b"/* /\\ \n*/\n", []),
        ("a.cpp", b"// \x83\\ \n", []),
        ("a.sh", b"echo 'a \\ \n'\n", []),
        ("a.rs", b'"a \n"\n', [("trailing-whitespace", "unsafe")]),
        ("a.xyz", b"a", [("missing-final-newline", "unsafe")]),
    ],
)
def test_what_has_no_safe_fix(name, text, findings):
    assert [(finding.rule, finding.fix) for finding in found(name, text)] == findings


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.c", b'\t\ta(\t"\t");\t// \t.\n', b'        a(  "\t"); //  .\n'),
        (
            "a.py",
            b'def f():\n\t"""a\tb"""\n\tif x:\n\t\ty\n',
            b'def f():\n    """a\tb"""\n    if x:\n        y\n',
        ),
        ("a.py", b"if a:\n    if b:\n\tc\n        d\n", SAME),
        ("a.py", b"if a:\n\tb  # hygiene: ignore[tab]\n\tc\n", SAME),
        ("a.sh", b"\tcat <<-A\n\tb\n\tA\n", b"    cat <<-A\n\tb\n\tA\n"),
        ("Makefile", b"a:\tb\n\tc\td\nX =\te\tf\n", b"a:  b\n\tc\td\nX = e\tf\n"),
        ("a.yml", b"a: b\tc #\td\n", b"a: b\tc # d\n"),
        ("a.md", b"\tcode\n", SAME),
        ("a.sh", b"#!/bin/sh -e\t-u\n\ta\n", b"#!/bin/sh -e\t-u\n    a\n"),
    ],
)
def test_tab(name, before, after):
    assert fixed(name, before, "tab") == (before if after is SAME else after)


@pytest.mark.parametrize(
    ("name", "ending", "before", "after"),
    [
        ("a.py", b"\n", b's = """a\r\n"""\r\n', b's = """a\n"""\n'),
        ("a.py", b"\n", b"a\rb\r", b"a\nb\n"),
        ("notes.txt", b"\r\n", b"a \nb\r\nc", b"a\r\nb\r\nc\r\n"),
        ("a.py", b"\r\n", b"#!/usr/bin/python\na\n", SAME),
        ("a.py", b"\n", b"x = 1 \\\r\n", SAME),
        ("a.sh", b"\n", b"echo a\r\n", SAME),
        ("a.toml", b"\n", b'a = """b\r\n"""\r\n', SAME),
        ("notes.txt", b"\n", b"a\r\r\n", SAME),
        ("notes.txt", None, b"a\r\nb\n", SAME),
    ],
)
def test_line_ending(name, ending, before, after):
    assert fixed(name, before, line_ending=ending) == (before if after is SAME else after)


def test_invisible_characters():
    text = "\ufeffa\u00a0=\u200b'\u3000'  # \u00a0\u202e\n".encode()
    assert fixed("a.py", text, "invisible-character") == text
    assert fixed("a.py", text, "invisible-character", unsafe=True) == "\ufeffa ='\u3000'  # \u00a0\n".encode()
    assert not found("a.c", b"\xc2\xa0\xd6\n", "invisible-character")


@pytest.mark.parametrize(
    ("name", "text", "rules"),
    [
        ("a.py", b"a  # hygiene: ignore[trailing-whitespace] \nb \n", ["trailing-whitespace"]),
        ("a.c", b"// hygiene: ignore-file[whitespace]\nb \nc", []),
        ("a.md", b"<!-- hygiene: ignore-file[trailing-whitespace] -->\n\nb \n", []),
        ("a.py", b'a = "# hygiene: ignore-file[trailing-whitespace]" \n', ["trailing-whitespace"]),
        ("a.py", b"# write `# hygiene: ignore[rule]` there\n", []),
        (
            "a.py",
            b"a  # hygiene: ignore[nope, trailing-whitespace]\n",
            ["unknown-suppression", "unused-suppression"],
        ),
        ("a.py", b"a  # hygiene: ignore\n", ["unknown-suppression"]),
        ("a.py", b"a  # hygiene: ignore[tab]\n", []),
        ("a.py", b'import re\nre.compile("""\n=s*\n""")  # hygiene: ignore[regex-lost-backslash]\n', []),
    ],
)
def test_suppression(name, text, rules):
    assert [finding.rule for finding in found(name, text)] == rules


@pytest.mark.parametrize(
    ("name", "grammar"), [("a.py", grammars.PYTHON), ("a.cpp", grammars.CPP), ("a.md", grammars.MARKDOWN)]
)
@given(st.data())
def test_the_quick_scan_agrees_with_the_full_one(name, grammar, data):
    # The quick scans pass over clean stretches, so the text needs some.
    dirty = grammars.texts(grammar)
    clean = dirty.map(lambda text: re.sub(rb"(?m)[ \t\r]+$", b"", text))
    source = source_of(name, b"\n\n".join(data.draw(st.lists(dirty | clean, min_size=1, max_size=6))))
    for start, end in [*((start, end) for start, end, _ in source.trailing_blanks), (len(source.text), None)]:
        quick, full = (each.firmest(start, end) for each in (source.line_end_regions, source.regions))
        assert max(quick, Kind.COMMENT) == max(full, Kind.COMMENT)


@pytest.mark.parametrize(
    "opener",
    [b"```", b"  ~~~", b"<pre>", b"<SCRIPT>", b"<style", b"<textarea>", b"<?", b"<!A", b"> a\n    > b"],
)
def test_a_markdown_block_that_opens_in_a_clean_section_still_counts(opener):
    sections = b"a\n\nb\n\n%b\n\nc\n\nd \n"
    assert fixed("a.md", sections % opener) == sections % opener
    assert fixed("a.md", sections % b"- e").endswith(b"d\n")
