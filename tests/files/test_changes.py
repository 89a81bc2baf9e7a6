"""`--since` and `--changed-lines`."""

import os

from hygiene.files.git.changes import Changes, staged_files, staged_lines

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


def diverge(repo):
    """On `topic`, with a `main` that has added faulty lines and a file."""
    repo.commit({"a.py": OLD})
    repo.git("checkout", "-qb", "topic")
    repo.commit({"ours.py": b"ours \n"})
    repo.git("checkout", "-q", "main")
    repo.commit({"a.py": b"theirs \n" + OLD, "theirs.py": b"theirs \n"})
    repo.git("checkout", "-q", "topic")


def test_in_a_merge_the_other_sides_lines_are_not_ours(repo):
    diverge(repo)
    repo.git("merge", "-q", "--no-commit", "main")
    assert repo.findings() == repo.findings("--changed-lines") == []
    repo.write({"a.py": b"theirs \n" + OLD + b"resolved \n"})
    repo.git("add", "a.py")
    for arguments in ([], ["--hook", "a.py", "theirs.py", "ours.py"]):
        assert repo.findings("--changed-lines", *arguments, fields=("path", "line")) == [("a.py", 10)]
    since = repo.findings("--changed-lines", "--since", "main", fields=("path", "line"))
    assert since == [("a.py", 10), ("ours.py", 1)]
    assert staged_files(str(repo.path)) == ["a.py"]
    assert staged_lines(str(repo.path)) == {"a.py": {10}}


def test_in_the_hook_of_a_merge_without_conflicts(repo):
    diverge(repo)
    hook = ".git/hooks/pre-merge-commit"
    repo.write({hook: "#!/bin/sh\nhygiene check --hook --changed-lines a.py theirs.py && touch passed\n"})
    (repo.path / hook).chmod(0o755)
    repo.git("merge", "-q", "--no-edit", "main")
    assert (repo.path / "passed").exists()


def test_a_push_leaves_out_what_was_merged_from_the_default_branch(repo):
    diverge(repo)
    repo.git("update-ref", "refs/remotes/origin/main", "main")
    repo.git("tag", "pushed")
    repo.git("merge", "-q", "--no-edit", "main")
    repo.commit({"new.py": b"new \n"})
    push = {"PRE_COMMIT": "1", "PRE_COMMIT_FROM_REF": "pushed", "PRE_COMMIT_TO_REF": "HEAD"}
    assert repo.paths("--changed-lines", ".", env=push) == ["a.py", "new.py", "theirs.py"]
    assert repo.paths("--changed-lines", ".", env={**push, "PRE_COMMIT_REMOTE_NAME": "origin"}) == ["new.py"]


def test_staged_files_and_lines(repo):
    repo.commit({"a.py": OLD, "gone.py": b"gone\n", "b.py": b"b\n"})
    repo.git("mv", "a.py", "c.py")
    repo.write({"c.py": OLD + b"staged\n"})
    repo.git("add", "c.py")
    repo.git("rm", "-q", "gone.py")
    repo.write({"c.py": b"unstaged\n" + OLD + b"staged\n", "b.py": b"unstaged\n"})
    assert staged_files(str(repo.path)) == ["c.py"]
    assert staged_lines(str(repo.path)) == {"c.py": {9}}


def test_a_hook_with_nothing_staged_compares_with_the_default_branch(repo):
    diverge(repo)
    command, hook = ("--changed-lines", "a.py", "ours.py"), {"PRE_COMMIT": "1"}
    assert repo.paths(*command, env=hook) == ["ours.py"]
    assert "merge base with main" in Changes(str(repo.path), None, in_hook=True).notices[0]
    assert repo.paths(*command, env={**hook, "GIT_INDEX_FILE": ".git/index"}) == []
    repo.git("branch", "-m", "main", "stable")
    assert "--from-ref" in repo.hygiene("check", *command, env=hook, status=2).err
    repo.git("clone", "-q", "--depth=1", "--no-single-branch", repo.path.as_uri(), "../clone")
    repo.git("remote", "set-head", "origin", "stable", cwd="../clone")
    assert "shallow" in repo.hygiene("check", *command, env=hook, cwd="../clone", status=2).err
    repo.git("fetch", "-q", "--unshallow", cwd="../clone")
    assert repo.paths(*command, env=hook, cwd="../clone") == ["ours.py"]


def test_a_file_that_was_only_touched_is_not_changed(repo):
    repo.git("config", "diff.autoRefreshIndex", "false")
    repo.git("config", "filter.x.clean", "sed s/old/stored/")
    repo.write({"a.py": OLD, "b.py": OLD, "c.py": OLD, ".gitattributes": "[bc].py filter=x\n"})
    repo.commit()
    os.utime(repo.path / "a.py", (1, 1))
    assert repo.findings() == repo.findings("--changed-lines") == []
    # Of the same size, and with the old time put back.
    time = (repo.path / "c.py").stat().st_mtime_ns
    repo.write({"c.py": OLD.replace(b"old", b"new", 1)})
    os.utime(repo.path / "c.py", ns=(time, time))
    assert set(repo.paths()) == {"c.py"}
    repo.git("add", "c.py")
    assert set(repo.paths()) == {"c.py"}


def test_a_file_that_differs_with_no_new_line_is_among_the_changes(repo):
    repo.commit({"renamed.py": OLD, "shortened.py": b"a\nb\n", "same.py": b"c\n"})
    repo.git("mv", "renamed.py", "new.py")
    repo.write({"shortened.py": b"a\n"})
    assert Changes(str(repo.path), None, in_hook=False).lines() == {"new.py": set(), "shortened.py": set()}
    assert repo.findings("--changed-lines") == []


def test_pre_commit_on_all_files_checks_the_branch(repo):
    diverge(repo)
    hook = "{id: h, name: h, language: system, entry: hygiene check, args: [--changed-lines]}"
    repo.commit({".pre-commit-config.yaml": f"repos: [{{repo: local, hooks: [{hook}]}}]\n"})
    done = repo.run(
        "pre-commit", "run", "--all-files", env={"PRE_COMMIT_HOME": str(repo.path.parent / "home")}
    )
    assert done.returncode == 1 and "merge base with main" in done.out
    assert "ours.py:1" in done.out and "a.py:" not in done.out


def test_a_filtered_file_that_a_sparse_checkout_leaves_out(repo):
    repo.git("config", "filter.x.clean", "cat")
    repo.commit({".gitattributes": "*.py filter=x\n"})
    repo.commit({"in/a.py": b"a \n", "out/b.py": b"b \n"})
    repo.git("sparse-checkout", "set", "in")
    assert repo.paths("--since", "HEAD^") == ["in/a.py"]


def test_changes_outside_a_sparse_checkout_are_checked_and_not_fixed(repo):
    attributes = "*.py text eol=crlf\n"
    repo.commit({".gitattributes": attributes, "in/a.py": OLD, "out/b.py": OLD, "out/old.py": OLD})
    (repo.path / "out/link.py").symlink_to("old.py")
    repo.commit({"out/b.py": OLD + b"new \n", "out/c.py": b"c \n", "out/c.py.expected": b"c\n"})
    repo.git("sparse-checkout", "set", "--sparse-index", "in")
    assert set(repo.paths("--since", "HEAD^")) == {"out/b.py"}
    new = repo.findings("--since", "HEAD^", "--changed-lines", fields=("path", "line", "fix"))
    assert new == [("out/b.py", 9, None)]
    assert "git sparse-checkout add" in repo.hygiene("fix", "--since", "HEAD^", status=1).out
    assert not (repo.path / "out").exists() and not repo.git("status", "--short")
