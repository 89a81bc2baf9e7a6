"""What `catch-up` does to the repository."""

import os
import re
import shutil
import signal

import pytest
from branches import CLEAN, OLD, catch_up, commit, edited, fork, is_at_rest, rev, shown
from support import ROOT, Repository, need

BOTH_WAYS = pytest.mark.parametrize("options", [(), ("--merge",)], ids=["rebase", "merge"])
DONE = edited(CLEAN, 3)


@pytest.fixture
def behind(repo):
    """On `topic`, which plain git cannot rebase."""
    fork(repo, {"a.py": OLD, "far/b.py": OLD}, {"a.py": edited(OLD, 3)}, {"far/b.py": edited(OLD, 3)})
    repo.commit({"a.py": CLEAN, "far/b.py": CLEAN, "up.py": ""})
    repo.git("checkout", "-q", "topic")
    return repo


@pytest.fixture
def conflicting(repo):
    mine = edited(OLD, 3, "mine")
    fork(repo, {"d/a.py": OLD}, {"b.py": "y = 1 \n"}, {"d/a.py": mine}, {"d/a.py": edited(mine, 9)})
    repo.commit({"d/a.py": edited(CLEAN, 3, "theirs"), "up.py": ""})
    repo.git("checkout", "-q", "topic")
    return repo


def test_commits_keep_their_author_date_and_message(behind):
    behind.write({"c.py": "z = 1 \n"})
    behind.git("add", ".")
    author = ("--author=Zoë <z@example.com>", "--date=@86400 +0530")
    behind.git("commit", "-q", *author, "--cleanup=verbatim", "-F-", input=b"Add c \n\n# kept\n\n")
    behind.git("-c", "i18n.commitEncoding=latin1", "commit", "-q", "--allow-empty", "-F-", input=b"caf\xe9")
    behind.git("config", "notes.rewriteRef", "refs/notes/commits")
    behind.git("notes", "add", "-m", "a note")
    log = ("log", "--format=%an %ae %ad %e %B %N", "--date=raw", "main..")
    before, tip, refs = behind.git(*log), rev(behind), behind.git("for-each-ref", "--format=%(refname)")
    done = catch_up(behind, env={"GIT_COMMITTER_NAME": "me"})
    assert done.out == f"Rebased 4 commits of topic onto main. The old tip was {tip[:10]}.\n"
    assert behind.git(*log) == before
    assert behind.git("log", "--format=%cn", "main..") == b"me\n" * 4
    assert (rev(behind, "HEAD~4"), rev(behind, "topic@{1}")) == (rev(behind, "main"), tip)
    assert behind.git("for-each-ref", "--format=%(refname)") == refs
    behind.git("fsck", "--strict")


@BOTH_WAYS
def test_a_second_run_changes_nothing_and_a_later_one_is_easy(behind, options):
    catch_up(behind, *options)
    tip = rev(behind)
    assert catch_up(behind, *options).out == "topic is up to date with main.\n"
    assert rev(behind) == tip
    behind.git("checkout", "-q", "main")
    behind.commit({"a.py": edited(CLEAN, 9)})
    behind.git("checkout", "-q", "topic")
    behind.git("merge" if options else "rebase", "main")
    assert shown(behind, "a.py") == edited(DONE, 9)


@BOTH_WAYS
def test_a_branch_with_no_commits_moves_forward(behind, options):
    behind.git("reset", "-q", "--hard", "main~")
    catch_up(behind, *options)
    assert rev(behind) == rev(behind, "main")


def test_commits_that_upstream_has_are_dropped(repo):
    fork(repo, {"a.py": OLD}, {"a.py": edited(OLD, 3)}, {"a.py": DONE}, {"b.py": "y = 1\n"})
    repo.commit({"up.py": ""})
    repo.git("cherry-pick", "topic~2")
    repo.commit({"a.py": edited(CLEAN, 3, 5)})
    assert catch_up(repo).out.count("Dropped") == 2
    assert rev(repo, "HEAD~") == rev(repo, "main")


def test_a_branch_with_merges_takes_a_merge(behind):
    behind.git("checkout", "-qb", "side", "topic~2")
    behind.commit({"c.py": "z = 1 \n"})
    behind.git("checkout", "-q", "topic")
    behind.git("merge", "-q", "--no-edit", "side")
    tip = rev(behind)
    assert "hygiene catch-up --merge main" in catch_up(behind, status=2).err
    catch_up(behind, "--merge")
    expected = f"{tip} {rev(behind, 'main')} Merge branch 'main' into topic\n"
    assert behind.git("log", "-1", "--format=%P %s").decode() == expected
    assert (shown(behind, "a.py"), shown(behind, "c.py")) == (DONE, "z = 1\n")


