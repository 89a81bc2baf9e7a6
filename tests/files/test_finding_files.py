"""We find the files that git and lintrunner find."""

import json
import os
import random
import shutil

import pytest

from hygiene.files.globs.patterns import Globs, Patterns
from hygiene.files.walk import walk

DIRTY = b"a \n"


@pytest.mark.skipif(os.name == "nt" or os.geteuid() != 0, reason="only root can give files away")
def test_another_users_repository(repo):
    repo.commit({"a.py": DIRTY, "b.py": DIRTY, ".gitattributes": "b.py -whitespace\n"})
    repo.run("chown", "-R", "12345", ".")
    assert repo.paths("a.py", "b.py") == ["a.py"]
    assert repo.hygiene("fix", "--stdin-filename", "a.py", "-", input=DIRTY, status=0).stdout == b"a\n"
    assert "safe.directory" in repo.hygiene("check", status=2).err
    repo.write({"../trust": "[safe]\ndirectory = *\n", "c.py": DIRTY})
    assert repo.paths(env={"GIT_CONFIG_GLOBAL": str(repo.path.parent / "trust")}) == ["c.py"]


@pytest.mark.parametrize(
    ("store", "cwd", "environment"),
    [
        (".git", ".", {"GIT_DIR": ".git"}),
        (".git", "d", {"GIT_DIR": "../.git"}),
        ("../store", ".", {"GIT_DIR": "../store"}),
        ("../store", "d", {"GIT_DIR": "../../store", "GIT_WORK_TREE": ".."}),
        ("../store", "..", {"GIT_DIR": "store", "GIT_WORK_TREE": "repo"}),
        (".git", ".", {"GIT_ICASE_PATHSPECS": "1"}),
        (".git", ".", {"GIT_GLOB_PATHSPECS": "1"}),
        (".git", ".", {"GIT_NOGLOB_PATHSPECS": "1"}),
    ],
)
def test_gits_variables(repo, store, cwd, environment):
    repo.commit({"old.py": DIRTY, "d/exempt.py": DIRTY, ".git/info/attributes": "exempt.py -whitespace\n"})
    repo.write({"d/new.py": DIRTY})
    (repo.path / ".git").rename(repo.path / store)

    def found(*arguments):
        return [os.path.basename(path) for path in repo.paths(*arguments, cwd=cwd, env=environment)]

    assert found() == found(str(repo.path / "d")) == found(str(repo.path / "d/new.py")) == ["new.py"]
    assert found("--all") == ["old.py"]


def test_a_work_tree_that_the_configuration_names(repo):
    repo.commit({"a.py": DIRTY, "d/b.py": DIRTY})
    repo.git("config", "core.worktree", "../repo")
    (repo.path / ".git").rename(repo.path / "../store")
    assert repo.paths("--all", cwd="d", env={"GIT_DIR": "../../store"}) == ["../a.py", "b.py"]


def test_a_list_with_stray_blanks(folder):
    folder.write({"a.txt": DIRTY, "b c.txt": DIRTY, "d.txt ": DIRTY, "d.txt": DIRTY})
    folder.write({"list": "\n a.txt \t\r\n  \n\nb c.txt\nd.txt \n"})
    assert folder.paths("@list") == ["a.txt", "b c.txt", "d.txt "]


def test_the_walk_stays_out_of_version_control(folder):
    folder.write({f"{name}/a.py": DIRTY for name in (".sl", ".jj", "d/.hg", ".bzr", "_darcs", "d")})
    assert folder.paths("--all") == folder.paths(".") == ["d/a.py"]


@pytest.mark.parametrize("in_git", [True, False])
def test_a_path_1100_folders_deep(repo, in_git):
    deep = "d/" * 1100
    repo.write({".editorconfig": "[**/d/*.py]\ninsert_final_newline = false\n", ".gitattributes": "* text\n"})
    repo.run("mkdir", "-p", deep)
    try:
        repo.commit({f"{deep}a.py": b"a "})
        if not in_git:
            shutil.rmtree(repo.path / ".git")
        for argument in ("--all", deep, f"{deep}a.py"):
            assert repo.findings(argument, fields=("rule",)) == [("trailing-whitespace",)]
    finally:
        repo.run("rm", "-rf", "d")  # pytest's own clean-up would recurse


@pytest.mark.parametrize(
    "glob", ["d/**/", "d/**", "**/", "d/**/**/", "**/a.py", "d/*", "d/**/[!b].py", "[c-e]/?.py"]
)
def test_globs_as_lintrunner_reads_them(repo, glob):
    names = ["a.py", "d/a.py", "d/e/a.py", "d/e/b.py", "dd/a.py"]
    command = '["sh", "-c", "cat $0 > ../matched", "{{PATHSFILE}}"]'
    entry = f'[[linter]]\ncode = "X"\ninclude_patterns = ["{glob}"]\ncommand = {command}\n'
    repo.commit({".lintrunner.toml": entry, **dict.fromkeys(names, "")})
    repo.run("lintrunner", "--data-path", str(repo.path.parent / "data"), *names)
    matched = {os.path.relpath(line, repo.path) for line in repo.read("../matched").decode().splitlines()}
    assert set(filter(Globs([glob]).matches, names)) == matched


def test_without_git_we_ignore_what_git_ignores(repo):
    names = [f"{folder}{name}" for folder in ("", "a/", "a/b/", "b/a/") for name in ("x.py", "y.c", "z ")]
    repo.write(dict.fromkeys(names, ""))
    lines = [
        "*",
        "*/",
        "*.py",
        "a",
        "/a",
        "a/",
        "b/*",
        "a/**",
        "a/**/",
        "**/b",
        "[[:lower:]].c",
        "z\\ ",
        "[",
        "a  ",
    ]
    choose = random.Random(0)
    samples = [[choose.choice(["", "!"]) + line for line in choose.sample(lines, 3)] for _ in range(60)]
    for sample in [["*", "!*/", "!*.py"], *samples]:
        repo.write({".gitignore": "\n".join(sample), "a/.gitignore": sample[-1]})
        for top in (repo.path, repo.path / "a" / "b"):
            listed = repo.git("ls-files", "-oz", "--exclude-standard", "--", top).decode().split("\0")[:-1]
            walked = [os.path.relpath(each, repo.path) for each in walk(str(top), str(repo.path))]
            assert sorted(walked) == sorted(listed), sample


@pytest.mark.parametrize(
    ("patterns", "matched"),
    [
        (["d"], "d/a.py d/e/a.py d/e/b.c e/d"),
        (["d/"], "d/a.py d/e/a.py d/e/b.c"),
        (["d/**/"], "d/a.py d/e/a.py d/e/b.c"),
        (["/*/e"], "d/e/a.py d/e/b.c"),
        (["d/", "!a.py"], "d/e/b.c"),
        (["!a.py", "d/"], "d/e/b.c"),
        (["d/", "!d/e/"], "d/a.py"),
        (["*.py ", "!d/", "#*", "["], "a.py d/a.py d/e/a.py"),
    ],
)
def test_patterns_in_the_settings(patterns, matched):
    names = ["a.py", "d/a.py", "d/e/a.py", "d/e/b.c", "e/d"]
    assert list(filter(Patterns(patterns).matches, names)) == matched.split()


def test_a_listing_longer_than_a_pipe_keeps_each_name_whole(repo):
    names = [f"{'é' * 100}{number}.py" for number in range(600)]
    repo.write(dict.fromkeys(names, "a = 1 \n"))
    repo.commit()
    done = repo.hygiene("check", "--all", "--output-format=json", status=1)
    assert [finding["path"] for finding in json.loads(done.stdout)] == sorted(names)
