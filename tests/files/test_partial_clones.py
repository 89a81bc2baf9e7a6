"""A partial clone gets what it lacks from its own remote, and runs nothing that its configuration names."""

import pytest
from support import Repository

from hygiene.files.git import run_git

CI = ("--since", "origin/base", "--changed-lines")
NAMES = [f"{folder}/f{number}.py" for folder in ("in", "out") for number in range(3)]


def clone(repo, *options):
    attributes = {f"out/{number}/.gitattributes": f"*.{number} -text\n" for number in range(3)}
    repo.commit({**{name: f"# {name} \n" for name in NAMES}, **attributes})
    repo.git("branch", "base")
    repo.commit({name: f"# {name} \nnew = 1 \n" for name in NAMES})
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "-q", "--filter=blob:none", *options, repo.path.as_uri(), "../clone")
    return Repository(repo.path.parent / "clone")


def fetches(repo):
    return len(list(repo.path.glob(".git/objects/pack/*.promisor")))


def script(repo):
    """A command that leaves a mark."""
    path = repo.path.parent / "script"
    path.write_text(f"#!/bin/sh\ntouch {repo.path.parent / 'ran'}\nexit 1\n")
    path.chmod(0o755)
    return str(path)


@pytest.mark.parametrize("lacking", ["blob:none", "tree:0"])
def test_the_changed_lines_of_a_pull_request(repo, lacking):
    partial = clone(repo, f"--filter={lacking}")
    assert partial.findings(*CI) == [(name, 2, "trailing-whitespace") for name in NAMES]


@pytest.mark.parametrize(
    ("arguments", "paths"), [(["--all"], NAMES[:3]), (["--all", "--staged"], NAMES)], ids=["all", "staged"]
)
def test_a_sparse_clone_fetches_in_batches(repo, arguments, paths):
    partial = clone(repo, "--sparse")
    partial.git("sparse-checkout", "set", "--sparse-index", "in")
    before = fetches(partial)
    assert sorted(set(partial.paths(*arguments))) == paths
    assert fetches(partial) == before + 1


def test_a_sparse_clone_reads_all_of_a_pull_request(repo):
    partial = clone(repo, "--sparse")
    partial.git("sparse-checkout", "set", "--sparse-index", "in")
    before = fetches(partial)
    assert sorted(set(partial.paths("--since", "origin/base"))) == NAMES
    assert fetches(partial) <= before + 2  # the texts, and the attributes
    assert partial.findings(*CI) == [(name, 2, "trailing-whitespace") for name in NAMES]


def test_verify_reads_the_old_texts(repo):
    assert clone(repo).hygiene("verify", "origin/base..HEAD", status=1).out.count("changed") >= len(NAMES)


@pytest.mark.parametrize(
    "key", ["remote.origin.uploadpack", "remote.origin.vcs", "core.alternateRefsCommand"]
)
def test_it_fetches_without_the_repositorys_commands(repo, key):
    partial = clone(repo)
    partial.git("config", key, script(repo))
    config = partial.read(".git/config")
    assert partial.paths(*CI) == NAMES
    assert not (repo.path.parent / "ran").exists() and partial.read(".git/config") == config


def test_a_remote_that_is_a_command_is_refused(repo):
    partial = clone(repo)
    partial.git("config", "protocol.ext.allow", "always")
    partial.git("config", "remote.origin.url", f"ext::{script(repo)}")
    assert "not allowed" in partial.hygiene("check", *CI, status=2).err
    assert not (repo.path.parent / "ran").exists()


def test_more_objects_than_a_pipe_holds_are_fetched_without_the_repositorys_command(repo):
    repo.commit({f"out/many/{number}.py": f"a = {number}\n" for number in range(2000)})
    partial = clone(repo, "--sparse")
    partial.git("config", "remote.origin.uploadpack", script(repo))
    before = fetches(partial)
    assert sorted(set(partial.paths("--all", "--staged"))) == NAMES
    assert fetches(partial) == before + 1 and not (repo.path.parent / "ran").exists()


@pytest.mark.parametrize("helper", ["ssh", "none"])
@pytest.mark.parametrize("is_included", [False, True])
def test_no_alias_stands_in_for_a_remote_helper(repo, helper, is_included):
    partial = clone(repo)
    partial.git("config", "remote.origin.url", f"{helper}::{repo.path}")
    partial.git("config", f"alias.remote-{helper}", f"!{script(repo)}")
    if is_included:
        partial.write({".git/more": partial.read(".git/config"), ".git/config": "[include]\npath = more\n"})
    partial.hygiene("check", *CI, status=2)
    assert not (repo.path.parent / "ran").exists()


def test_the_users_ssh_command_runs_and_not_the_repositorys(repo):
    partial, home = clone(repo), Repository(repo.path.parent)
    # It stands in for ssh, and runs the server's command here.
    home.write({"ssh": 'for last; do :; done; exec sh -c "$last"\n'})
    home.write({"config": f"[core]\nsshCommand = sh {home.path}/ssh\n[ssh]\nvariant = ssh\n"})
    partial.git("config", "remote.origin.url", f"ssh://server.invalid{repo.path}")
    partial.git("config", "core.sshCommand", script(repo))
    assert partial.paths(*CI, env={"GIT_CONFIG_GLOBAL": str(home.path / "config")}) == NAMES
    assert not (repo.path.parent / "ran").exists()


def test_the_users_credential_helper_runs_and_not_the_repositorys(repo, monkeypatch):
    partial, home = clone(repo), Repository(repo.path.parent)
    home.write({"config": '[credential]\nhelper = "!echo username=me; echo password=mine; :"\n'})
    for key in ("credential.helper", "credential.https://server.invalid.helper", "core.askPass"):
        partial.git("config", key, script(repo))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(home.path / "config"))
    filled = run_git(str(partial.path), "credential", "fill", stdin=b"url=https://server.invalid\n")
    run_git(str(partial.path), "credential", "approve", stdin=filled)
    assert b"password=mine" in filled and not (repo.path.parent / "ran").exists()


@pytest.mark.parametrize("limit", [{"GIT_ALLOW_PROTOCOL": "https"}, {}], ids=["variable", "setting"])
def test_the_users_limits_on_protocols_hold(repo, limit):
    partial = clone(repo)
    partial.git("config", "protocol.file.allow", "always" if limit else "never")
    assert "not allowed" in partial.hygiene("check", *CI, env=limit, status=2).err


def test_a_remote_that_is_gone_is_named(repo):
    partial = clone(repo, "--sparse")
    repo.path.rename(repo.path.parent / "moved")
    assert "promisor remote" in partial.hygiene("check", "--all", "--staged", status=2).err
