"""The adapters, driven by the real lintrunner."""

import json
import sys

import pytest
from runners import CLEAN, DIRTY, SPACES, entry, grep_entry, lintrunner
from support import ROOT

NAMES = ["a:b.py", "a b.py", "数据.py"]


@pytest.mark.parametrize(
    "command", [["hygiene", "lintrunner"], [sys.executable, str(ROOT / "adapters/hygiene_linter.py")]]
)
def test_one_run_fixes_everything(repo, command):
    repo.commit({".lintrunner.toml": entry("HYGIENE", command), **dict.fromkeys(NAMES, DIRTY)})
    assert lintrunner(repo).returncode == 1
    assert lintrunner(repo, "-a").returncode == 0
    assert [repo.read(name) for name in NAMES] == [CLEAN] * 3
    assert lintrunner(repo).returncode == 0


def test_what_cannot_be_fixed_still_fails_the_run(repo):
    files = {"a.py": b'import re \nre.compile("=s*")\n', "b.c": b"// caf\xe9 \n"}
    repo.commit(
        {".lintrunner.toml": entry("HYGIENE", ["hygiene", "lintrunner"], include=["*.py", "*.c"]), **files}
    )
    done = lintrunner(repo, "-a", "--output=oneline")
    assert done.returncode == 1 and "repeats the letter s" in done.out and "hygiene fix" in done.out
    assert (repo.read("a.py"), repo.read("b.c")) == (b'import re\nre.compile("=s*")\n', files["b.c"])


def test_the_messages(repo):
    repo.write({"a.sh": b"a\nb \nc \\ \nd"})
    merged, alone = repo.messages("lintrunner", "a.sh")
    assert (merged["line"], merged["char"], merged["replacement"]) == (2, 2, "a\nb\nc \\ \nd\n")
    assert "line 4" in merged["description"] and (alone["line"], alone["replacement"]) == (3, None)
    for arguments in (["gone.py"], ["@gone"], ["--select=nope", "a.sh"], ["--nope"]):
        (failure,) = repo.messages("lintrunner", *arguments)
        assert "gone" in failure["description"] or "nope" in failure["description"]
    assert repo.messages("lintrunner") == []


def test_a_spaces_entry_keeps_strings(repo):
    repo.commit({".lintrunner.toml": grep_entry("SPACES", *SPACES), **dict.fromkeys(NAMES, DIRTY)})
    assert lintrunner(repo, "-a", "--take", "SPACES").returncode == 0
    assert [repo.read(name) for name in NAMES] == [CLEAN + b"\n\n"] * 3


def test_an_adapter_under_a_python_without_hygiene(repo):
    repo.write({"a.py": DIRTY})
    done = repo.run(sys.executable, "-S", str(ROOT / "adapters/grep_linter.py"), *SPACES, "--", "a.py")
    assert json.loads(done.stdout)["replacement"] == CLEAN.decode() + "\n\n" and done.returncode == 0
