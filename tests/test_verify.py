import json

import pytest

from hygiene.languages.detect import detect
from hygiene.verify.judge import judge


@pytest.mark.parametrize(
    ("name", "old", "new", "verdict"),
    [
        ("a.py", b"x = 1 # a \n\n", b"x = 1\n", "same"),
        ("a.py", b'"""a \n"""\n', b'"""a\n"""\n', "documentation"),
        ("a.py", b'"""\n>>> f()\na \n"""\n', b'"""\n>>> f()\na\n"""\n', "changed"),
        ("a.py", b"x = 1\n", b"x = 1.0\n", "changed"),
        ("a.py", b"if a:\n b\nc\n", b"if a:\n b\n c\n", "changed"),
        ("a.py", b"x = 1 \\\n\n", b"x = 1 \\\n", "changed"),
        ("a.py", b"#!/usr/bin/python\n", b"#!/usr/bin/python\r\n", "changed"),
        ("a.py", b'print "a" \n', b'print "a"\n', "unproven"),
        ("a.py", b'type A = t"{b}" \n', b'type A = t"{b}"\n', "same"),
        ("a.py", b'type A = t"""{b + \n1}"""\n', b'type A = t"""{b +\n1}"""\n', "changed"),
        ("a.py", b'type A = t"{b}"\nc = """d \n"""\n', b'type A = t"{b}"\nc = """d\n"""\n', "changed"),
        ("a.py", b'"""a \n"""\ntype A = t"{b}"\n', b'"""a\n"""\ntype A = t"{b}"\n', "documentation"),
        (
            "a.cpp",
            b"API int a( ; // b \n#define C d \n#endif",
            b"API int a( ; // b\n#define C d\n#endif\n",
            "same",
        ),
        ("a.cpp", b'#define A R"(b \\ \n)"\n', b'#define A R"(b \\\n)"\n', "changed"),
        ("a.cpp", b'auto a = R"(b \n)";\n', b'auto a = R"(b\n)";\n', "changed"),
        ("a.cpp", b"// a \\ \nint b;\n", b"// a \\\nint b;\n", "changed"),
        ("a.cpp", b"#define A (b)\n", b"#define A(b)\n", "changed"),
        ("a.cmake", b"#[[a \n]]\nset(a b) ", b"#[[a\n]]\nset(a b)\n", "same"),
        ("a.cmake", b"set(a [[b \n]])\n", b"set(a [[b\n]])\n", "changed"),
        ("a.cmake", b"set(a b\\ \n)\n", b"set(a b\\\n)\n", "changed"),
        ("a.sh", b'a="$(b \n)" \n', b'a="$(b\n)"\n', "same"),
        ("a.sh", b'echo "`a`" \nb \n', b'echo "`a`"\nb\n', "same"),
        ("a.sh", b'echo "a \n$b \n"\n', b'echo "a \n$b\n"\n', "changed"),
        ("a.sh", b"cat <<A\nA \nb\nA\n", b"cat <<A\nA\nb\nA\n", "changed"),
        ("a.sh", b"cat <<A |\nb \nA\ncat\n", b"cat <<A |\nb\nA\ncat\n", "changed"),
        ("a.sh", b"a \\ \nb\n", b"a \\\nb\n", "changed"),
        ("a.sh", b"a \r\n", b"a\r\n", "changed"),
        ("a.sh", b"exit 0\nb \n", b"exit 0\nb\n", "changed"),
        ("a.sh", b"cat <<A ${b:-)\nc} \nA\n", b"cat <<A ${b:-)\nc}\nA\n", "unproven"),
        ("a.yml", b"a: |\n  b \n", b"a: |\n  b\n", "changed"),
        ("a.toml", b"a = 1 \n", b"a = 1\n", "same"),
        ("a.toml", b"a = 1\n", b"a = 2\n", "changed"),
        ("a.toml", b"a = 1\nb = 2\n", b"a = 1\n", "changed"),
        ("a.toml", b"a = 1\n", b"a = 1\nb = 2\n", "unproven"),
        ("a.json", b'{"a":  "b c"}', b'{"a": "b  c"}', "changed"),
        ("a.md", b"a  \nb\n", b"a\nb\n", "changed"),
        ("a.md", b"a\n", b"b\n", "documentation"),
        ("a.txt", b"a \n\n", b"a\n", "same"),
        ("a.txt", b"a\n", b"b\n", "changed"),
        ("a.patch", b" \n", b"\n", "changed"),
        ("Makefile", b"A = b \n", b"A = b\n", "unproven"),
    ],
)
def test_verdict(name, old, new, verdict):
    assert judge(name, detect(name, old), old, new).verdict == verdict


def test_a_backtick_that_the_grammar_misreads_proves_nothing():
    old = b"""a "`b 'c'`" "'d'." \ne="f ` g 'h'`"\n"""
    assert judge("a.sh", detect("a.sh", old), old, old.replace(b" \n", b"\n")).verdict == "unproven"


def verdicts(repo, *arguments, status):
    results = json.loads(repo.hygiene("verify", "--output-format=json", *arguments, status=status).stdout)
    return {each["path"]: each["verdict"] for each in results}


def test_our_fix_passes_and_a_blind_one_fails(repo):
    repo.commit({"a.py": b'x = 1 \ns = """\na \n"""\n', "b.go": b"a \n"})
    repo.hygiene("fix", "--all")
    assert (
        verdicts(repo, status=0)
        == verdicts(repo, "--strict", status=1)
        == {"a.py": "same", "b.go": "unproven"}
    )
    repo.commit({"a.py": b'x = 1\ns = """\na\n"""\n'})
    assert verdicts(repo, status=0) == {}
    assert verdicts(repo, "HEAD^", status=1) == verdicts(repo, "HEAD^...", status=1)
    output = repo.hygiene("verify", "HEAD^..HEAD", status=1).out
    assert output.startswith("a.py:3: changed\n    before: '\\na \\n'\n    after:  '\\na\\n'\n")
    assert "| changed | 1 |" in output
    assert "names no commit" in repo.hygiene("verify", "nope..HEAD", status=2).err


def test_new_deleted_renamed_and_executable_files(repo):
    repo.commit({"gone.py": b"a\n", "old.py": b"b = 1\n" * 20, "mode.sh": b"c\n"})
    (repo.path / "mode.sh").chmod(0o755)
    repo.git("rm", "-q", "gone.py", "old.py")
    repo.commit({"new.py": b"d = 2\n", "moved.py": b"b = 1\n" * 20 + b"\n"})
    expected = {"gone.py": "changed", "new.py": "changed", "mode.sh": "changed", "moved.py": "same"}
    assert verdicts(repo, "HEAD^..HEAD", status=1) == expected


def test_crlf_that_git_wrote_is_no_change(repo):
    repo.commit({"a.sh": b"a \nb\n"})
    repo.git("config", "core.autocrlf", "true")
    repo.write({"a.sh": b"a\r\nb\r\n"})
    assert verdicts(repo, status=0) == {"a.sh": "same"}
