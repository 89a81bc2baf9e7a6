"""Adds our hook to `.pre-commit-config.yaml`."""

import textwrap

import yaml

from hygiene.core.errors import HygieneError
from hygiene.setup.document import Document

_BLOCK = """\
- repo: local
  hooks:
    - id: hygiene
      name: hygiene
      entry: hygiene fix --force-exclude --hook
      language: system
      types: [text]
      require_serial: true
"""


def add_hook(document: Document) -> str | None:
    """Returns a note if the user has to add the hook."""
    before = _load(document.text, document.name)
    repos = before.get("repos") or []
    hooks = [hook for repo in repos if isinstance(repo, dict) for hook in repo.get("hooks") or ()]
    if any(isinstance(hook, dict) and hook.get("id") in ("hygiene", "hygiene-check") for hook in hooks):
        return None
    text = _with_block(document.text)
    try:
        if _load(text, document.name) == {**before, "repos": [*yaml.safe_load(_BLOCK), *repos]}:
            document.text = text
            return None
    except HygieneError:
        pass
    return f"{document.name} cannot be edited safely. Add this under `repos`:\n{_BLOCK}"


def _load(text: str, name: str) -> dict[str, list[object]]:
    try:
        config = yaml.safe_load(text) or {}
    except (yaml.YAMLError, RecursionError) as error:
        raise HygieneError(f"{name}: not valid YAML: {' '.join(str(error).split())}") from None
    if not isinstance(config, dict) or not isinstance(config.get("repos") or [], list):
        raise HygieneError(f"{name}: `repos` must be a list in a mapping")
    return config


def _with_block(text: str) -> str:
    root = yaml.compose(text, Loader=yaml.SafeLoader)
    pairs = root.value if isinstance(root, yaml.MappingNode) else ()
    lines = (text if text.endswith("\n") or not text else text + "\n").splitlines(keepends=True)
    for key, value in pairs:
        if key.value == "repos":
            line = key.start_mark.line
            is_block = isinstance(value, yaml.SequenceNode) and not value.flow_style
            block = textwrap.indent(_BLOCK, " " * (value.start_mark.column if is_block else 2))
            return "".join((*lines[:line], lines[line].replace(" []", "", 1), block, *lines[line + 1 :]))
    return "".join(lines) + "repos:\n" + textwrap.indent(_BLOCK, "  ")
