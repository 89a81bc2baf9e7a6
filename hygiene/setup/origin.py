"""The git URL and commit that a teammate installs us from."""

import json
import os
import re
from importlib import metadata
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from hygiene.core.errors import HygieneError
from hygiene.files import git
from hygiene.files.git import revisions

OLDEST_PYTHON = 11
"""The minor version."""
_DISTRIBUTION = "hygiene-lint"
_SCP_FORM = re.compile(r"(?P<host>[^/:]{2,}):(?!//)/?(?P<path>.+)")


class Origin(NamedTuple):
    url: str
    revision: str
    is_named: bool = False
    """By the user, who then also wants it in place of any earlier pin."""

    @property
    def requirement(self) -> str:
        return f"git+{self.url}@{self.revision}"  # after a name, older pips refuse a `file:` URL

    @property
    def is_local(self) -> bool:
        return self.url.startswith("file:")


def installed_origin() -> Origin | None:
    """From the record that installers keep (PEP 610). None if this copy did not come from git."""
    try:
        record = json.loads(metadata.distribution(_DISTRIBUTION).read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        return None
    if record.get("subdirectory"):
        return None  # a hook's repository has to be ours from its root
    if record.get("vcs_info", {}).get("vcs") == "git":
        return Origin(_public(record["url"]), record["vcs_info"]["commit_id"])
    if "dir_info" in record:
        return _origin_of_checkout(_folder_of(record["url"]))
    return None


def named_origin(source: str) -> Origin:
    """`source` is a git URL or a checkout, with or without `@REVISION`."""
    url, revision = _split_revision(source.removeprefix("git+"))
    if url.startswith("file:"):
        folder = _folder_of(url)
        if not os.path.isdir(folder):
            raise HygieneError(f"--source: {folder} is neither a git URL nor a folder")
        if git.can_ask(folder):
            revision = revisions.commit(folder, revision or "HEAD")
    if not revision:
        installed = installed_origin()
        if not installed:
            raise HygieneError(
                "--source names no commit, and this copy does not know its own; write URL@COMMIT"
            )
        revision = installed.revision
    return Origin(url, revision, is_named=True)


def _split_revision(source: str) -> tuple[str, str]:
    if os.path.isdir(source):
        return _public(source), ""
    folder, _, revision = source.rpartition("@")
    if os.path.isdir(folder):
        return _public(folder), revision
    parts = urlsplit(_public(source))
    path, _, revision = parts.path.partition("@")
    return parts._replace(path=path).geturl(), revision


def _origin_of_checkout(folder: str) -> Origin | None:
    """A remote that is known to have the commit, else the checkout itself."""
    commit = revisions.resolve(folder, "HEAD") if git.can_ask(folder) else None
    if not commit:
        return None
    branches = git.run_git(
        folder, "for-each-ref", "--format=%(refname:lstrip=2)", "--contains", commit, "refs/remotes"
    )
    remotes = {branch.partition("/")[0] for branch in os.fsdecode(branches).split()}
    for remote in sorted(remotes, key=lambda name: (name != "origin", name)):
        if url := git.configuration(folder).get(f"remote.{remote}.url"):
            return Origin(_public(url, folder), commit)
    return Origin(_public(folder), commit)


def _public(address: str, folder: str = os.curdir) -> str:
    """An address as a URL that both pip and git take, without credentials."""
    if scp := _SCP_FORM.fullmatch(address):
        address = f"ssh://{scp['host']}/{scp['path']}"
    if "://" not in address:
        return Path(folder, address).resolve().as_uri()
    parts = urlsplit(address)
    host = parts.netloc.rpartition("@")[2]
    # ssh needs the account's name, which is no secret. Elsewhere a name is often a token.
    account = f"{parts.username}@" if parts.scheme == "ssh" and parts.username else ""
    return f"{parts.scheme}://{account}{host}{parts.path}"


def _folder_of(url: str) -> str:
    return url2pathname(urlsplit(url).path)
