"""Generated programs in the other languages keep their meaning, by the real tool or by tree-sitter."""

import os
import random
from functools import partial

import grammars
import more_grammars as more
import oracles
import parsers
import pytest
from support import fixed, need

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 150))
PARSED = {
    "cs": more.CSHARP,
    "css": more.CSS,
    "go": more.GO,
    "java": more.JAVA,
    "js": more.JAVASCRIPT,
    "kt": more.KOTLIN,
    "lua": more.LUA,
    "rb": more.RUBY,
    "rs": more.RUST,
    "scala": more.SCALA,
    "swift": more.SWIFT,
    "ts": more.TYPESCRIPT,
}


def check(name, grammar, meaning, examples=EXAMPLES, items=5):
    """Also that the oracle can tell: some of the texts must suffer when every line is trimmed."""
    generator = random.Random(0)
    changed = fragile = 0
    for _ in range(examples):
        before = grammars.generate(grammar, generator, items)
        if (expected := meaning(before)) is None:
            continue
        after = fixed(name, before, "whitespace,tab")
        assert after == before or meaning(after) == expected, before
        assert fixed(name, after, "whitespace,tab") == after, before
        if after != before:
            changed += 1
        if not fragile and meaning(trimmed(before)) != expected:
            fragile += 1
    assert changed >= examples / 20 and fragile


def trimmed(data):
    return b"\n".join(line.rstrip(b" \t").expandtabs(4) for line in data.splitlines())


@pytest.mark.parametrize("extension", PARSED)
def test_against_tree_sitter(extension):
    check(f"a.{extension}", PARSED[extension], partial(parsers.meaning, extension))


def test_perl():
    need("perl")
    check("a.pl", more.PERL, oracles.perl_output, items=3)


@pytest.mark.parametrize(
    ("name", "grammar", "options"),
    [
        ("a.f90", more.FORTRAN, ["-fopenmp"]),
        ("a.f", more.FIXED_FORTRAN, ["-fno-pad-source", "-fd-lines-as-comments"]),
        ("a.F", more.FIXED_FORTRAN, ["-ffixed-line-length-none", "-fd-lines-as-code", "-fopenmp"]),
    ],
)
def test_fortran(name, grammar, options):
    need("gfortran")
    check(name, grammar, oracles.fortran_tree(name, *options), EXAMPLES // 3, items=3)


def test_r():
    need("Rscript")
    check("a.R", more.R, oracles.r_tree, EXAMPLES // 10)


@pytest.mark.parametrize(
    ("name", "grammar", "command"),
    [("a.l", more.LEX, ["flex", "-L"]), ("a.y", more.YACC, ["bison", "-l"])],
)
def test_lex_and_yacc(name, grammar, command):
    need(command[0], "g++")
    check(name, grammar, oracles.generated_c(name, *command), EXAMPLES // 10, items=1)


def test_xml():
    check("a.xml", more.XML, oracles.xml_tree, items=1)


def test_html():
    check("a.html", more.HTML, oracles.html_tokens, items=1)
