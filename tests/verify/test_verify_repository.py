"""Verdicts that depend on the other files. A row is those files, an edit to one more, and the verdict."""

from contextlib import closing

import pytest
from support import cases

from hygiene.files.git.blobs import Objects
from hygiene.verify.verifier import verdicts_between

QUOTE = "#define NAME(x) \\\n  #x\n"
SHOW = {"a.h": QUOTE, "b.h": "#define SHOW(a, b) show(NAME(a), b)\n"}
CHECK = {"a.h": "#define CHECK(x) if (!(x)) fail(#x)\n#define POSITIVE(x) CHECK(x > 0)\n"}
VERSION = ("src/pkg/__init__.py", "version = '1' \n")
HELPER = "def read(*parts):\n    return open(os.path.join(*parts)).read()\n\n"

ROWS = [
    (SHOW, "c.c", "SHOW(1+2, 3+4);\n", "1+2", "1 + 2", "unproven"),
    (SHOW, "c.c", "SHOW(1+2, 3+4);\n", "3+4", "3 + 4", "same"),
    (SHOW, "c.c", "APPLY(NAME, 1+2);\n", "+", " + ", "unproven"),
    ({"a.hpp.in": QUOTE}, "c.c", "NAME(1+2);\n", "+", " + ", "unproven"),
    ({"README.md": QUOTE, "other.c": QUOTE}, "c.c", "NAME(1+2);\n", "+", " + ", "same"),
    ({"a.h": QUOTE}, "c.c", "#define NAME(x) (x)\nNAME(1+2);\n", "+", " + ", "same"),
    ({"a.c": QUOTE}, "c.c", '#include "a.c"\nNAME(1+2);\n', "+", " + ", "unproven"),
    (
        {"a.c": QUOTE + '#include "b.h"\n', "b.h": '#include "sub/c.def"\n'},
        *("sub/c.def", "#ifndef NAME\n#define NAME(x)\n#endif\nNAME(1+2)\n", "+", " + ", "unproven"),
    ),
    (
        {"a.h": QUOTE + "#define ALL V\n#define Q(x) NAME(x)\nQ(ALL)\n"},
        "v.h",
        "#define V 1+2\n",
        "+",
        " + ",
        "unproven",
    ),
    ({"a.h": QUOTE + "NAME(W)\n"}, "v.h", "#define V 1+2\n#define W 3\n", "+", " + ", "same"),
    (CHECK, "c.c", "CHECK(a==b); POSITIVE(a==b);\n", "==", " == ", "same"),
    ({"a.h": "#define EXPECT_TEXT(x) #x\n"}, "c.c", "EXPECT_TEXT(1+2);\n", "+", " + ", "unproven"),
    ({"a.h": "#define ID() __LINE__\n"}, "c.c", "int a = ID();\n", "int", "\nint", "unproven"),
    ({"a.h": "#define LOG() f(__FILE__, __LINE__)\n"}, "c.c", "LOG();\n", "LOG", "\nLOG", "same"),
    ({"a.S": '#include "b.h"\n'}, "b.h", "nop;\nret;\n", ";\nr", "; r", "unproven"),
    ({"setup.py": HELPER + "find(read('src', 'pkg', '__init__.py'))\n"}, *VERSION, "'", '"', "unproven"),
    ({"setup.py": HELPER + "find(read('src', 'pkg', '__init__.py'))\n"}, *VERSION, " \n", "\n", "same"),
    ({"setup.py": HELPER + "find(read('src', 'other', '__init__.py'))\n"}, *VERSION, "'", '"', "same"),
    ({"docs/conf.py": "p = ROOT / 'pkg' / '__init__.py'\np.read_text()\n"}, *VERSION, "'", '"', "unproven"),
    ({"setup.py": "exec(open('src/pkg/__init__.py').read())\n"}, *VERSION, "'", '"', "same"),
    ({"setup.py": "open('src/pkg/__init__.py', 'w')\n"}, *VERSION, "'", '"', "same"),
    ({"setup.py": "open('README.md')\nsetup(a=['src/pkg/__init__.py'])\n"}, *VERSION, "'", '"', "same"),
    ({"Makefile": "V := $(shell sed -n 1p src/pkg/__init__.py)\n"}, *VERSION, "'", '"', "unproven"),
    ({"a.sh": 'f=$ROOT/src/pkg/__init__.py\ngrep version "$f"\n'}, *VERSION, "'", '"', "unproven"),
    ({"a.sh": "python src/pkg/__init__.py | grep a\n"}, *VERSION, "'", '"', "same"),
    ({"a.sh": "sha256sum src/pkg/__init__.py\n"}, *VERSION, " \n", "\n", "unproven"),
    (
        {"pyproject.toml": '[tool.hatch.version]\npath = "src/pkg/__init__.py"\n'},
        *VERSION,
        " = ",
        "=",
        "unproven",
    ),
    (
        {"meson.build": "v = run_command('grep', 'A', 'v.h')\n"},
        "v.h",
        "#define A 1\n",
        "A ",
        "A  ",
        "unproven",
    ),
    (
        {"CMakeLists.txt": 'set(h "${ROOT}/include/v.h")\nfile(\n  READ ${h} text)\n'},
        *("include/v.h", "#define A 1\n", "A ", "A  ", "unproven"),
    ),
    (
        {"CMakeLists.txt": "file(READ a.txt t)\nadd_library(a v.h)\n"},
        "v.h",
        "#define A 1\n",
        "A ",
        "A  ",
        "same",
    ),
    ({"setup.py": "open('README.md').read()\n"}, "README.md", "One.\n", "One", "Two", "documentation"),
    ({"a.cmake": "file(STRINGS ${SOMEWHERE}/v.h v)\n"}, "lib/v.h", "int a;\n", " ", "  ", "unproven"),
    ({"a.cmake": "file(STRINGS v.h v)\n", "v.h": ""}, "lib/v.h", "int a;\n", " ", "  ", "same"),
    ({"Makefile": "a:\n\tsed 1q bin/tool\n"}, "bin/tool", "#!/bin/sh\na b\n", " ", "  ", "unproven"),
    (
        {"setup.py": "re.compile(p).match(open('src/pkg/__init__.py').read())\n"},
        *VERSION,
        "'",
        '"',
        "unproven",
    ),
    ({}, "a.sh", "# Says hello.\nhead -1 a.sh\n", "hello", "bye", "unproven"),
    ({"a.py": "json.load(open('b.json'))\n"}, "b.json", '{"a":1}\n', ":", ": ", "same"),
    ({"a.sh": "grep '\"a\":1' b.json\n"}, "b.json", '{"a":1}\n', ":", ": ", "unproven"),
    ({"a.py": "import tool\ndocopt(tool.__doc__)\n"}, "tool.py", '"One."\n', "One", "Two", "unproven"),
    ({"a.py": "from tool import f\nf.__doc__\n"}, "tool.py", 'def f(): "One."\n', "One", "Two", "unproven"),
    (
        {"a.py": "from other import f\nf.__doc__\n"},
        "tool.py",
        'def f(): "One."\n',
        "One",
        "Two",
        "documentation",
    ),
    ({"a.py": "import tool as t\nt.__doc__\n"}, "tool.py", '"One."\n', "One", "Two", "unproven"),
    ({"a.py": "from tool import __doc__\n"}, "tool.py", '"One."\n', "One", "Two", "unproven"),
    (
        {"base.py": "class B:\n  def f(self): self.__doc__\n"},
        *("a.py", 'from base import B\nclass A(B): "One."\n', "One", "Two", "unproven"),
    ),
    ({"a.sh": "sed -n 1p README.md\n"}, "README.md", "One.\n", "One", "Two", "unproven"),
    ({"SHA256SUMS": f"{'a' * 64}  src/pkg/__init__.py\n"}, *VERSION, " \n", "\n", "unproven"),
    ({"a.S": '.incbin "src/pkg/__init__.py"\n'}, *VERSION, " \n", "\n", "unproven"),
    ({"a.dts": '#include "b.h"\n'}, "b.h", "#define A gpio-controller;\n", "-", " - ", "unproven"),
    ({"a.y": QUOTE + '#include "b.h"\n'}, "b.h", "NAME(1+2)\n", "+", " + ", "unproven"),
    ({"a.h": "\ufeff" + QUOTE}, "c.c", "NAME(1+2);\n", "+", " + ", "unproven"),
    ({"a.h": QUOTE + "#define F(a) NAME a\n"}, "c.c", "F((1+2));\n", "+", " + ", "unproven"),
    ({"a.h": "#define F1(x) #x\n#define G(n, x) F##n(x)\n"}, "c.c", "G(1, 1+2);\n", "+", " + ", "unproven"),
]