def test_a_merge_with_two_bases(repo):
    fork(repo, {"a.py": OLD}, {"a.py": edited(OLD, 0)})
    repo.commit({"a.py": edited(OLD, 9)})
    both = edited(edited(OLD, 0), 9)
    repo.git("merge", "-q", "--no-edit", "topic")
    repo.commit({"a.py": both.replace(" \n", "\n").replace("x0 = 2", "x0 = 3")})
    repo.git("checkout", "-q", "topic")
    repo.git("merge", "-q", "--no-edit", "main~2")
    repo.commit({"a.py": both.replace("x9 = 2", "x9 = 3")})
    catch_up(repo, "--merge")
    assert shown(repo, "a.py") == edited(edited(CLEAN, 0, 3), 9, 3)


@BOTH_WAYS
@pytest.mark.parametrize("is_sparse", [False, True])
def test_a_real_conflict_is_gits_own(conflicting, options, is_sparse):
    repo, command, tip = conflicting, "merge" if options else "rebase", rev(conflicting)
    if is_sparse:
        repo.git("sparse-checkout", "set", "--sparse-index", "elsewhere")
    done = catch_up(repo, *options, status=1)
    assert "d/a.py: conflict" in done.out and f"git {command} --continue" in done.out
    marked = re.search(r"(?s)<<<<<<< HEAD\n(.*)=======\n(.*)>>>>>>> ", repo.read("d/a.py").decode())
    assert set(marked.groups()) == {"x3 = mine\n", "x3 = theirs\n"}
    assert f"`git {command}` is under way" in repo.hygiene("catch-up", "main", status=2).err
    repo.git(command, "--abort")
    assert rev(repo) == tip and is_at_rest(repo)

    catch_up(repo, *options, status=1)
    repo.write({"d/a.py": repo.read("d/a.py").decode().replace(marked[0], "x3 = both\n#")})
    repo.write({"d/a.py": re.sub("#.*\n", "", repo.read("d/a.py").decode())})
    repo.git("add", "--sparse", "d/a.py")
    repo.git(command, "--continue", env={"GIT_EDITOR": "true"})
    assert (shown(repo, "d/a.py"), shown(repo, "b.py")) == (edited(edited(CLEAN, 3, "both"), 9), "y = 1\n")
    assert rev(repo, "HEAD^2" if options else "HEAD~3") == rev(repo, "main")
    assert rev(repo, "topic@{1}") == tip and is_at_rest(repo)
    assert b"invalid" not in repo.git("log", "--format=%ae %ce")


@BOTH_WAYS
def test_a_resolution_that_git_remembers_is_used(conflicting, options):
    repo, command = conflicting, "merge" if options else "rebase"
    for key in "rerere.enabled", "rerere.autoUpdate":
        repo.git("config", key, "true")
    catch_up(repo, *options, status=1)
    resolved = re.sub(r"(?s)<<<<<<<.*>>>>>>>[^\n]*", "x3 = both", repo.read("d/a.py").decode())
    repo.write({"d/a.py": resolved})
    repo.git("rerere")
    repo.git(command, "--abort")
    catch_up(repo, *options, status=1)
    assert repo.read("d/a.py").decode() == resolved


@BOTH_WAYS
def test_a_conflict_that_no_file_holds(repo, options):
    """Upstream has split the folder, so git cannot tell where the new file belongs."""
    fork(repo, {"d/a.py": CLEAN, "d/b.py": "y = 1\n"}, {"d/new.py": "z = 1 \n"})
    commit(repo, {"d/a.py": None, "d/b.py": None, "one/a.py": CLEAN, "two/b.py": "y = 1\n"})
    assert "directory rename split" in catch_up(repo, *options, status=1).out
    repo.git("merge" if options else "rebase", "--continue", env={"GIT_EDITOR": "true"})
    assert (shown(repo, "d/new.py"), shown(repo, "one/a.py")) == ("z = 1\n", CLEAN) and is_at_rest(repo)


def test_notes_outlast_a_conflict(conflicting):
    conflicting.git("config", "notes.rewriteRef", "refs/notes/commits")
    conflicting.git("notes", "add", "-m", "a note")
    catch_up(conflicting, status=1)
    conflicting.git("rebase", "--skip")
    assert conflicting.git("notes", "show", "topic") == b"a note\n"


