"""`--staged` judges what will be committed."""

import os
import random

import pytest

from hygiene.core.alignment import same_lines

BASE = b"".join(b"x%d = 1\n" % number for number in range(6))


def stage(repo, files):
    repo.write(files)
    repo.git("add", "--", *files)


def install_hook(repo, event="pre-commit"):
    repo.write({f".git/hooks/{event}": "#!/bin/sh\nexec hygiene fix --staged\n"})
    (repo.path / ".git/hooks" / event).chmod(0o755)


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


@pytest.mark.parametrize("arguments", [(), ("-a",), ("d", "link.bin"), ("--include", "d")])
def test_a_plain_git_hook_commits_the_fixed_text(repo, arguments):
    install_hook(repo)
    stage(repo, {"d/a b.py": b"a = 1 \n", "link.bin": b"\0 \n"})
    repo.git("commit", "-qm", "first", *arguments)
    assert repo.git("show", "HEAD:d/a b.py") == b"a = 1\n" and repo.git("status", "--short") == b""


@pytest.mark.parametrize(
    ("event", "command", "argument"), [("pre-merge-commit", "merge", "topic"), ("pre-applypatch", "am", "-")]
)
def test_a_command_that_would_commit_the_old_text_is_stopped(repo, event, command, argument):
    repo.commit({"a.py": BASE})
    repo.git("switch", "-qc", "topic")
    repo.commit({"a.py": BASE + b"s = 1 \n"})
    patch = repo.git("format-patch", "--stdout", "main")
    repo.git("switch", "-q", "main")
    repo.commit({"a.py": b"top = 1\n" + BASE})
    install_hook(repo, event)
    done = repo.run("git", command, argument, input=patch)
    assert done.returncode and f"run `git {command} --continue`" in done.err
    repo.git(command, "--continue", env={"GIT_EDITOR": "true"})
    assert repo.git("show", "HEAD:a.py") == b"top = 1\n" + BASE + b"s = 1\n"
    assert repo.git("status", "--short") == b""


def test_git_sees_that_the_fixed_file_is_up_to_date(repo):
    stage(repo, {"a.py": b"a = 1 \n"})
    repo.hygiene("fix", "--staged", status=0)
    assert repo.git("diff-files", "--name-only") == b""


def test_a_locked_index_leaves_everything_as_it_was(repo):
    stage(repo, {"a.py": b"a = 1 \n"})
    repo.write({".git/index.lock": b""})
    assert "index.lock" in repo.hygiene("fix", "--staged", status=2).err
    assert repo.read("a.py") == b"a = 1 \n"


@pytest.mark.parametrize("runner", ["pre-commit", "prek"])
def test_under_a_runner_that_puts_unstaged_edits_aside(repo, tmp_path, runner):
    hook = "{id: h, name: h, language: system, entry: hygiene fix --staged, pass_filenames: false}"
    repo.commit({".pre-commit-config.yaml": f"repos: [{{repo: local, hooks: [{hook}]}}]\n"})
    homes = dict.fromkeys(("PRE_COMMIT_HOME", "PREK_HOME"), str(tmp_path / "home"))
    stage(repo, {"a.py": b"a = 1 \n"})
    repo.write({"a.py": b"a = 1 \nunstaged = 2\n"})
    assert repo.run(runner, "run", env=homes).returncode == 1
    assert repo.read("a.py").endswith(b"\nunstaged = 2\n")
    repo.git("add", "a.py")
    assert "not staged" in repo.run(runner, "run", env=homes).out
    assert repo.read("a.py") == b"a = 1\nunstaged = 2\n"


def test_hook_warns_when_the_index_differs(repo):
    stage(repo, {"a.py": b"a = 1 \n", "b.py": b"b = 1\n"})
    repo.write({"a.py": b"a = 1\n"})
    arguments = ("check", "--hook", "a.py", "b.py")
    warnings = repo.hygiene(*arguments, status=0).err
    assert "a.py: the index differs" in warnings and "b.py" not in warnings
    assert "warning" not in repo.hygiene(*arguments, env={"PRE_COMMIT": "1"}, status=0).err


