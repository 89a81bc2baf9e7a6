"""Turns a hook of pre-commit or prek into our settings."""

import argparse
import re
from collections.abc import Mapping
from typing import Any

from hygiene.setup.carried import HOOKS, Carried, FileList, Stays
from hygiene.setup.editorconfig_checker import carry_checker
from hygiene.setup.hooks.file_lists import hook_files, strings
from hygiene.setup.hooks.known_hooks import KNOWN_HOOKS, NOT_COVERED, PYGREP, Known
from hygiene.setup.hooks.manifests import installed_definition
from hygiene.setup.project import Project

Hook = Mapping[str, Any]

_OLD_STAGE_NAMES = {"commit": "pre-commit", "merge-commit": "pre-merge-commit", "push": "pre-push"}
_ON_MESSAGES = {"commit-msg", "prepare-commit-msg"}
_CHECKER = "editorconfig-checker"


def carry_hook(
    repo: Hook, hook: Hook, config: Hook, inherited: FileList, project: Project
) -> tuple[Carried, frozenset[str]] | None:
    """With the stages that it ran at, or none for all. Raises `HygieneError` for a hook that has to stay.

    None for one that we do not cover.
    """
    label = str(hook.get("id"))
    known = None
    if (words := _arguments_of_checker(repo, hook)) is None:
        if repo.get("repo") == "local":
            found = _local(hook)
        else:
            found = _published(label, str(repo.get("repo")), str(repo.get("rev")), hook)
        if not found:
            return None
        known, hook = found[0], {**found[0].defaults, **found[1]}
    stages = stages_in(hook, "stages") or stages_in(config, "default_stages")
    if stages and ("pre-commit" not in stages or stages & _ON_MESSAGES):
        raise Stays(f"it runs at other stages than hygiene does ({', '.join(sorted(stages))})")
    files = hook_files(hook, inherited)
    if not known:
        files = {} if hook.get("pass_filenames") is False else files  # it then lists all files itself
        carried = carry_checker(words or (), files, project.root, project.root, project)
    elif hook.get("pass_filenames") is False:
        raise Stays("it chooses its own files")
    else:
        carried = known.carry(_arguments(known, strings(hook, "args")), hook)
        carried = carried._replace(files=files, rewrites=carried.rewrites or known.rewrites)
    # No regex that is meant for some files matches this name.
    if any(re.search(regex, "\0") for regex in files.get("exclude-regex", ())):
        carried = carried._replace(warning="looks broken: its `exclude` matches every file")
    # The manifests of the hooks that read a file's text all ask for that type.
    is_text_only = "text" in strings(hook, "types") if "types" in hook else carried.fails is not None
    return carried._replace(label=label, runner=HOOKS, is_text_only=is_text_only), stages


def stages_in(mapping: Hook, key: str) -> frozenset[str]:
    return frozenset(_OLD_STAGE_NAMES.get(stage, stage) for stage in strings(mapping, key))


def _arguments_of_checker(repo: Hook, hook: Hook) -> list[str] | None:
    """None unless the hook is editorconfig-checker."""
    words = str(hook.get("entry", "")).split()
    if _CHECKER in str(repo.get("repo")) and str(hook.get("id")).startswith(_CHECKER) and not words:
        return strings(hook, "args")
    is_evident = words[:1] == ["ec"] or "editorconfig" in f"{hook.get('id')} {hook.get('name')}".lower()
    names = (_CHECKER, "ec") if is_evident else (_CHECKER,)
    program = next((at for at, word in enumerate(words) if word in names), None)
    if program is None or hook.get("language") in ("pygrep", "fail"):
        return None
    _require_plain_entry(hook)
    return [*words[program + 1 :], *strings(hook, "args")]


def _require_plain_entry(hook: Hook) -> None:
    if re.search(r"""["'|;&]""", hook["entry"]):
        raise Stays("its `entry` does more than run that program")


def _local(hook: Hook) -> tuple[Known, Hook] | None:
    """A pygrep hook, or one that runs a known program, as `uv run end-of-file-fixer` does."""
    if hook.get("language") == "pygrep":
        return PYGREP, hook
    words = str(hook.get("entry")).split()
    for name, known in KNOWN_HOOKS.items():
        program = known.program or name
        if program in words and hook.get("language") != "fail":
            _require_plain_entry(hook)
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
