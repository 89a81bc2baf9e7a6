"""Hostile input ends in a result or a clear refusal, under caps that anything quadratic would break."""

import contextlib
import gc
import resource
import weakref

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import fixed, found, source_of

from hygiene.core.errors import MAX_FILE_BYTES, NestedTooDeeply
from hygiene.rules.regex.table import REGEX_RULES, lint

N = 100_000


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.sh", b'"$(' * N, "nested"),
        ("a.sh", b"$((" * N, "nested"),
        ("a.sh", b"${a:-" * N, "nested"),
        ("a.py", b'f"""{' * N, "nested"),
        ("a.py", b'f"{a:' + b"{a:" * N, "nested"),
        ("a.md", b"> " * N, "nested"),
        ("a.py", b'import re\nre.compile("' + b"(" * N + b'")', "nested"),
        ("a.cmake", b'string(REGEX MATCH "' + b"(" * N + b'" a b)', "nested"),
        ("a.py", b'import re\nre.compile("' + b"a(" + b"a" * 3 * N + b'")', "longer than"),
    ],
    ids=lambda value: str(value[:24]),
)
def test_a_refusal(repo, name, text, cause):
    repo.write({name: b"#a \n" + text + b" \n", "other.py": b"a \n"})
    error = repo.hygiene("fix", status=2, preexec_fn=capped).err
    assert f"{name}: " in error and cause in error and "limit" in error
    assert repo.read(name) == b"#a \n" + text + b" \n" and repo.read("other.py") == b"a\n"


def test_a_file_over_the_size_limit(repo):
    with (repo.path / "a.txt").open("wb") as file:
        file.write(b"a" * 10_000)
        file.truncate(MAX_FILE_BYTES + 1)
    assert "a.txt: larger than the limit" in repo.hygiene("fix", status=2, preexec_fn=capped).err


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("README", lambda: b"a \n" * 2 * N),
        ("a.py", lambda: b"x = '" + b"a" * 50_000_000 + b"'"),
        ("a.py", lambda: b" " * 30 * N + b"x\n" + b"\n" * N),
        ("a.py", lambda: b'"""a \n""";' * (N // 4)),
        ("a.py", lambda: b"import re\n" + b"re.compile(" * (N // 4)),
        ("a.py", lambda: b'import re\nre.compile("=s*")\nx = ' + b"(" * N + b")" * N),
        ("a.py", lambda: b'import re\nre.compile("=s*")\nx = ' + b"-" * N + b"1"),
        ("a.py", lambda: b'import re\nre.compile("=s*")\nx = ' + b"1+" * N + b"1"),
        ("a.py", lambda: b'import re\nre.compile("' + b"a*" + b"*" * N + b'")'),
        ("a.py", lambda: b'import re\nre.compile("=s*")\nx = ' + b"lambda: " * N + b"1"),
        ("a.py", lambda: b'import re\nre.compile("=s*")\nx = ' + b"f([" * 60 + b"])" * 60),
        ("a.py", lambda: b"import re\ndef f(p):\n" + b" re.match(p, x)\n" * 1000 + b'f("=s*")\n' * 1000),
        ("a.py", lambda: b'import re\nt = [t, t, t]\na = a + a\nre.match("|".join(t) + a + "=s*", x)'),
        ("a.cpp", lambda: b"EXPECT_DEATH(" * (N // 4)),
        ("a.cpp", lambda: b'R"a(' * 10 * N),
        ("a.cpp", lambda: b"std::regex a(" * (N // 4)),
        ("a.cpp", lambda: b"/" + b"\\\n" * N + b"1'" * N),
        ("a.cmake", lambda: b"if(a MATCHES b " + b"(" * N + b"[" + b"=" * N),
        ("a.sh", lambda: b"grep a; " + b"cat <<A;" * N),
        ("a.sh", lambda: b"grep a; " + b"(" * N),
        ("a.md", lambda: b"[a](<b '` " * N),
        ("a.js", lambda: b"a / " * N + b"\n" * N),
        ("a.yml", lambda: b"- " * N + b"[" * N),
    ],
)
def test_a_result(repo, name, make):
    repo.write({name: b"a \n" + make() + b" \n"})
    done = repo.run("hygiene", "fix", preexec_fn=capped)
    assert done.returncode in (0, 1) or (done.returncode == 2 and "limit of" in done.err), done.err[-500:]
    assert done.returncode == 2 or repo.read(name).startswith(b"a\n")


@pytest.mark.parametrize(
    ("name", "start", "mebibytes"),
    [
        ("a.sh", b"grep -E '(' f\n#", 8),
        ("a.cpp", b'std::regex a("(");\n//', 8),
        ("a.py", b'import re\nre.compile("=s*" + a)\n#', 2),
    ],
)
def test_a_limit_that_keeps_patterns_from_being_read_is_named(repo, name, start, mebibytes):
    repo.write({name: start + b"a" * (mebibytes << 20) + b"\n"})
    error = repo.run("hygiene", "check").err
    assert f"{name}: " in error and f"limit of {mebibytes} MiB" in error


def test_a_file_that_is_done_is_freed_at_once():
    source = source_of("a.py", b'import re\nre.compile("=s*")\n')
    reference = weakref.ref(source)
    gc.disable()
    try:
        assert lint(source, REGEX_RULES)
        del source
        assert reference() is None
    finally:
        gc.enable()


NAMES = [
    "a.py",
    "a.cpp",
    "a.cmake",
    "a.sh",
    "Makefile",
    "a.yml",
    "a.toml",
    "a.md",
    "Dockerfile",
    ".gitignore",
    "a.js",
    "a.rb",
    "a.rs",
]
SOUP = [
    *(each.encode() for each in " \t\n\n\n\r\\\"'`#$(){}[]<>|;:=&/*-!af"),
    *(
        b'"""',
        b" \n",
        b"\r\n",
        b"<<E",
        b"\nE\n",
        b'R"(',
        b"[[",
        b"]]",
        b"case ",
        b" in ",
        b"esac",
        b"\x83",
        b"\xef\xbb\xbf",
        b"```",
    ),
    *(
        b"import re\nre.sub(",
        b'r"s*"',
        b"grep ",
        b"sed 's/",
        b"awk '/",
        b"[[ a =~ ",
        b"std::regex a(",
        b"if(a MATCHES ",
    ),
    *(b"# hygiene: ignore[tab]", b"define ", b"RUN ", b"exit\n", b"\\1", b"{1, 2}", "中\u00a0".encode()),
]


@pytest.mark.parametrize("name", NAMES)
@given(text=st.lists(st.sampled_from(SOUP), max_size=25).map(b"".join))
def test_any_bytes_converge_and_only_lose_whitespace(name, text):
    rules = "whitespace,tab,regex"
    with contextlib.suppress(NestedTooDeeply):
        after = fixed(name, text, rules)
        assert after.translate(None, b" \t\r\n") == text.translate(None, b" \t\r\n")
        assert not [finding for finding in found(name, after, rules) if finding.fix == "safe"]
