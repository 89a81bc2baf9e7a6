"""Our hook, as a repository in a pre-commit or prek configuration."""

import re
from collections.abc import Mapping
from typing import Any

from hygiene.setup.origin import Origin

_OLDEST_PYTHON = 11
# What earlier versions of `init` wrote. It sees no binary file and no link, as some rules have to.
TEXT_ONLY_HOOK = {
    "id": "hygiene",
    "name": "hygiene",
    "entry": "hygiene fix --force-exclude --hook",
    "language": "system",
    "types": ["text"],
    "require_serial": True,
}
HOOK_ON_PATH = {**TEXT_ONLY_HOOK, "types": [], "types_or": ["file", "symlink"]}
_LIMITS = ("files", "exclude", "types", "types_or", "exclude_types", "stages", "args")


def own_repo(origin: Origin | None, config: Mapping[str, Any]) -> dict[str, Any]:
    if not origin:
        return {"repo": "local", "hooks": [HOOK_ON_PATH]}
    hook = {"id": "hygiene"}
    versions = config.get("default_language_version")
    default = re.search(r"3\.(\d+)", str(versions.get("python"))) if isinstance(versions, dict) else None
    if default and int(default[1]) < _OLDEST_PYTHON:
        hook["language_version"] = "python3"
    return {"repo": origin.url, "rev": origin.revision, "hooks": [hook]}


def is_ours(hook: Mapping[str, Any]) -> bool:
    return hook.get("id") in ("hygiene", "hygiene-check") or bool(
        re.search(r"\bhygiene (?:fix|check)\b", str(hook.get("entry")))
    )


def limits_of(hook: Mapping[str, Any]) -> str:
    return ", ".join(f"`{key}`" for key in _LIMITS if hook.get(key))
