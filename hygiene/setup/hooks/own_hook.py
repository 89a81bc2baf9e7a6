"""Our hooks, as a repository in a pre-commit or prek configuration."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from hygiene.setup.origin import OLDEST_PYTHON, Origin

# What earlier versions of `init` wrote. It sees no binary file and no link, as some rules have to.
TEXT_ONLY_HOOK = {
    "id": "hygiene",
    "name": "hygiene",
    "entry": "hygiene fix --force-exclude --hook",
    "language": "system",
    "types": ["text"],
    "require_serial": True,
}
HOOK_ON_PATH = {**TEXT_ONLY_HOOK, "types": [], "types_or": ["file", "symlink"], "verbose": True}
_STAGES = ("pre-commit", "pre-merge-commit", "pre-push", "manual")
_USUAL_STAGES = {"pre-commit", "pre-push", "manual"}
_LIMITS = ("files", "exclude", "types", "types_or", "exclude_types", "stages", "args")


class Selectors(NamedTuple):
    """What lets a run choose one hook apart from others."""

    alias: str | None = None
    """Its id or alias, if the project names that."""
    groups: frozenset[str] = frozenset()
    own_stages: frozenset[str] = frozenset()


class Retired(NamedTuple):
    rules: Sequence[str]
    selectors: Selectors
    stages: frozenset[str]
    """Empty for all."""
    priority: object
    rewrites: bool


def own_repo(
    origin: Origin | None, config: Mapping[str, Any], retired: Sequence[Retired] = ()
) -> dict[str, Any]:
    """One hook, and one more for each set of retired ones that a run can choose apart."""
    plain = {"id": "hygiene"} if origin else dict(HOOK_ON_PATH)
    versions = config.get("default_language_version")
    default = re.search(r"3\.(\d+)", str(versions.get("python"))) if isinstance(versions, dict) else None
    if origin and default and int(default[1]) < OLDEST_PYTHON:
        plain["language_version"] = "python3"
    alike: dict[Selectors, list[Retired]] = defaultdict(list)
    for each in retired:
        alike[each.selectors].append(each)
    commonest = max(
        (key for key in alike if not key.alias), key=lambda key: len(alike[key]), default=Selectors()
    )
    sharing_main = alike.pop(commonest, [])
    has_default_stages = not origin and bool(config.get("default_stages"))  # a manifest would overrule them
    main = {**plain, **_scheduling(sharing_main, has_default_stages)}
    others = [
        {**plain, "name": f"hygiene ({', '.join(_rules(old))})", **_scheduling(old, has_default_stages)}
        | {"args": [f"--select={','.join(_rules(old))}"]}
        for old in alike.values()
    ]
    apart = _rules([each for old in alike.values() for each in old])
    if left := [rule for rule in apart if rule not in _rules(sharing_main)]:
        main["args"] = [f"--ignore={','.join(left)}"]
    source = {"repo": origin.url, "rev": origin.revision} if origin else {"repo": "local"}
    return {**source, "hooks": [main, *others]}


def _rules(retired: Sequence[Retired]) -> list[str]:
    return list(dict.fromkeys(rule for each in retired for rule in each.rules))


def _scheduling(retired: Sequence[Retired], needs_stages: bool) -> dict[str, Any]:
    """The keys that make a hook run when these did."""
    selectors = retired[0].selectors if retired else Selectors()
    stages = {stage for each in retired for stage in each.stages or _STAGES} or set(_STAGES)
    # Hooks of one priority run at the same time, which that of a fixer allows for.
    by_writing = sorted(retired, key=lambda each: not each.rewrites)
    keys = {
        "alias": selectors.alias,
        "stages": [each for each in _STAGES if each in stages]
        if needs_stages or _USUAL_STAGES - stages
        else None,
        "groups": sorted(selectors.groups) or None,
        "priority": next((each.priority for each in by_writing if each.priority is not None), None),
    }
    return {key: value for key, value in keys.items() if value is not None}


def is_ours(hook: Mapping[str, Any]) -> bool:
    return hook.get("id") in ("hygiene", "hygiene-check") or bool(
        re.search(r"\bhygiene (?:fix|check)\b", str(hook.get("entry")))
    )


def is_on_path(hook: Mapping[str, Any]) -> bool:
    return hook.get("entry") == HOOK_ON_PATH["entry"]


def as_published(hook: Mapping[str, Any]) -> dict[str, Any]:
    """Without the keys that stand in for our manifest."""
    implied = HOOK_ON_PATH if is_on_path(hook) else {}
    return {key: value for key, value in hook.items() if key == "id" or (key, value) not in implied.items()}


def only_checks(hook: Mapping[str, Any]) -> bool:
    return hook.get("id") == "hygiene-check" or "hygiene check" in str(hook.get("entry"))


def limits_of(hook: Mapping[str, Any]) -> str:
    return ", ".join(f"`{key}`" for key in _LIMITS if hook.get(key))
