"""Whatever goes wrong, every file ends as it was or wholly fixed."""

import os
import resource
import signal
import subprocess
import sys

import pytest
from support import UNMEASURED, need

DIRTY, CLEAN = b"a = 1 \n" * 50, b"a = 1\n" * 50
MANY = {f"d{number % 7}/{number:03}.py": DIRTY for number in range(400)}


def sabotaged(code, *arguments):
    """The command line of a run with one of its steps replaced."""
    prelude = "import os, signal, sys\nfrom hygiene import cli\n"
    prelude += "from hygiene.lint import pipeline\nfrom hygiene.files import writing\n"
    return sys.executable, "-c", f"{prelude}{code}\ncli.main({list(arguments)!r})"


def before_step(target, name, action):
    step = f"def step(*a, real={target}):\n    if {name!r} in str(a): {action}\n    return real(*a)"
    return f"{step}\n{target} = step"


def state(repo, names=MANY):
    assert not list(repo.path.rglob("*.hygiene-tmp"))
    contents = [repo.read(name) for name in names]
    assert set(contents) <= {DIRTY, CLEAN}
    return contents.count(CLEAN)


@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize("step", ["pipeline.read_file", "os.replace"])
def test_ctrl_c(repo, jobs, step):
    repo.commit(MANY)
    code = before_step(step, "d2/100.py", "os.killpg(0, signal.SIGINT)")
    done = repo.run(*sabotaged(code, "fix", "--all", "-j", jobs), start_new_session=True)
    assert (done.returncode, done.err) == (130, "")
    assert state(repo) > 0


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
def test_a_kill(repo, number):
    repo.commit(MANY)
    code = "parent = os.getpid()\n" + before_step("os.replace", "d2/100.py", f"os.kill(parent, {number})")
    # This returns only when the workers, which share our pipes, have gone too.
    assert repo.run(*sabotaged(code, "fix", "--all", "-j2")).returncode == -number
    assert state(repo) > 0
    repo.hygiene("fix", status=0)
    repo.hygiene("fix", "--all", status=0)
    assert state(repo) == len(MANY)


def test_a_worker_that_dies(repo):
    repo.commit(MANY)
    done = repo.run(
        *sabotaged(
            before_step("pipeline.read_file", "d2/100.py", "os.kill(os.getpid(), 9)"), "fix", "--all", "-j2"
        )
    )
    assert done.returncode == 2 and "d2/100.py: the process that was working on it died" in done.err
    assert state(repo) == len(MANY) - 1


@pytest.mark.parametrize("method", ["forked_worker", "spawned_worker"])
def test_many_processes_give_the_output_of_one(repo, method):
    repo.commit({**MANY, "hygiene.toml": "exclude = ['d1/']\n[[grep]]\nname = 'x'\npattern = 'e = 2'\n"})
    code = f"from hygiene.lint.parallel import pool, {method}\npool.Worker = {method}.Worker"
    done = repo.run(*sabotaged(code, "check", "--all", "-j2"))
    alone = repo.hygiene("check", "--all", "-j1", status=1)
    assert (done.stdout, done.stderr) == (alone.stdout, alone.stderr)


@pytest.mark.parametrize(
    "code",
    [
        "from hygiene.languages.scanners import python\n"
        + before_step("python.scan_line_ends", "bad", "1 / 0"),
        "from hygiene.rules.whitespace import trailing_whitespace as rule\n"
        "from hygiene.core.finding import Edit\n"
        "rule.Edit = lambda start, end, text: Edit(start - (start == 3), end, text)",
    ],
    ids=["scanner", "rule"],
)
def test_a_bug(repo, code):
    repo.write({"a.py": DIRTY, "b.py": b"bad \n", "c.py": DIRTY})
    done = repo.run(*sabotaged(code, "fix"))
    assert done.returncode == 2 and "b.py: internal error" in done.err and "Traceback" not in done.err
    assert state(repo, ["a.py", "c.py"]) == 2 and repo.read("b.py") == b"bad \n"


