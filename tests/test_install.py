"""Installed as users install it: from a wheel, from a git URL, and by pre-commit and prek."""

import json
import os
import shutil
import sys

import pytest
from support import ROOT, Repository

NAMES = ["a:b.py", "a b.py", "数据.py", "-x.py", "@x.py"]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """The working tree as a repository of its own, so that uncommitted work is tested too."""
    copy = Repository.create(tmp_path_factory.mktemp("project") / "hygiene")
    shutil.copytree(ROOT / "hygiene", copy.path / "hygiene", ignore=shutil.ignore_patterns("__pycache__"))
    copy.commit(
        {
            name: (ROOT / name).read_bytes()
            for name in ("pyproject.toml", "README.md", "LICENSE", ".pre-commit-hooks.yaml")
        }
    )
    return copy


def succeed(done):
    assert done.returncode == 0, done.out + done.err


def test_from_a_wheel_and_from_a_git_url(project, repo, folder):
    succeed(folder.run(sys.executable, "-m", "build", "--wheel", "--outdir", ".", str(project.path)))
    succeed(folder.run(sys.executable, "-m", "venv", "env"))
    for origin in (str(next(folder.path.glob("*.whl"))), f"git+{project.path.as_uri()}"):
        succeed(folder.run("env/bin/pip", "install", origin))
        repo.commit({"a.py": b'import re \nre.compile("=s*")\n'})
        succeed(repo.run(folder.path / "env/bin/hygiene", "fix", "--all", "--unsafe-fixes"))
        assert repo.read("a.py") == b'import re\nre.compile("=\\\\s*")\n'
        assert not list(folder.path.glob("env/lib/*/site-packages/adapters"))
        succeed(folder.run("env/bin/pip", "uninstall", "-y", "hygiene-lint"))


@pytest.mark.parametrize("runner", ["pre-commit", "prek"])
def test_the_hooks(project, repo, folder, runner):
    def run(hook, *arguments, args=()):
        revision = project.git("rev-parse", "HEAD").decode().strip()
        hooks = [{"id": hook, "args": list(args)}]
        folder.write(
            {
                "config.yaml": json.dumps(
                    {"repos": [{"repo": project.path.as_uri(), "rev": revision, "hooks": hooks}]}
                )
            }
        )
        homes = {"PRE_COMMIT_HOME": str(folder.path / "cache"), "PREK_HOME": str(folder.path / "cache")}
        return repo.run(runner, "run", "-c", str(folder.path / "config.yaml"), *arguments, env=homes)

    repo.commit(
        {"hygiene.toml": 'exclude = ["vendor/"]\n', **dict.fromkeys([*NAMES, "vendor/a.py"], b"a \n")}
    )
    done = run("hygiene-check", "--all-files")
    assert done.returncode == 1 and all(f"{name}:1:2" in done.out for name in NAMES), done.out + done.err
    repo.write({"a b.py": b"a \nstaged \n"})
    repo.git("add", "a b.py")
    assert run("hygiene", args=["--changed-lines"]).returncode == 1
    assert repo.read("a b.py") == b"a \nstaged\n"
    repo.commit()
    assert run("hygiene", "--all-files").returncode == 1
    assert all(b" " not in repo.read(name) for name in NAMES) and repo.read("vendor/a.py") == b"a \n"
    succeed(run("hygiene", "--all-files"))


def test_the_script_through_a_link_and_over_an_old_environment(project, repo, folder):
    shutil.copytree(ROOT / "scripts", project.path / "scripts")
    project.write({".venv/pyvenv.cfg": "version = 3.8.0\n", ".venv/bin/python": "#!/bin/sh\nexit 1\n"})
    (project.path / ".venv/bin/python").chmod(0o755)
    (folder.path / "link").symlink_to(os.path.relpath(project.path / "scripts/hygiene", folder.path))
    repo.commit({"a.py": "a = 1 \n"})
    succeed(repo.run(folder.path / "link", "fix", "--all", env={"PYTHON": sys.executable}))
    assert repo.read("a.py") == b"a = 1\n"
