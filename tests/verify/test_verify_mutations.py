"""Random small edits: whenever the real tool sees a difference, the verdict is not `same`.

MUTATIONS sets the number of edits a language, and MUTATION_SEED the seed.
"""

import ast
import os
import random
import re
import subprocess
import sys
import warnings
from collections import Counter
from contextlib import closing
from functools import cache

import grammars
import oracles
import pytest
from support import need

from hygiene.files.git.blobs import Objects
from hygiene.languages.detect import detect
from hygiene.verify.diff import changes, span_of
from hygiene.verify.judge import judge
from hygiene.verify.verifier import Verifier

MUTATIONS = int(os.environ.get("MUTATIONS", 400))
SEED = os.environ.get("MUTATION_SEED", "0")

PYTHON = [
    b'import os.path as p\n\n\ndef f(a, *b, c=1, **d):\n    """Doc.\n\n    >>> f(1)\n    2\n    """\n'
    b"    if a: return a, # one\n    elif not b: del (a, c)\n    return -a ** 2 // 3 if c else b[1:,]\n",
    b"class K(object):\n\tx: int = 0x1f; y = 1e3, 1 .real\n\t@staticmethod\n\tdef g(): yield (yield)\n"
    b"print(f'{K.x = } {K.y!r:>{3}}', 'a' \"b\", rb'\\n', u'c', end='')\n"
    b"z = [i for i in (1,)\n  if i] \\\n + []\n",
    b"#!/usr/bin/env python\nwith open('a') as (a), b as c:\n  try: pass\n  except (A, B): raise\n"
    b"match a:\n  case (1,) | [_, *_]: pass\n"
    b"  case {'k': v} if v: x = lambda: (w := 1)\nfrom . import (a, b,)\n",
]
CPP = [
    b"#define S(x) #x\n#define X(x) S(x)\n#define V a+b\n#define L(f, ...) f, S(__VA_ARGS__ + 1)\n"
    b'const char *a[] = {S(1+ 2), X(V - 1), L("p", q *r), "\\x1" "2", "b" "c", R"x(d \n)x"};\n',
    b"template <class T> struct A { T v; };\nA<A<int> > a; A<A<int>> b; // two\n"
    b"int f(int x, int y, int A<int>::*p) {\n  x = x+ +y - -x; x >>= 1; y = x < y >> 1;\n"
    b"  return x++ + ++y + a.v.*p + (x < y && y < x >> y) /* sum */ + 1'0 + .5e+1 + __LINE__;\n}\n",
    b"#define H <stddef.h>\n#include H\n#include <limits.h>\n#define F(x) (x)\n"
    b"#define G (2)\n#define P(a, b) a ## b\n"
    b"#if defined(F) && G > 1 // on\nint P(x, y) = F(1) \\\n  + G;\n#else\nint xy = 'a';\n#endif\n"
    b'constexpr int operator""_k(const char *, size_t n) { return n; }\nint k = "ab"_k + sizeof L"c";\n',
    b"#define S(x) #x\n#define EACH(m) m(a+b), m(c)\n#define T S\nconst char *e[] = {EACH(S), T(d-e)};\n",
]
CMAKE = [
    b'set(v a;b "c d" -Da="b c" $(M)/x [[e f]] [=[g]=] h\\ i) # note\n'
    b'list(LENGTH v n)\nMESSAGE("${n}<${v}>")\n'
    b'if((n GREATER 1) AND NOT v STREQUAL "")\n  message(a b\n    c #[[ d ]] "e\\\nf")\nelse ()\nendif()\n',
    b'function(f a)\n  message("${ARGC}:${ARGV}")\nendfunction()\nf(a (b c) "d"e [ ] = [=a)\n'
    b'#[==[\nf(x)\n]==]\nf(${CMAKE_CURRENT_LIST_LINE} @a@ a"b"c)\n',
]
SHELL = [
    b'#!/bin/bash\nf() { echo "<$1>" $#; }\nfunction g { f a|cat; }\nif true; then f "a  b" c; else g; fi\n'
    b"for i in 1 2; do f $i&&g||f x; done\ncase a in (a|b) f y;; *) f z ;& esac\nx=1 y=2; f $x$y $x $y # c\n",
    b'a=(1 "2 3" [5]=x); echo ${a[1+4]} ${#a[@]} "${a[1]:0:1}" ${u:-p  q} ${a: -1}\n'
    b"echo $((1+ +2*3)) $(( a[0]<<1 )) `echo b  c` \"$(echo 'd  e')\" $LINENO\n"
    b"((a++)); (echo $a) ; { echo z; } 2>&1\n"
    b'[[ a < b && ( -n $a || ! x == y* ) ]] && echo t\n[[ "a b" =~ ^(a b|c)$ ]]; echo $?\n',
    b"cat <<-E | cat; echo 2 >f\n\ta  $(echo  b) \\\n\tc\n\tE\ncat <<'F' f - 2>g\n $x \\\nF\n"
    b'cat < <(echo p) <<<q; echo r &>h; cat h\nwhile read -r l; do echo "$l"; done <f\n'
    b"echo a\\ b \\\n  c#d $'e\\tf'\n! false\nexec tail -n 2 \"$0\"\nx  y\n# z\n",
    b"shopt -s expand_aliases\nalias h='echo i'\nh\ndeclare -A m=([a b]=1); m[c d]=2\n"
    b'echo ${m[a b]} ${m[c d]}; [[ " y" == @(x| y) ]] && echo j\nfor ((i=0;i<2;i++)) do echo $i; done\n',
    b'# usage: a\nsed -n 1p "$0"\n',
]