def test_a_full_disk(repo):
    repo.write({"big.py": DIRTY, "small.py": b"a \n"})
    done = repo.hygiene(
        "fix",
        status=2,
        env=UNMEASURED,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert "big.py: not fixed" in done.err
    assert state(repo, ["big.py"]) == 0 and repo.read("small.py") == b"a\n"


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("arguments", [("check", "--all"), ("fix", "--all", "--diff", "-j2"), ("rule",)])
def test_a_closed_pipe(repo, arguments, unbuffered):
    repo.commit(MANY)
    reader, writer = os.pipe()
    os.close(reader)
    environment = {**os.environ, "PYTHONUNBUFFERED": unbuffered}
    done = subprocess.run(
        ["hygiene", *arguments], cwd=repo.path, stdout=writer, stderr=subprocess.PIPE, env=environment
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (2, b"")


def test_a_file_that_changes_meanwhile(repo):
    repo.write({"a.py": DIRTY, "b.py": DIRTY})
    code = before_step("writing._write_copy", "a.py", "open('a.py', 'ab').write(b'new \\n')")
    done = repo.run(*sabotaged(code, "fix"))
    assert done.returncode == 2 and "a.py: not fixed: the file changed" in done.err
    assert repo.read("a.py") == DIRTY + b"new \n" and state(repo, ["b.py"]) == 1


def test_two_runs_at_once(repo):
    repo.commit(MANY)
    runs = [
        subprocess.Popen(["hygiene", "fix", "--all"], cwd=repo.path, stderr=subprocess.DEVNULL)
        for _ in range(2)
    ]
    assert [run.wait() for run in runs] == [0, 0]
    assert state(repo) == len(MANY)


def test_files_and_folders_that_we_may_not_touch(repo):
    names = ["read-only.py", "unreadable.py", "locked/a.py", "fine.py"]
    repo.commit(dict.fromkeys(names, DIRTY))
    for name, mode in (("read-only.py", 0o444), ("unreadable.py", 0), ("locked", 0o555)):
        (repo.path / name).chmod(mode)
    # Root may touch anything, unless it gives up the capabilities for that.
    as_user = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
    need(*as_user[:1])
    done = repo.run(*as_user, "hygiene", "fix", "--all")
    assert done.returncode == 2 and all(f"error: {name}: " in done.err for name in names[:3])
    (repo.path / "unreadable.py").chmod(0o644)
    assert state(repo, names) == 1


def test_links_and_special_files(repo, folder):
    folder.write({"outside.py": DIRTY, "d/a.py": DIRTY})
    repo.commit(dict.fromkeys(("pipe.py", "deleted.py", "d/a.py"), DIRTY))
    for name in ("pipe.py", "deleted.py", "d/a.py"):
        (repo.path / name).unlink()
    (repo.path / "d").rmdir()
    os.mkfifo(repo.path / "pipe.py")
    os.link(folder.path / "outside.py", repo.path / "hard.py")
    for name, target in {
        "link.py": folder.path / "outside.py",
        "broken.py": "x",
        "loop.py": "loop.py",
        "d": folder.path / "d",
    }.items():
        (repo.path / name).symlink_to(target)
    for arguments in (
        ["--all"],
        ["."],
        [],
        ["link.py", "broken.py", "loop.py", "pipe.py", "d/a.py", "d", "d/"],
    ):
        repo.hygiene("fix", *arguments, status=0)
    assert repo.read("hard.py") == CLEAN and (repo.path / "link.py").is_symlink()
    assert state(folder, ["outside.py", "d/a.py"]) == 0


def test_a_merge_in_progress(repo):
    repo.commit({"a.py": b"a\n", "b.py": DIRTY})
    repo.git("checkout", "-qb", "other")
    repo.commit({"a.py": b'"""b \n'})
    repo.git("checkout", "-q", "main")
    repo.commit({"a.py": b'"""c \n'})
    repo.run("git", "merge", "other")
    conflict = repo.read("a.py")
    assert "unmerged (1)" in repo.hygiene("fix", "--all", status=0).err
    repo.hygiene("fix", "--changed-lines", status=0)
    assert (repo.read("a.py"), repo.read("b.py")) == (conflict, CLEAN)


def test_a_sparse_checkout_and_a_submodule(repo):
    repo.commit({"in/a.py": DIRTY, "out/b.py": DIRTY})
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", str(repo.path), "in/module")
    repo.commit()
    repo.git("sparse-checkout", "set", "in")
    repo.hygiene("fix", "--all", status=0)
    assert repo.git("status", "--short") == b" M in/a.py\n"


def test_without_git(repo):
    repo.commit({"a.py": DIRTY, "b.py": DIRTY, ".gitattributes": b"b.py binary\n"})
    assert "git is not on PATH" in repo.hygiene("fix", env={"PATH": ""}, status=2).err
    repo.hygiene("fix", "--all", env={"PATH": ""}, status=0)
    assert (repo.read("a.py"), repo.read("b.py")) == (CLEAN, DIRTY)


def test_a_repository_cannot_run_code(repo):
    marker = repo.path.parent / "ran"
    script, module = f"#!/bin/sh\ntouch {marker}\n", f"open({str(marker)!r}, 'w')\n"
    repo.commit(
        {
            "a.py": 'import re\nre.compile("(")\n',
            "libcst.py": module,
            "git": script,
            ".gitattributes": "*.py filter=x diff=x\n",
        }
    )
    repo.write({".git/hooks/post-index-change": script, "a.py": 'import re \nre.compile("(")\n'})
    for name in ("git", ".git/hooks/post-index-change"):
        (repo.path / name).chmod(0o755)
    for key in ("core.fsmonitor", "diff.external", "diff.x.textconv", "filter.x.clean", "filter.x.process"):
        repo.git("config", key, str(repo.path / "git"))
    os.utime(repo.path / "libcst.py", (1, 1))
    for arguments in (["check", "--changed-lines"], ["verify"], ["fix"]):
        repo.hygiene(*arguments, env={"PATH": ".:" + os.environ["PATH"]})
    assert repo.run(sys.executable, "-m", "hygiene", "check", "a.py").returncode == 1
    assert not marker.exists()