def test_a_merge_driver_that_only_upstream_names(repo):
    fork(repo, {"a.py": "a\n"}, {"a.py": "a\nb \n"})
    repo.commit({"a.py": "a\nc\n", ".gitattributes": "a.py merge=union\n"})
    assert "Rebased 1 commit " in catch_up(repo).out
    assert shown(repo, "a.py") == "a\nc\nb\n" and is_at_rest(repo)


@pytest.mark.parametrize("is_staged", [False, True])
def test_uncommitted_work_is_refused(behind, is_staged):
    tip = rev(behind)
    behind.write({"a.py": "work\n"})
    if is_staged:
        behind.git("add", "a.py")
    assert "uncommitted changes (a.py)" in catch_up(behind, status=2).err
    assert (rev(behind), behind.read("a.py")) == (tip, b"work\n")


@BOTH_WAYS
@pytest.mark.parametrize("state", ["behind", "conflicting"])
def test_an_untracked_file_is_never_overwritten(request, state, options):
    repo = request.getfixturevalue(state)
    tip = rev(repo)
    repo.write({"up.py": "mine\n"})
    assert "up.py" in catch_up(repo, *options, status=2).err
    assert (rev(repo), repo.read("up.py")) == (tip, b"mine\n")
    (repo.path / "up.py").unlink()
    assert is_at_rest(repo)


@BOTH_WAYS
@pytest.mark.parametrize("state", ["behind", "conflicting"])
def test_an_edit_that_git_was_told_to_overlook_is_never_overwritten(request, state, options):
    repo, name = request.getfixturevalue(state), "a.py" if state == "behind" else "d/a.py"
    tip = rev(repo)
    repo.git("update-index", "--assume-unchanged", name)
    repo.write({name: "mine\n"})
    assert name in catch_up(repo, *options, status=2).err
    assert (rev(repo), repo.read(name)) == (tip, b"mine\n") and is_at_rest(repo)


def test_a_lock_that_a_kill_has_left_is_named(behind):
    behind.write({".git/index.lock": "", "a.py": behind.read("a.py")})
    assert "index.lock" in behind.hygiene("catch-up", "main", status=2).err


def test_bad_input_changes_nothing(behind, folder):
    tip = rev(behind)
    assert "`nowhere` names no commit" in behind.hygiene("catch-up", "nowhere", status=2).err
    assert "not a git repository" in folder.hygiene("catch-up", "main", status=2).err
    behind.git("checkout", "-q", "main")
    behind.commit({"hygiene.toml": "select = 1 1\n"})
    assert "hygiene.toml: not valid TOML" in catch_up(behind, status=2).err
    assert rev(behind) == tip


def test_broken_settings_on_the_branch_leave_its_files_unfixed(behind):
    commit(behind, {"sub/hygiene.toml": "1 1\n", "sub/c.py": "z = 1 \n"})
    assert "sub/c.py is not fixed" in catch_up(behind).err
    assert (shown(behind, "a.py"), shown(behind, "sub/c.py")) == (DONE, "z = 1 \n")


def test_a_sparse_worktree_from_a_subfolder_with_a_detached_head(behind, tmp_path):
    behind.git("worktree", "add", "-q", "--detach", tmp_path / "other", "topic")
    other, tip = Repository(tmp_path / "other"), rev(behind)
    other.git("sparse-checkout", "set", "near")
    (other.path / "near").mkdir()
    other.hygiene("catch-up", "main", status=0, cwd="near")
    assert other.read("a.py").decode() == shown(other, "far/b.py") == DONE
    assert not (other.path / "far").exists() and not other.git("status", "--porcelain")
    assert rev(behind) == tip


def test_a_partial_clone(behind, tmp_path):
    behind.git("config", "uploadpack.allowFilter", "true")
    behind.git("clone", "-q", "--filter=blob:none", behind.path.as_uri(), tmp_path / "clone")
    clone = Repository(tmp_path / "clone")
    clone.hygiene("catch-up", "--merge", "origin/main", status=0)
    assert clone.read("far/b.py").decode() == DONE
    assert b"Merge remote-tracking branch 'origin/main' into topic" in clone.git("log", "-1")


def test_the_checkout_is_filtered_and_converted_and_no_hook_runs(behind):
    for key, value in ("filter.up.smudge", "tr a-z A-Z"), ("filter.up.clean", "tr A-Z a-z"):
        behind.git("config", key, value)
    behind.git("config", "core.autocrlf", "true")
    behind.git("checkout", "-q", "main")
    behind.commit({".gitattributes": "*.up filter=up\n", "c.up": "WORD\r\n"})
    behind.git("checkout", "-q", "topic")
    behind.write({".git/hooks/reference-transaction": "#!/bin/sh\ntouch hooked\n"})
    (behind.path / ".git/hooks/reference-transaction").chmod(0o755)
    behind.hygiene("catch-up", "main", status=0)
    assert (behind.read("c.up"), behind.read("a.py").decode()) == (b"WORD\r\n", DONE.replace("\n", "\r\n"))
    assert shown(behind, "a.py") == DONE and is_at_rest(behind)


