"""Turns a hook of pre-commit or prek into our settings."""

import argparse
import re
from collections.abc import Mapping
from typing import Any

from hygiene.setup.carried import Carried, FileList, Stays
from hygiene.setup.hooks.file_lists import hook_files, strings
from hygiene.setup.hooks.known_hooks import KNOWN_HOOKS, NOT_COVERED, PYGREP, Known
from hygiene.setup.hooks.manifests import installed_definition

Hook = Mapping[str, Any]

_ON_COMMIT = {"pre-commit", "commit"}
_ON_MESSAGES = {"commit-msg", "prepare-commit-msg"}


def carry_hook(repo: Hook, hook: Hook, config: Hook, inherited: FileList) -> Carried | None:
    """None for a hook that we do not cover. Raises `HygieneError` for one that has to stay."""
    label = str(hook.get("id"))
    if repo.get("repo") == "local":
        found = _local(hook)
    else:
        found = _published(label, str(repo.get("repo")), str(repo.get("rev")), hook)
    if not found:
        return None
    known, hook = found
    hook = {**known.defaults, **hook}
    stages = set(strings(hook, "stages") or strings(config, "default_stages") or _ON_COMMIT)
    if not stages & _ON_COMMIT or _ON_MESSAGES & set(strings(hook, "stages")):
        raise Stays(f"it runs at other stages than hygiene does ({', '.join(sorted(stages))})")
    if hook.get("pass_filenames") is False:
        raise Stays("it chooses its own files")
    carried = known.carry(_arguments(known, strings(hook, "args")), hook)
    files = hook_files(hook, inherited)
    # No regex that is meant for some files matches this name.
    is_dead = any(re.search(regex, "\0") for regex in files.get("exclude-regex", ()))
    warning = "its `exclude` matches every file" if is_dead else None
    # The manifests of the hooks that read a file's text all ask for that type.
    is_text_only = "text" in strings(hook, "types") if "types" in hook else carried.fails is not None
    return carried._replace(label=label, files=files, is_text_only=is_text_only, warning=warning)


def _local(hook: Hook) -> tuple[Known, Hook] | None:
    """A pygrep hook, or one that runs a known program, as `uv run end-of-file-fixer` does."""
    if hook.get("language") == "pygrep":
        return PYGREP, hook
    words = str(hook.get("entry")).split()
    for name, known in KNOWN_HOOKS.items():
        program = known.program or name
        if program in words and hook.get("language") != "fail":
            if re.search(r"""["'|;&]""", hook["entry"]):
                raise Stays("its `entry` does more than run that program")
            arguments = [*words[words.index(program) + 1 :], *strings(hook, "args")]
            return known._replace(defaults={}), {**hook, "args": arguments}
    return None


def _published(name: str, url: str, revision: str, hook: Hook) -> tuple[Known, Hook] | None:
    if name in NOT_COVERED:
        raise Stays(NOT_COVERED[name])
    project = url.rstrip("/").removesuffix(".git").replace("_", "-")
    known = KNOWN_HOOKS.get(name)
    if not known:
        definition = installed_definition(url, revision, name) or {}
        if not definition and project.endswith("pygrep-hooks"):
            raise Stays(
                "its pattern is in its own repository; run `pre-commit install-hooks`, then `init` again"
            )
        return (
            (PYGREP._replace(defaults=definition), hook) if definition.get("language") == "pygrep" else None
        )
    # A mirror keeps the project's name.
    if url != "builtin" and not project.endswith(known.project):
        raise Stays(f"it is not the hook of that name from {known.project}")
    if "entry" in hook:
        raise Stays("it has an `entry` of its own")
    return known, hook


def _arguments(known: Known, words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    for flags, options in known.flags.items():
        parser.add_argument(*flags.split(), **options)
    try:
        arguments, unknown = parser.parse_known_args(words)
    except argparse.ArgumentError as error:
        raise Stays(str(error)) from None
    if unknown:
        raise Stays(f"hygiene has nothing like its `{unknown[0]}`")
    return arguments
