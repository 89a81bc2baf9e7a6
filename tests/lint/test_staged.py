"""`--staged` judges what will be committed."""

import pytest

BASE = b"".join(b"x%d = 1\n" % number for number in range(6))


def stage(repo, files):
    repo.write(files)
    repo.git("add", "--", *files)


def test_it_reads_the_index_and_not_the_files(repo):
    repo.commit({"old.py": b"o = 1 \n"})
    stage(repo, {"dirty.py": b"a = 1 \n", "clean.py": b"a = 1\n", "gone.py": b"a = 1 \n"})
    repo.write({"dirty.py": b"a = 1\n", "clean.py": b"a = 1 \n", "untracked.py": b"a = 1 \n"})
    (repo.path / "gone.py").unlink()
    assert repo.paths("--staged") == ["dirty.py", "gone.py"]
    assert repo.paths("--staged", "gone.py", "clean.py") == ["gone.py"]
    assert repo.paths("--staged", "--all") == ["dirty.py", "gone.py", "old.py"]
    assert "-a = 1 \n+a = 1\n" in repo.hygiene("fix", "--staged", "--diff", status=1).out
    assert repo.git("show", ":dirty.py") == b"a = 1 \n"
    repo.hygiene("fix", "--staged", status=0)
    assert repo.git("show", ":gone.py") == b"a = 1\n" and not (repo.path / "gone.py").exists()
    assert repo.read("clean.py") == repo.read("untracked.py") == b"a = 1 \n"


@pytest.mark.parametrize(
    ("working", "after"),
    [
        (BASE + b"s = 1 \n", BASE + b"s = 1\n"),
        (b"mine = 1 \n" + BASE + b"s = 1 \nmore = 1 ", b"mine = 1 \n" + BASE + b"s = 1\nmore = 1 "),
        (BASE + b"s = 2 \n", BASE + b"s = 2 \n"),
        (BASE + b'"""x""" + """\ns = 1 \n"""\n', BASE + b'"""x""" + """\ns = 1 \n"""\n'),
        ((BASE + b"s = 1 \n").replace(b"\n", b"\r\n"), (BASE + b"s = 1\n").replace(b"\n", b"\r\n")),
    ],
    ids=["same", "unstaged-lines", "line-edited-again", "now-in-a-string", "crlf"],
)
def test_the_same_edits_reach_the_working_file(repo, working, after):
    repo.commit({"a.py": BASE})
    stage(repo, {"a.py": BASE + b"s = 1 \n"})
    repo.git("update-index", "--chmod=+x", "a.py")
    repo.write({"a.py": working})
    repo.hygiene("fix", "--staged", status=0)
    assert (repo.git("show", ":a.py"), repo.read("a.py")) == (BASE + b"s = 1\n", after)
    assert repo.git("ls-files", "--stage").startswith(b"100755")


def test_only_the_staged_lines(repo):
    repo.commit({"a.py": b"old = 1 \n" + BASE})
    stage(repo, {"a.py": b"old = 1 \n" + BASE + b"s = 1 \n"})
    repo.write({"a.py": b"top = 1 \n" + repo.read("a.py")})
    assert repo.findings("--staged", "--changed-lines") == [("a.py", 8, "trailing-whitespace")]
    repo.hygiene("fix", "--staged", "--changed-lines", status=0)
    assert repo.read("a.py") == b"top = 1 \nold = 1 \n" + BASE + b"s = 1\n"


def test_line_endings_that_git_converts_are_no_finding(repo):
    repo.commit({".gitattributes": "*.c text eol=crlf\n"})
    stage(repo, {"a.c": b"int a;\r\n"})
    assert repo.git("show", ":a.c") == b"int a;\n" and repo.findings("--staged") == []


@pytest.mark.parametrize("arguments", [(), ("-a",)])
def test_a_plain_git_hook_commits_the_fixed_text(repo, arguments):
    repo.write({".git/hooks/pre-commit": "#!/bin/sh\nexec hygiene fix --staged\n"})
    (repo.path / ".git/hooks/pre-commit").chmod(0o755)
    stage(repo, {"d/a b.py": b"a = 1 \n", "link.bin": b"\0 \n"})
    repo.git("commit", "-qm", "first", *arguments)
    assert repo.git("show", "HEAD:d/a b.py") == b"a = 1\n" and repo.git("status", "--short") == b""


def test_git_sees_that_the_fixed_file_is_up_to_date(repo):
    stage(repo, {"a.py": b"a = 1 \n"})
    repo.hygiene("fix", "--staged", status=0)
    assert repo.git("diff-files", "--name-only") == b""


def test_a_locked_index_leaves_everything_as_it_was(repo):
    stage(repo, {"a.py": b"a = 1 \n"})
    repo.write({".git/index.lock": b""})
    assert "index.lock" in repo.hygiene("fix", "--staged", status=2).err
    assert repo.read("a.py") == b"a = 1 \n"


def test_hook_warns_when_the_index_differs(repo):
    stage(repo, {"a.py": b"a = 1 \n", "b.py": b"b = 1\n"})
    repo.write({"a.py": b"a = 1\n"})
    arguments = ("check", "--hook", "a.py", "b.py")
    warnings = repo.hygiene(*arguments, status=0).err
    assert "a.py: the index differs" in warnings and "b.py" not in warnings
    assert "warning" not in repo.hygiene(*arguments, env={"PRE_COMMIT": "1"}, status=0).err