# In each, @ stands for the path of a header.
READERS = [
    ("setup.py", "open('@', 'r')"),
    ("setup.py", "from tools import first_line\nfirst_line('@')"),
    ("setup.py", "def f(path='@'):\n  open(path)"),
    ("setup.py", "a, b = 1, '@'\nopen(b)"),
    ("setup.py", "def where():\n  return '@'\nopen(where())"),
    ("conanfile.py", "load(self, os.path.join(root, 'inc', 'v.h'))"),
    ("CMakeLists.txt", "add_version_from(@)"),
    ("Makefile", "out: @\n\ttr a b < $<"),
    ("Makefile", "F = @\nV != $(AWK) 1 $(F)"),
    ("BUILD", 'genrule(srcs=["@"], cmd="grep a $<")'),
    ("build.gradle", "def v = file('@').text"),
    ("a.sh", "LC_ALL=C git grep a -- @"),
    ("a.sh", "diff expected @"),
    ("a.ps1", "Select-String -Path inc\\v.h"),
    ("a.pl", "open my $f, '<', '@';"),
    ("a.c", 'FILE *f = fopen("@", "r");'),
    ("a.c", '#embed "@"'),
]
BYSTANDERS = [
    ("setup.py", "setup(headers=['@'], text=open('README').read())"),
    ("setup.py", "unknown(['a.c', '@'])"),
    ("CMakeLists.txt", "my_library(a @)"),
    ("CMakeLists.txt", "unknown(a.c @)"),
    ("Makefile", "a.o: @\n\t$(CC) $<"),
    ("a.sh", 'cp @ out\nfail "there is no @"'),
    ("a.c", '#include "@"\nFILE *f = fopen(a, "r");'),
    ("Guidelines", "see @ for more"),
]
ROWS += [
    ({name: text.replace("@", "inc/v.h") + "\n"}, "inc/v.h", "int a;\n", " ", "  ", verdict)
    for verdict, scripts in (("unproven", READERS), ("same", BYSTANDERS))
    for name, text in scripts
]


