"""Edits the text of a `prek.toml`."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from tomlkit.items import Array

from hygiene.languages.regions import Kind
from hygiene.languages.scanners import toml
from hygiene.setup import toml_items


def load(text: str) -> Any:
    return toml_items.parse(text).unwrap()  # prek reads TOML 1.1, which tomllib does not


def without(text: str, repo: int, hook: int | None) -> str:
    """Take out one hook, or with None a whole repository. The comments in it stay."""
    parsed = toml_items.parse(text)
    if hook is None:
        del parsed["repos"][repo]
    else:
        del parsed["repos"][repo]["hooks"][hook]
    edited = toml_items.rewritten(text, parsed)
    # tomlkit drops an item with all the comments up to the next one.
    lost = "".join(f"{comment}\n" for comment in (_comments(text) - _comments(edited)).elements())
    lines = edited.splitlines(keepends=True)
    before, gap = text.splitlines(keepends=True), len(lines)
    while gap and lines[gap - 1] == before.pop():
        gap -= 1
    lines.insert(gap, lost)
    return "".join(lines)


def with_repo(text: str, index: int, repo: Mapping[str, Any]) -> str:
    """Add a repository. `index` is always the end of the list."""
    parsed = toml_items.parse(text)
    if isinstance(parsed.get("repos"), Array):
        parsed["repos"].insert(index, repo)
        return toml_items.rewritten(text, parsed)
    hooks = [toml_items.inline(hook) for hook in repo["hooks"]]
    return toml_items.appended(
        text, "repos", value=toml_items.array_of(toml_items.table({**repo, "hooks": hooks}, {}))
    )


def _comments(text: str) -> Counter[str]:
    data = text.encode()
    spans = re.finditer(rb"%b+" % re.escape(bytes([Kind.COMMENT])), toml.scan(data).kinds)
    return Counter(line.strip() for span in spans for line in data[slice(*span.span())].decode().splitlines())