def test_a_file_whose_edits_lefthook_has_hidden_is_left_and_stops_the_commit(repo):
    stage(repo, {"é a.py": b"a = 1 \n", "b.py": b"b = 1 \n"})
    repo.write({"é a.py": b"a = 2 \n"})
    repo.write({".git/info/lefthook-unstaged.patch": repo.git("diff", "--unified=0")})
    repo.git("checkout", "--", ".")
    install_hook(repo)
    done = repo.run("git", "commit", "-m", "first")
    assert done.returncode and "é a.py: not fixed: lefthook" in done.err
    repo.git("apply", "--unidiff-zero", ".git/info/lefthook-unstaged.patch")
    assert repo.paths("--staged") == ["é a.py"]
    repo.hygiene("fix", "--staged", status=0)
    repo.git("commit", "-m", "first")
    assert (repo.git("show", "HEAD:é a.py"), repo.read("é a.py")) == (b"a = 1\n", b"a = 2 \n")


def squash_outside_the_cone(repo, base, topic):
    repo.commit({"in/a.py": BASE, **base})
    repo.git("switch", "-qc", "topic")
    repo.commit(topic)
    repo.git("switch", "-q", "main")
    repo.git("sparse-checkout", "set", "--sparse-index", "in")
    repo.git("merge", "--squash", "topic")


def test_a_fix_outside_the_cone_of_a_sparse_index(repo):
    squash_outside_the_cone(repo, {"out/b.py": b"b = 1\n"}, {"out/b.py": b"b = 2 \n"})
    install_hook(repo)
    repo.git("commit", "-qm", "squash")
    repo.git("fsck")
    assert repo.git("ls-tree", "--name-only", "HEAD") == b"in\nout\n"
    assert repo.git("show", "HEAD:out/b.py") == b"b = 2\n" and repo.git("status", "--short") == b""


@pytest.mark.parametrize(
    "sign",
    [
        {"out/hygiene.toml": 'exclude = ["b.py"]\n'},
        {"out/.editorconfig": "[*]\ntrim_trailing_whitespace = false\n"},
        {"out/.gitattributes": "b.py -whitespace\n"},
        {"out/b.py.expected": "b\n"},
    ],
    ids=lambda sign: next(iter(sign)),
)
def test_settings_and_neighbours_outside_the_cone(repo, sign):
    squash_outside_the_cone(repo, sign, {"out/b.py": b"b = 1 \n", "top.py": b"t = 1 \n"})
    assert repo.paths("--staged") == ["top.py"]
    from_editor = ("fix", "--force-exclude", "--stdin-filename", "out/b.py")
    assert repo.hygiene(*from_editor, input=b"b = 1 \n").stdout == b"b = 1 \n"


def test_staged_settings_decide_and_untracked_ones_apply(repo):
    stage(repo, {"hygiene.toml": 'exclude = ["a.py"]\n', **dict.fromkeys(["a.py", "b.py", "c.py"], "x \n")})
    repo.write({"hygiene.toml": 'exclude = ["b.py"]\n', ".gitattributes": "c.py -whitespace\n"})
    assert repo.paths("--staged") == ["b.py"]


@pytest.mark.parametrize(
    "flags", [["skip-worktree"], ["assume-unchanged"], ["skip-worktree", "assume-unchanged"]]
)
def test_flags_stay_and_so_does_a_hidden_edit(repo, flags):
    repo.commit()
    stage(repo, {"a.py": b"a = 1 \n", "-b.py": b"b = 1 \n"})
    for flag in flags:
        repo.git("update-index", f"--{flag}", "--", "a.py", "-b.py")
    repo.write({"a.py": b"a = 1 \nsecret = 1 \n"})
    before = repo.git("ls-files", "-v")
    install_hook(repo)
    repo.git("commit", "-qam", "hidden")
    assert repo.git("ls-files", "-v") == before and repo.git("show", "HEAD:a.py") == b"a = 1\n"
    assert repo.read("a.py") == b"a = 1\nsecret = 1 \n"
    repo.write({"a.py": b"a = 1\n"})
    assert b"size: 6" in repo.git("ls-files", "--debug", "--", "-b.py")  # or `git switch` refuses


def test_more_flagged_files_than_a_command_line_holds(repo):
    names = [f"{'d' * 200}/{number}.py" for number in range(400)]
    stage(repo, dict.fromkeys(names, b"a = 1 \n"))
    repo.git("update-index", "--skip-worktree", *names)
    repo.hygiene("fix", "--staged", status=0)
    assert repo.git("ls-files", "-v").count(b"S d") == len(names) and repo.paths("--staged") == []


def test_no_write_through_a_folder_that_has_become_a_link(repo):
    stage(repo, {"d/a.py": b"a = 1 \n"})
    (repo.path / "d").rename(repo.path.parent / "outside")
    (repo.path / "d").symlink_to("../outside")
    repo.hygiene("fix", "--staged", status=0)
    assert (repo.git("show", ":d/a.py"), repo.read("d/a.py")) == (b"a = 1\n", b"a = 1 \n")


