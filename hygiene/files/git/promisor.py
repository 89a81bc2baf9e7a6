"""Lets git fetch what a partial clone lacks, without a command that the repository's configuration names.

The user's own commands, such as a credential helper in `~/.gitconfig`, still run.
"""

import os
from typing import NamedTuple

from hygiene.files import git
from hygiene.files.memos import repository_memo

_PROTOCOLS = ("file", "git", "http", "https", "ssh")  # any other is a program to run
_IDLE_HELPER = "none"
_SCOPES_OF_REPOSITORY = ("local", "worktree")

_Settings = list[tuple[str, str]]


class Fetching(NamedTuple):
    config: _Settings
    environment: dict[str, str]


@repository_memo
def fetching(root: str) -> Fetching:
    of_user, of_repository = _settings_by_author(root)
    named = dict(of_repository)
    harmless = {
        "core.sshcommand": '"${GIT_SSH:-ssh}"' if "GIT_SSH" in os.environ else "ssh",
        "core.askpass": os.environ.get("SSH_ASKPASS", ""),
        "core.alternaterefscommand": "true",
    }
    config = [(key, dict(of_user).get(key, value)) for key, value in harmless.items() if key in named]
    config += [("maintenance.auto", "false"), ("gc.auto", "0")]
    # git runs the helper for a URL `X::` as `git remote-X`, which an alias or a guess could answer.
    config += [("help.autocorrect", "0"), *((key, "") for key in named if key.startswith("alias."))]
    if any(map(_is_credential_helper, named)):
        # An empty value forgets all helpers so far.
        config += [("credential.helper", ""), *(each for each in of_user if _is_credential_helper(each[0]))]
    for remote in _promisors(root):
        if f"remote.{remote}.uploadpack" in named or f"remote.{remote}.vcs" in named:
            config += _stand_in(root, remote)
    protocols = [_IDLE_HELPER, *(each for each in _PROTOCOLS if _is_allowed(root, each))]
    environment = {
        "GIT_ALLOW_PROTOCOL": ":".join(protocols),
        "GIT_NO_LAZY_FETCH": os.environ.get("GIT_NO_LAZY_FETCH", "0"),
    }
    if "core.gitproxy" in named:
        environment["GIT_PROXY_COMMAND"] = os.environ.get("GIT_PROXY_COMMAND", "")
    return Fetching(config, environment)


def _settings_by_author(root: str) -> tuple[_Settings, _Settings]:
    of_user: _Settings = []
    of_repository: _Settings = []
    fields = git.records(git.run_git(root, "config", "--list", "--show-scope", "-z"))
    for scope, setting in zip(fields[::2], fields[1::2], strict=True):
        key, _, value = setting.partition("\n")
        (of_repository if scope in _SCOPES_OF_REPOSITORY else of_user).append((key, value))
    return of_user, of_repository


def _is_credential_helper(key: str) -> bool:
    return key.startswith("credential.") and key.endswith(".helper")


def _promisors(root: str) -> set[str]:
    oldest = git.configuration(root).get("extensions.partialclone")
    return git.subsections(root, "remote", "promisor", "partialclonefilter") | ({oldest} if oldest else set())


def _stand_in(root: str, remote: str) -> _Settings:
    """Of two `uploadpack` values git takes the first. So this shuts the remote, and adds one with its URL."""
    twin = f"remote.{remote} without commands"
    return [
        (f"remote.{remote}.vcs", _IDLE_HELPER),
        # It answers once, as a fetch that fails before it has read its list of objects kills git by SIGPIPE.
        (f"alias.remote-{_IDLE_HELPER}", "!read question; echo; :"),
        (f"{twin}.url", git.configuration(root).get(f"remote.{remote}.url", remote)),
        (f"{twin}.promisor", "true"),
        (f"{twin}.partialclonefilter", "blob:none"),  # or git would write one to the configuration
    ]


def _is_allowed(root: str, protocol: str) -> bool:
    """Our list takes the place of the user's own limits, so it must keep them."""
    if "GIT_ALLOW_PROTOCOL" in os.environ:
        return protocol in os.environ["GIT_ALLOW_PROTOCOL"].split(":")
    settings = git.configuration(root)
    return settings.get(f"protocol.{protocol}.allow", settings.get("protocol.allow", "")).lower() != "never"