_INSERTED = [*[b" "] * 8, *[b"\n"] * 4, b"\t", b"\\\n", b"\r", *(bytes([each]) for each in b";#\\,()\"'a1&")]
_INSERTED += [b" # c\n", b"// c\n", b"/**/", b"#[[c]]", b'" "']


def mutated(data, chance):
    """One or two edits, half of them at a blank or at the edge of a word."""
    for _ in range(chance.choice((1, 1, 1, 2))):
        edges = [match.start() for match in re.finditer(rb"\s|\b", data)] or [0]
        at = chance.choice(edges) if chance.random() < 0.5 else chance.randrange(len(data) + 1)
        match chance.randrange(6):
            case 0 | 1 | 2:
                data = data[:at] + chance.choice(_INSERTED) + data[at:]
            case 3:
                data = data[:at] + data[at + 1 :]
            case 4:
                data = data[:at] + chance.choice(_INSERTED) + data[at + 1 :]
            case 5:
                data = data[:at] + data[at : at + 2][::-1].swapcase() + data[at + 2 :]
    return data


def compiled_python(data):
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(data, "a.py", "exec")
            tree = ast.parse(data)
    except (SyntaxError, ValueError):
        return None
    return re.sub(r", kind='u'", "", ast.dump(tree))


def gcc(data, *flags):
    command = ["g++", "-std=gnu++17", "-w", *flags, "-o", "-", "-x", "c++", "-"]
    done = subprocess.run(command, input=data, capture_output=True, timeout=60)
    return None if done.returncode else done.stdout


def assembly(data):
    return gcc(data, "-S")


def gcc_tokens(data):
    """GCC marks where each token starts. Adjacent strings are joined, as its next phase does."""
    marked = gcc(data, "-E", "-P", "-fdebug-cpp")
    tokens = marked and [each.strip() for each in re.split(rb"\{P:[^{}]*\}", marked)]
    return tokens and b"\0".join(filter(None, tokens)).replace(b'"\0"', b"")


def cmake_messages(data):
    output = oracles.cmake_output(data)
    return output and re.sub(rb":\d+", b"", output)  # a warning names its line


# A language's programs and their oracle, then its grammar of awkward corners and the oracle for those.
LANGUAGES = {
    "a.py": (PYTHON, compiled_python, grammars.PYTHON, compiled_python, ()),
    "a.cpp": (CPP, assembly, grammars.CPP, gcc_tokens, ("g++",)),
    "a.cmake": (CMAKE, cmake_messages, grammars.CMAKE, cmake_messages, ("cmake",)),
    "a.bash": (SHELL, oracles.shell_output, grammars.SHELL, oracles.shell_output, ("bash",)),
}


@pytest.mark.parametrize("name", LANGUAGES)
def test_what_a_real_tool_tells_apart_is_never_the_same(name):
    programs, run_program, grammar, run_generated, tools = LANGUAGES[name]
    need(*tools)
    run_program, language = cache(run_program), detect(name, b"")
    assert all(map(run_program, programs))
    chance = random.Random(f"{SEED} {name}")
    verdicts, unsound = Counter(), []
    for count in range(MUTATIONS):
        is_generated = count % 4 == 0
        old = grammars.generate(grammar, chance) if is_generated else chance.choice(programs)
        new, run = mutated(old, chance), run_generated if is_generated else run_program
        if old == new:
            continue
        verdict = judge(name, language, old, new).verdict
        verdicts[verdict] += 1
        if verdict == "same" and (expected := run(old)) is not None and run(new) != expected:
            unsound.append((old, new))
    print(name, dict(verdicts))
    assert not unsound, "\n".join(f"{old!r}\n{new!r}\n" for old, new in unsound)
    assert min(verdicts["same"], verdicts["changed"]) > MUTATIONS / 20