@pytest.fixture(params=[("base64", "base64 -d"), ("gzip -n", "gzip -d")], ids=["base64", "gzip"])
def filtered(repo, request):
    for key, command in zip(("clean", "smudge"), request.param, strict=True):
        repo.git("config", f"filter.x.{key}", command)
    repo.commit({".gitattributes": "*.py filter=x\n*.toml filter=x\n", "hygiene.toml": "# a\n", "a.py": BASE})
    install_hook(repo)
    return repo


def test_a_filtered_file_is_fixed_in_the_working_tree_and_stops_the_commit(filtered):
    stage(filtered, {"a.py": BASE + b"s = 1 \n"})
    for arguments in (["--staged"], ["--staged", "--changed-lines"], ["--hook", "--changed-lines", "a.py"]):
        assert filtered.findings(*arguments) == [("a.py", 7, "trailing-whitespace")]
    assert "a.py: fixed, but not staged" in filtered.run("git", "commit", "-m", "first").err
    assert "a.py: not checked" in filtered.run("git", "commit", "-m", "unread").err
    filtered.git("commit", "-am", "fixed")
    assert filtered.git("cat-file", "--filters", "HEAD:a.py") == filtered.read("a.py") == BASE + b"s = 1\n"
    assert filtered.git("rev-list", "--count", "HEAD") == b"2\n"


def test_a_filtered_file_that_cannot_be_read_is_named(filtered):
    stage(filtered, {"a.py": b"s = 1 \n", "gone.py": b"g = 1 \n"})
    filtered.write({"a.py": b"s = 2 \n"})
    (filtered.path / "gone.py").unlink()
    staged = filtered.git("ls-files", "--stage")
    said = filtered.hygiene("fix", "--staged", status=2).err
    assert "error: a.py: not checked" in said and "warning: gone.py: not checked" in said
    assert filtered.read("a.py") == b"s = 2 \n" and filtered.git("ls-files", "--stage") == staged


def test_a_filter_from_the_users_own_attributes(repo):
    repo.write({".git/mine": "*.py filter=x\n"})
    repo.git("config", "core.attributesFile", str(repo.path / ".git/mine"))
    repo.git("config", "filter.x.clean", "base64")
    stage(repo, {"a.py": b"a = 1 \n"})
    assert repo.paths("--staged") == ["a.py"]


def test_nothing_that_the_configuration_names_is_run(repo):
    stage(repo, {"a.py": b"a = 1 \n", "b.txt": b"b\n"})
    repo.write({".git/info/attributes": "b.txt filter=a=b\n"})
    os.utime(repo.path / "b.txt", (1, 1))
    for key in ("hook.x.command", "hook.a=b.command", "filter.a=b.clean"):
        repo.git("config", key, "touch ran; :")
    for key in ("hook.x.event", "hook.a=b.event"):
        repo.git("config", key, "post-index-change")
    for arguments in (["fix", "--staged", "a.py"], ["check"]):
        repo.hygiene(*arguments, status=0)
    assert repo.read("a.py") == b"a = 1\n" and not (repo.path / "ran").exists()


def test_fixes_reach_the_working_file_between_unstaged_edits(repo):
    def lines(name, blank):
        return b"".join(b"%b%d = 1\nsame = 1%b\n" % (name, number, blank) for number in range(2000))

    stage(repo, {"a.py": lines(b"old", b" ")})
    repo.write({"a.py": b"mine = 1 \n" + lines(b"new", b" ") + b"more = 1 \n"})
    repo.hygiene("fix", "--staged", status=0)
    assert repo.read("a.py") == b"mine = 1 \n" + lines(b"new", b"") + b"more = 1 \n"


def test_a_fix_reaches_a_line_that_a_checkout_has_expanded(repo):
    stage(repo, {".gitattributes": "*.py ident\n", "a.py": b"# $Id$ \n"})
    (repo.path / "a.py").unlink()
    repo.git("checkout", "a.py")
    repo.hygiene("fix", "--staged", status=0)
    assert repo.read("a.py").endswith(b" $\n") and repo.git("diff") == b""


def test_matched_lines_are_equal_and_in_order():
    rng = random.Random(0)
    for _ in range(500):
        before, after = ([b"%d" % rng.randrange(5) for _ in range(rng.randrange(15))] for _ in range(2))
        pairs = sorted(same_lines(before, after).items())
        assert all(before[old] == after[new] for old, new in pairs)
        assert [new for _, new in pairs] == sorted({new for _, new in pairs})
        assert bool(pairs) == bool({*before} & {*after})
