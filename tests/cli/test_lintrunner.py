"""The adapters, driven by the real lintrunner."""

import json
import os
import sys

import pytest
from runners import CLEAN, DIRTY, SPACES, entry, grep_entry, lintrunner
from support import ROOT

from hygiene.cli.lintrunner_run import entry_messages
from hygiene.lint.run import Run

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
    assert merged["name"] == "trailing-whitespace, missing-final-newline"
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


def test_an_empty_list_of_rules_is_no_pass(repo):
    repo.write({"a.py": DIRTY})
    (failure,) = repo.messages("lintrunner", "--only", "", "a.py")
    assert "--only lists no rule" in failure["description"]
    assert repo.messages("lintrunner", "a.py")[0]["replacement"] == CLEAN.decode()


@pytest.mark.parametrize(("text", "flags"), [("", []), (" \n\n", ["-a"])])
def test_a_finding_in_a_file_that_is_or_becomes_empty(repo, text, flags):
    settings = "[[grep]]\nname = 'header'\npattern = 'Copyright'\nnegate = true\n"
    config = entry("HYGIENE", ["hygiene", "lintrunner"], include=["*.py"])
    repo.commit({".lintrunner.toml": config, "hygiene.toml": settings, "a.py": text})
    done = repo.run("lintrunner", "--data-path=../data", *flags, "a.py")  # --all-files skips empty files
    assert repo.read("a.py") == b"" and "Nothing matches" in done.out and "mismatch" not in done.err


RENAME = "[[grep]]\nname = 'rename'\npattern = 'old$'\nreplacement = 's/old$/new/'\nfix = 'lintrunner'\n"


def test_a_fix_for_lintrunner_alone(repo):
    repo.write({"hygiene.toml": RENAME, "a.py": "x = old\n"})
    assert repo.hygiene("fix", "--diff", "a.py").stdout == b""
    assert repo.messages("lintrunner", "a.py")[0]["replacement"] == "x = new\n"
    assert "unsafe" in repo.hygiene("fix", "a.py", status=1).out and repo.read("a.py") == b"x = old\n"
    repo.hygiene("fix", "--unsafe-fixes", "a.py", status=0)
    assert repo.read("a.py") == b"x = new\n"


# Each entry reads the files as they were, and the late one prints once the other's patch has landed.
LATE = 'hygiene "$@" >../late; touch ../read; while grep -q "%s" %s; do sleep 0.05; done; cat ../late'
EARLY = 'until [ -e ../read ]; do sleep 0.05; done; hygiene "$@"'


@pytest.mark.parametrize("flag", ["--leave=trailing-whitespace", "--rest", "--only=rename"])
@pytest.mark.parametrize(
    ("formatter", "rest"), [(LATE % ("old", "rest.py"), EARLY), (EARLY, LATE % (" $", "blank.py"))]
)
def test_no_order_of_two_entries_loses_a_fix_and_passes(repo, formatter, rest, flag):
    def script(code, text, flag, **more):
        return entry(code, ["sh", "-c", text, "sh", "lintrunner", flag], include=["*.py"], **more)

    config = script("FORMAT", formatter, "--only=trailing-whitespace", is_formatter=True)
    config = script("REST", rest, flag) + config
    files = {
        "both.py": "x = old\ny = 1 \n",
        "hidden.py": "x = old \n",
        "rest.py": "old\n",
        "blank.py": "a \n",
    }
    repo.commit({".lintrunner.toml": config, "hygiene.toml": RENAME, **files})
    done = lintrunner(repo, "-a", "--output=json")
    failures = [json.loads(line) for line in done.out.splitlines() if line.startswith("{")]
    assert sorted(os.path.basename(each["path"]) for each in failures) == ["both.py", "hidden.py"]
    assert done.returncode == 1 and all("again" in each["description"] for each in failures)
    assert lintrunner(repo, "-a").returncode == 0
    assert list(map(repo.read, files)) == [b"x = new\ny = 1\n", b"x = new\n", b"new\n", b"a\n"]


def test_no_patch_waits_for_an_entry_that_leaves_the_file_out(repo):
    config = entry("FORMAT", ["hygiene", "lintrunner", "--only", "whitespace"], include=["*.c"])
    config += entry("REST", ["hygiene", "lintrunner", "--rest"], include=["*.py"])
    repo.commit({".lintrunner.toml": config, "hygiene.toml": RENAME, "a.py": "y = 1 \nx = old\n"})
    assert lintrunner(repo, "-a").returncode == 0 and repo.read("a.py").endswith(b"x = new\n")


@pytest.mark.parametrize("seen", ["x = old\ny = 1 \n", "", "x = old\ny"])
def test_a_file_that_the_formatter_patches_meanwhile_is_read_again(repo, monkeypatch, seen):
    def reports_and_then_a_patch(run, jobs, reports=Run.reports):
        yield from reports(run, jobs)
        repo.write({"a.py": "x = old\ny = 1\n"})

    repo.write({"hygiene.toml": RENAME, "a.py": seen})
    monkeypatch.chdir(repo.path)
    monkeypatch.setattr(Run, "reports", reports_and_then_a_patch)
    flags = dict.fromkeys(("only", "select", "extend_select", "ignore"), ())
    (patch,) = entry_messages(("a.py",), "REST", 1, True, leave=("trailing-whitespace",), **flags)
    assert json.loads(patch)["replacement"] == "x = new\ny = 1\n"


@pytest.mark.parametrize(("flags", "fixed"), [([], False), (["--strict"], True)])
def test_warnings_reach_lintrunner_only_when_strict(repo, flags, fixed):
    config = entry("HYGIENE", ["hygiene", "lintrunner", *flags], include=["*.py"])
    repo.commit({".lintrunner.toml": config, "hygiene.toml": "warn = ['whitespace']\n", "a.py": DIRTY})
    assert lintrunner(repo).returncode == int(fixed)
    assert lintrunner(repo, "-a").returncode == 0 and repo.read("a.py") == (CLEAN if fixed else DIRTY)


def test_a_recorded_line_is_not_patched(repo):
    repo.commit({".lintrunner.toml": entry("HYGIENE", ["hygiene", "lintrunner"]), "a.py": "old = 1 \n"})
    repo.hygiene("baseline", status=0)
    repo.commit({"a.py": "old = 1 \nnew = 1 \n"})
    assert lintrunner(repo, "-a").returncode == 0 and repo.read("a.py") == b"old = 1 \nnew = 1\n"
    for command in (["lintrunner", "--no-baseline"], ["grep", *SPACES]):
        assert repo.messages(*command, "a.py")[0]["replacement"] == "old = 1\nnew = 1\n"