def test_a_filter_that_fails_leaves_the_branch(behind):
    behind.git("checkout", "-q", "main")
    behind.commit({".gitattributes": "up.py filter=far\n", "up.py": "y = 1\n"})
    behind.git("checkout", "-q", "topic")
    for key, value in {"smudge": "false", "clean": "cat", "required": "true"}.items():
        behind.git("config", f"filter.far.{key}", value)
    tip = rev(behind)
    assert "`git reset --hard` undoes" in catch_up(behind, status=2).err
    assert rev(behind) == tip


@BOTH_WAYS
def test_only_a_staged_submodule_is_uncommitted_work(behind, options):
    inner = Repository.create(behind.path / "inner")
    inner.commit()
    behind.commit()
    inner.commit()
    behind.git("add", "inner")
    assert "uncommitted changes (inner)" in catch_up(behind, *options, status=2).err
    behind.git("reset", "-q")
    catch_up(behind, *options)
    assert (rev(behind, "HEAD:inner"), shown(behind, "a.py")) == (rev(inner, "HEAD~"), DONE)


def script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return str(path)


def test_commits_are_signed(behind, tmp_path):
    need("ssh-keygen")
    behind.run("ssh-keygen", "-qt", "ed25519", "-N", "", "-f", tmp_path / "key")
    for key, value in {
        "commit.gpgSign": "1",
        "gpg.format": "ssh",
        "user.signingKey": tmp_path / "key",
    }.items():
        behind.git("config", key, value)
    catch_up(behind)
    assert all(b"SSH SIGNATURE" in behind.git("cat-file", "commit", each) for each in ("HEAD", "HEAD~"))


@pytest.mark.parametrize(
    ("command", "number", "is_done"),
    [
        ("merge-tree", signal.SIGINT, False),
        ("commit-tree", signal.SIGKILL, False),
        ("reset", signal.SIGINT, True),
    ],
)
def test_a_signal_leaves_the_branch_as_it_was_or_done(behind, tmp_path, command, number, is_done):
    """A stand-in for git signals the new process group that it runs in."""
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/git").write_text(
        f"#!{shutil.which('python')} -S\nimport os, sys\n"
        f"if {command!r} in sys.argv: os.killpg(0, {int(number)})\n"
        f"os.execv({shutil.which('git')!r}, sys.argv)\n"
    )
    (tmp_path / "bin/git").chmod(0o755)
    tip, env = rev(behind), {"PATH": f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    status = 130 if number == signal.SIGINT else -number
    assert catch_up(behind, status=status, env=env, start_new_session=True).err == ""
    assert shown(behind, "a.py") == DONE if is_done else rev(behind) == tip
    assert is_at_rest(behind)


def test_a_commit_that_is_made_meanwhile_is_not_lost(behind, tmp_path):
    """The merge driver stands in for a user in another terminal."""
    driver = script(tmp_path / "driver", "git commit -q --allow-empty -m meanwhile")
    behind.git("config", "merge.slow.driver", driver)
    behind.write({".git/info/attributes": "a.py merge=slow\n"})
    behind.git("checkout", "-q", "main")
    behind.commit({"a.py": edited(CLEAN, 9)})
    assert "HEAD has moved" in catch_up(behind, status=2).err
    assert behind.git("log", "-1", "--format=%s") == b"meanwhile\n"


def test_the_walkthrough_in_the_manual_runs(repo):
    others = {f"{number}.py": "y = 1 \n" for number in range(9)}
    fork(repo, {"a.py": OLD + 's = """a \n"""\n', **others}, {"a.py": edited(OLD, 3) + 's = """a \n"""\n'})
    repo.git("branch", "shared", "topic")
    commands = "".join(re.findall(r"(?s)```sh\n(.*?)```", (ROOT / "docs/clean-up.md").read_text()))
    done = repo.run("bash", "-ec", re.sub(r"(?m)^hygiene check.*", r"\g<0> || [ $? = 1 ]", commands))
    assert done.returncode == 0, done.out + done.err
    assert shown(repo, "a.py", "topic") == shown(repo, "a.py", "shared") == DONE + 's = """a \n"""\n'
    assert b"Remove" not in repo.git("blame", "--porcelain", "main", "--", "a.py")
