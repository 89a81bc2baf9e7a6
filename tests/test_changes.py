"""`--since` and `--changed-lines`."""

OLD = b"".join(b"old%d \n" % number for number in range(8))


def test_since_the_merge_base(repo):
    repo.commit({"a.py": OLD, "b.py": OLD})
    repo.git("checkout", "-qb", "topic")
    repo.commit({"a.py": b"new \n" + OLD})
    repo.git("checkout", "-q", "main")
    repo.commit({"b.py": OLD + b"theirs \n"})
    repo.git("checkout", "-q", "topic")
    repo.write({"c.py": b"new \n"})
    assert set(repo.paths("--since", "main")) == {"a.py", "c.py"}
    assert repo.paths("--since", "main", "--changed-lines") == ["a.py", "c.py"]
    assert repo.paths("--since", "main", "b.py", "c.py") == ["c.py"]
    repo.hygiene("fix", "--since", "main", "--changed-lines", status=0)
    assert repo.read("a.py") == b"new\n" + OLD


def test_a_rename_and_odd_names(repo):
    repo.commit({"a.py": OLD})
    repo.git("mv", "a.py", '中 "b".py')
    repo.write({'中 "b".py': OLD + b"++ x \nold\n"})
    assert repo.findings("--changed-lines") == [('中 "b".py', 9, "trailing-whitespace")]


def test_before_the_first_commit(repo):
    repo.write({"a.py": b"a \n", "b.py": b"b \n"})
    repo.git("add", "a.py")
    assert repo.paths() == repo.paths("--changed-lines") == ["a.py", "b.py"]


def test_in_a_worktree(repo):
    repo.commit({"a.py": OLD})
    repo.git("worktree", "add", "-q", "../tree")
    repo.write({"../tree/a.py": OLD + b"new \n"})
    assert repo.findings("--changed-lines", cwd="../tree") == [("a.py", 9, "trailing-whitespace")]


def test_a_shallow_clone_without_the_merge_base(repo):
    repo.commit({"a.py": OLD})
    repo.git("branch", "base")
    repo.commit({"b.py": OLD})
    repo.git("clone", "-q", "--depth=1", "--no-single-branch", repo.path.as_uri(), "../clone")
    assert "shallow" in repo.hygiene("check", "--since", "origin/base", cwd="../clone", status=2).err
    assert "`nope` names no commit" in repo.hygiene("check", "--since", "nope", status=2).err


def test_in_a_hook_the_staged_lines_or_the_range_count(repo):
    repo.commit({"a.py": OLD})
    repo.commit({"a.py": OLD + b"pushed \n"})
    repo.write({"a.py": OLD + b"pushed \nstaged \n"})
    repo.git("add", "a.py")
    repo.write({"a.py": b"unstaged \n" + OLD + b"pushed \nstaged \n"})
    assert repo.findings("--hook", "--changed-lines", "a.py", fields=("line",)) == [(11,)]
    push = {"PRE_COMMIT": "1", "PRE_COMMIT_FROM_REF": "HEAD^", "PRE_COMMIT_TO_REF": "HEAD"}
    assert repo.findings("--changed-lines", "a.py", fields=("line",), env=push) == [(10,)]


def test_changed_lines_follow_a_fix_that_adds_lines(repo):
    rule = "[[grep]]\nname = 'x'\npattern = 'new'\nreplacement = 's/new/a \\nb/'\nfix = 'safe'\n"
    repo.commit({"a.py": OLD, "hygiene.toml": rule})
    repo.write({"a.py": b"new\n" + OLD})
    repo.hygiene("fix", "--changed-lines", status=0)
    assert repo.read("a.py") == b"a\nb\n" + OLD