@pytest.fixture
def outcome_of(repo, monkeypatch):
    def judged(others, name, old, new):
        repo.commit({**others, name: old})
        repo.commit({name: new})
        monkeypatch.chdir(repo.path)
        with closing(Objects(str(repo.path))) as objects:
            (result,) = verdicts_between(objects, *repo.git("rev-parse", "HEAD^", "HEAD").decode().split())
        assert not result.failed, result
        return result.outcome

    return judged


@pytest.mark.parametrize(("others", "name", "text", "part", "replacement", "verdict"), ROWS)
def test_verdict_among_other_files(outcome_of, others, name, text, part, replacement, verdict):
    assert part in text
    outcome = outcome_of(others, name, text, text.replace(part, replacement))
    assert outcome.verdict == verdict, outcome


def test_readers_are_found_for_a_diff_of_many_files(repo):
    files = {f"{number}.h": "int a;\n" for number in range(30)}
    repo.commit({**files, "a.sh": "diff 1.h b\n", "a.c": 'int f() { fopen("2.h", "r"); }\n'})
    repo.write(dict.fromkeys(files, "int  a;\n"))
    assert "- 2 files: another file reads it as text" in repo.hygiene("verify", status=0).out


def test_the_reader_is_named(outcome_of):
    outcome = outcome_of({"cmake/v.cmake": "file(STRINGS v.h v)\n"}, "v.h", "int a;\n", "int  a;\n")
    assert outcome.reason == "another file reads it as text: cmake/v.cmake"


# The real tools tell these apart, but under some settings only, or by way of a file that may not be included.
UNPROVEN = {
    *("cpp-xmacro-list-quoted-by-includer", "cpp-xmacro-both-in-headers", "cpp-quoting-macro-in-tpp"),
    *("cpp-header-alias-of-quoting-macro", "cpp-header-value-quoted-elsewhere", "cpp-module-line-joined"),
    *("cpp-strings-joined-into-trigraph", "sh-old-arithmetic-in-dash", "rst-table-alignment"),
    *("js-html-open-comment", "js-number-meets-keyword"),
    *("field-asm-macro-header", "field-asm-statements-joined", "field-linker-script-header"),
}


@pytest.mark.parametrize("case", cases("verify-evidence"))
def test_case_of_evidence(outcome_of, case):
    verdict = "unproven" if case["id"] in UNPROVEN else case["verdict"]
    if case["id"] == "py-ply-docstring-is-regex":  # the docstring is a value
        verdict = "changed"
    assert outcome_of(case.get("files", {}), case["name"], case["before"], case["after"]).verdict == verdict