# Small repositories, each with the command that shows what it does.
REPOSITORIES = {
    "headers": (
        ("g++", "-std=gnu++17", "-w", "-S", "-o", "-", "main.cpp"),
        {
            "quote.tpp": "// Makes a string.\n#define TEXT(x) #x\n#define OF(x) TEXT(x)\n#define SQL TEXT\n"
            "#define HERE __LINE__\n",
            "values.h": "/* The release. */\n#define RELEASE 2-beta+1\n#define SUM (1+2)\n"
            "#define TYPES(X) X(char*), X(a<b>)\n",
            "ops.def": "OP(sum, a+b) // adds\nOP(less, a<b)\n",
            "main.cpp": '#include "quote.tpp"\n#include "values.h"\n#define OP(name, code) #code,\n'
            'const char *a[] = {OF(RELEASE), SQL(n>=1), TYPES(TEXT),\n#include "ops.def"\n};\n'
            "int b = SUM; // the sum\nint c = HERE;\n",
        },
    ),
    "python": (
        (sys.executable, "-B", "-E", "-S", "setup.py"),
        {
            "pkg/version.py": "# Set by hand.\nversion = '1.4'  # the last release\n",
            "pkg/tool.py": '"""Usage: tool  [a]"""\n# Adds one.\ndef f(a):\n    "Help."\n    return a+1\n',
            "setup.py": "import os\nfrom pkg import tool\n# Find the version.\n"
            "path = os.path.join('pkg', 'version.py')\nprint(open(path).read().split(' ')[:6])\n"
            "print(tool.__doc__, tool.f(1))  # show it\n",
        },
    ),
    "cmake": (
        ("cmake", "-P", "main.cmake"),
        {
            "version.h": "// The version.\n#define MAJOR 3\n#define MINOR 0\n",
            "config.cmake.in": "#pragma once\n#define major @V@\n#cmakedefine V\n",
            "main.cmake": '# Read it.\nfile(STRINGS version.h V REGEX "^#define M[A-Z]+ [0-9]")\n'
            "configure_file(config.cmake.in out) # fill it in\nfile(STRINGS out lines REGEX define)\n"
            'message("${lines}")\n',
        },
    ),
    "shell": (
        ("bash", "main.sh"),
        {
            "lib.sh": "# Prints its line.\nf() { echo $((LINENO + 1)); }\n",
            "help.sh": '## Shows the weather.\n# Not this.\nme=$0\ngrep "^##" "$me"\n',
            "main.sh": "# Runs both.\n. ./lib.sh\nf # the line\nbash help.sh\n",
        },
    ),
}
_WORDS = (b"it", b"other words", b"#", b"[win]", b"define A 1", b"")


def with_another_comment(data, chance):
    """A word of a comment is replaced, or a line gets a comment above it or at its end."""
    words = [
        (comment.start() + word.start(), comment.start() + word.end())
        for comment in re.finditer(rb"(?:#|//|/\*).*", data)
        for word in re.finditer(rb"\w+", comment[0])
    ]
    if chance.random() < 0.6:
        start, end = chance.choice(words)
        return data[:start] + chance.choice(_WORDS) + data[end:]
    at = chance.choice([each.start() for each in re.finditer(rb"\n", data)])
    mark = chance.choice((b" ", b"\n")) + (b"// " if re.search(rb"//|/\*", data) else b"# ")
    return data[:at] + mark + chance.choice(_WORDS) + data[at:]


@pytest.mark.parametrize("kind", REPOSITORIES)
def test_nor_is_what_another_file_tells_apart(repo, monkeypatch, kind):
    command, files = REPOSITORIES[kind]
    need(command[0])
    repo.commit(files)
    monkeypatch.chdir(root := str(repo.path))

    def behaviour():
        done = repo.run(*command)
        # That a reader of lines ignores their trailing blanks is assumed.
        messages = re.sub(rb"[ \t]+(?=\\?;|$)", b"", done.stderr) if kind == "cmake" else None
        return done.returncode, done.stdout, messages

    expected, span = behaviour(), span_of(root, "HEAD")
    assert expected[0] == 0
    chance = random.Random(f"{SEED} {kind}")
    verdicts, unsound = Counter(), []
    with closing(Objects(root)) as objects:
        for _ in range(MUTATIONS // 8):
            name = chance.choice(list(files))
            new = chance.choice((mutated, with_another_comment))(files[name].encode(), chance)
            repo.write({**files, name: new})
            for result in Verifier(objects, span).verify(changes(root, span)):
                assert not result.failed, result
                verdicts[result.outcome.verdict] += 1
                if result.outcome.passes and behaviour() != expected:
                    unsound.append((name, new))
    print(kind, dict(verdicts))
    assert not unsound, "\n".join(map(repr, unsound))
    assert verdicts["same"] and verdicts["unproven"]
