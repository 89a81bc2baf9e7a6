"""`lintrunner init` installs into an environment of its own, whatever `python3` is."""

import re
import sys

import pytest
from runners import NEWLINE, ORIGIN, entry, init, linters, lintrunner
from support import UNMEASURED

# Each records its arguments. Making an environment gives it a Python that does the same.
RECORDER = """#!/bin/sh
echo "${0##*/} $*" >> "$LOG"
case "$*" in *venv*) for env; do :; done; /bin/mkdir -p "$env/bin"; /bin/cp "$0" "$env/bin/python";; esac
case "$*" in *"pip install"*) exit "${FAILURE:-0}";; esac
"""


@pytest.fixture
def machine(repo, folder):
    """Runs the launcher with only these programs on PATH, and gives its result and their calls."""
    repo.commit({".lintrunner.toml": NEWLINE, "shutil.py": "raise SystemExit('posing')\n"})
    init(repo, ORIGIN)
    repo.commit()

    def run(key, *programs, dry_run="0", is_too_old=False, **variables):
        for name in programs:
            folder.write({name: RECORDER})
            (folder.path / name).chmod(0o755)
        folder.write({"log": ""})
        _, _, script, *words = (word.replace("{{DRYRUN}}", dry_run) for word in linters(repo)["HYGIENE"][key])
        hide = "sys.executable = '/bin/false'" if is_too_old else ""
        program = (
            f"import runpy, sys; {hide}\ndel sys.argv[0]; runpy.run_path(sys.argv[0], run_name='__main__')"
        )
        environment = {"PATH": str(folder.path), "LOG": str(folder.path / "log"), **UNMEASURED, **variables}
        done = repo.run(sys.executable, "-Ic", program, script, *words, env=environment)
        return done, folder.read("log").decode().splitlines()

    return run


def test_uv_installs_if_it_is_there(repo, machine):
    done, calls = machine("init_command", "uv", dry_run="1")
    assert "Would install" in done.out and not calls and not (repo.path / ".lintbin").exists()
    assert machine("init_command", FAILURE="3")[0].returncode == 3
    done, (venv, install) = machine("init_command")
    assert done.returncode == 0 and ">=3.11" in venv and install.endswith(ORIGIN.requirement)
    assert machine("command", "hygiene")[1] == ["python -Im hygiene lintrunner -- @{{PATHSFILE}}"]
    assert repo.git("status", "--short") == b""


def test_a_newer_python_is_found(machine):
    done, _ = machine("init_command", is_too_old=True)
    assert done.returncode == 1 and "Python 3.11 or later" in done.err
    done, (_, venv, install) = machine("init_command", "python3.12", is_too_old=True)
    assert (
        venv.startswith("python3.12 -Im venv") and install == f"python -Im pip install {ORIGIN.requirement}"
    )


def test_before_the_install_the_command_on_path_serves(machine):
    assert "run `lintrunner init`" in machine("command")[0].err
    assert machine("command", "hygiene")[1] == ["hygiene lintrunner -- @{{PATHSFILE}}"]


def test_lintrunner_takes_the_entry(repo, machine):
    repo.commit({"a.c": "a\n\n"})
    assert "Would install" in lintrunner(repo, "init", "--dry-run").out
    assert lintrunner(repo, "format").returncode == 0 and repo.read("a.c") == b"a\n"


def test_a_named_source_replaces_the_inline_installer_of_an_earlier_version(repo):
    installer = ["python3", "-c", "import subprocess", "{{DRYRUN}}", "git+https://example.com/old@1"]
    old = entry("HYGIENE", ["python3", "-P", "-m", "hygiene", "lintrunner"], init_command=installer)
    repo.commit({".lintrunner.toml": old, "hygiene.toml": ""})
    init(repo, ORIGIN._replace(is_named=True))
    ours = linters(repo)["HYGIENE"]
    assert ours["command"][:4] == [*ours["init_command"][:3], "lintrunner"]
    assert (repo.path / ours["command"][2]).exists() and ours["init_command"][-1] == ORIGIN.requirement


def test_an_old_python_is_named_in_the_jobs_that_install_hygiene(repo):
    job = "  {}:\n    steps:\n    - with: {{python-version: '{}'}}\n    - run: {}\n"
    jobs = [
        ("test", "3.9", "pip install lintrunner -r dev.txt"),
        ("lint", "3.10", "lintrunner init"),
        ("new", "3.12", "lintrunner init"),
    ]
    repo.commit(
        {".lintrunner.toml": NEWLINE, "ci.yml": "jobs:\n" + "".join(job.format(*each) for each in jobs)}
    )
    notes = init(repo, ORIGIN)
    assert notes.count("Change Python") == notes.count("3.10 to 3.11 or later in ci.yml:8:") == 1


@pytest.mark.parametrize(
    ("commands", "line"),
    [
        (["pip install lintrunner -r dev.txt", "lintrunner --all-files"], 5),
        (["pip install lintrunner && lintrunner -m main"], 4),
        (["lintrunner"], 4),
        (["uvx lintrunner@0.12.7 --skip MYPY", "echo run lintrunner init"], 4),
        (["lintrunner init --take NEWLINE", "lintrunner --take NEWLINE"], 5),
        (["lintrunner init", "lintrunner --all-files"], None),
        (["lintrunner -v init --skip MYPY", "lintrunner"], None),
        (["lintrunner --take MYPY"], None),
        (["pip install lintrunner"], None),
    ],
)
def test_a_job_that_would_not_install_hygiene_is_named(repo, commands, line):
    steps = "".join(f"    - run: {command}\n" for command in commands)
    repo.commit({".lintrunner.toml": NEWLINE, "ci.yml": f"jobs:\n  lint:\n    steps:\n{steps}"})
    named = re.findall(r"`lintrunner init --take HYGIENE` before ci.yml:(\d+)", init(repo, ORIGIN))
    assert named == ([str(line)] if line else [])
