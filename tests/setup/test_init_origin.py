"""Where `init` pins hygiene to."""

import json
from importlib import metadata

import pytest

from hygiene.core.errors import HygieneError
from hygiene.setup.origin import Origin, installed_origin, named_origin


@pytest.fixture
def installed_from(folder, monkeypatch):
    def record(**fields):
        folder.write({"direct_url.json": json.dumps(fields)})
        monkeypatch.setattr(metadata, "distribution", lambda name: metadata.PathDistribution(folder.path))

    return record


@pytest.mark.parametrize(
    ("source", "url", "revision"),
    [
        ("https://example.com/a/b.git@v1", "https://example.com/a/b.git", "v1"),
        ("git+https://me:secret@example.com:8443/b@release/1", "https://example.com:8443/b", "release/1"),
        ("https://token@example.com/b?key=secret", "https://example.com/b", "abc"),
        ("git@example.com:a/b.git@v1", "ssh://git@example.com/a/b.git", "v1"),
        ("ssh://git:secret@example.com/b", "ssh://git@example.com/b", "abc"),
    ],
)
def test_a_named_source(installed_from, source, url, revision):
    installed_from(url="https://example.com/old", vcs_info={"vcs": "git", "commit_id": "abc"})
    assert named_origin(source) == Origin(url, revision, is_named=True)


def test_an_install_from_git_loses_its_credentials(installed_from):
    installed_from(url="https://me:secret@example.com/b", vcs_info={"vcs": "git", "commit_id": "abc"})
    assert installed_origin() == Origin("https://example.com/b", "abc")


def test_an_install_from_a_wheel_has_no_origin(installed_from):
    installed_from(url="file:///a.whl", archive_info={})
    assert installed_origin() is None
    for source in ("https://example.com/b", "no-such-folder"):
        with pytest.raises(HygieneError, match="--source"):
            named_origin(source)


def test_a_checkout_names_its_remote_once_that_has_the_commit(installed_from, repo):
    repo.commit()
    repo.git("remote", "add", "origin", "https://secret@example.com/b")
    installed_from(url=repo.path.as_uri(), dir_info={"editable": True})
    here = Origin(repo.path.as_uri(), repo.git("rev-parse", "HEAD").decode().strip())
    assert installed_origin() == here
    assert named_origin(str(repo.path)) == named_origin(f"{repo.path}@main") == here._replace(is_named=True)
    repo.git("update-ref", "refs/remotes/origin/main", "HEAD")
    assert installed_origin() == here._replace(url="https://example.com/b")
